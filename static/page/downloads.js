// A browser saves whatever a download's address answers, a refusal too. So this asks first.
import { on, problemIn, show } from "./dom.js";

const asking = new WeakSet();

on("click", "a[download]", async (link, event) => {
  event.preventDefault();
  if (asking.has(link)) return;
  asking.add(link);
  const headers = { "HX-Request": "true", "Teacup-Only-Asking": "true" };
  const response = await fetch(link.href, { headers }).catch(() => undefined);
  asking.delete(link);
  if (response?.ok) save(link.href);
  else if (response?.headers.has("HX-Redirect")) location.assign(`/sign-in?then=${encodeURIComponent(location.pathname)}`);
  else show(problemIn((await response?.text()) ?? ""));
});

function save(href) {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
  // A download changes no page, but ticks a step once it has been sent.
  const again = () => htmx.ajax("GET", location.href, { target: "#checklist", select: "#checklist", swap: "outerMorph" });
  if (document.getElementById("checklist")) setTimeout(again, 1500);
}
