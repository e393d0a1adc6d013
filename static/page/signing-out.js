// On a shared computer, signing out must also clear the other tabs, and pages kept for Back.
const tabs = new BroadcastChannel("signed-out");
const signedIn = () => document.querySelector("[data-sign-out]");

tabs.onmessage = () => {
  if (!signedIn()) return;
  document.body.replaceChildren();
  location.replace("/sign-in");
};

if (location.hash === "#out" && !signedIn()) tabs.postMessage("");

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !signedIn()) return;
  document.body.replaceChildren();
  location.reload();
});
