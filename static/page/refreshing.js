// Keeps each `ui.live` part of a page up to date, without disturbing the person who is using it.
import { parse, problemIn, show, sleep } from "./dom.js";
import { isAboutToChange } from "./navigation.js";

const TICK = 100;
const RETRY = 2000;
const PATIENCE = 30_000; // a network that has gone silent never says so
const TYPED = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

const due = new WeakMap(); // when each part asks next
const asking = new WeakSet();
let trouble; // the message about a refresh that failed, until one succeeds

const askIn = (part, milliseconds) => due.set(part, performance.now() + milliseconds);
const mayLeave = () => document.dispatchEvent(new Event("leaving-to-sign-in", { cancelable: true }));

setInterval(() => {
  if (document.hidden) return;
  for (const part of document.querySelectorAll("[data-refresh]")) {
    if (asking.has(part) || isAboutToChange(part)) continue;
    if (!due.has(part) && part.dataset.every) askIn(part, 1000 * part.dataset.every);
    if (due.get(part) <= performance.now()) refresh(part);
  }
}, TICK);

document.addEventListener("photos-changed", () => {
  for (const part of document.querySelectorAll("[data-after-photos]")) askIn(part, 1000 * part.dataset.afterPhotos);
});

async function refresh(part) {
  const { digest } = part.dataset;
  due.delete(part);
  asking.add(part);
  const answer = await ask(part);
  asking.delete(part);
  // The answer gives way to whatever the person has asked for since.
  if (!part.isConnected || part.dataset.digest !== digest || isAboutToChange(part)) return askIn(part, 0);
  if (answer.signIn) return mayLeave() ? location.assign(answer.signIn) : askIn(part, RETRY);
  if (!answer.ok) {
    trouble ??= showUnlessTaken(problemIn(answer.text));
    return askIn(part, RETRY);
  }
  trouble?.remove();
  trouble = undefined;
  if (answer.text) await put(part, answer);
}

/** An answer with no text means that nothing has changed. */
async function ask(part) {
  const headers = { "HX-Request": "true", "HX-Source": `${part.localName}#${part.id}`, "Teacup-Has": part.dataset.digest };
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE);
  try {
    const response = await fetch(part.dataset.refresh || location.href, { headers, signal: waiting.signal });
    const { ok, redirected, url } = response;
    return { ok, movedTo: redirected && url, signIn: response.headers.get("HX-Redirect"), text: await response.text() };
  } catch {
    return { ok: false, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

function showUnlessTaken(problem) {
  if (document.getElementById("message").firstElementChild) return undefined;
  show(problem);
  return problem;
}

/** An answer without the part, such as a finished job's, is the page that comes next. */
async function put(part, { text, movedTo }) {
  const answer = { text, sourceElement: part };
  if (movedTo || !parse(text).getElementById(part.id)) {
    const page = document.getElementById("page");
    return htmx.swap({ ...answer, target: page, select: "#page > *", swap: "innerHTML", replace: movedTo });
  }
  const focused = document.activeElement;
  await htmx.swap({ ...answer, target: part, select: `#${part.id}`, selectOOB: "#checklist:outerMorph", swap: "outerMorph" });
  if (focused !== document.activeElement) focused.focus({ preventScroll: true }); // its row has moved
}

// Morphing keeps the elements, and with them focus, ticks and selected text. This keeps the rest.
htmx.registerExtension("keep-what-the-person-did", {
  htmx_before_morph_node(shown, { newNode: fresh }) {
    if (shown.matches("details")) fresh.open = shown.open;
    // htmx overwrites a field whose default has changed, but a browser leaves typed text alone.
    if (shown.matches(TYPED) && shown.value !== shown.defaultValue) shown.defaultValue = fresh.defaultValue;
    const beingRead = fresh.matches("[data-interim]") && shown.querySelector("details[open]");
    if (beingRead) fresh.toggleAttribute("hx-morph-skip-children", true);
  },
});

// "Cannot be reached" ends by itself, whichever script said it.
async function watchForReturn() {
  for (;;) {
    const message = document.querySelector("#message [data-unreachable]");
    await sleep(RETRY);
    if (!message?.isConnected || message === trouble) continue;
    const response = await fetch("/healthz").catch(() => undefined);
    if (response?.ok) message.remove();
  }
}
watchForReturn();
