// Fields that save themselves, each alone: `forms.saving` in the templates, web/edits.py on the server.
// A field with data-waits is only kept as a draft, until its form is sent.
import { copyOf, on, post, problemIn, show, sleep } from "./dom.js";
import { anyInAnyTab, drafts, forget, forgetAll, keep, takeOver } from "./drafts.js";

const PAUSE = 600;
const RETRY = 2000;
const PATIENCE = 10_000;
const REFUSALS = [400, 403, 404, 413, 422]; // sending the same text again would not help

const lastSaves = new Map(); // by address: { stored, at }
const askedAt = new WeakMap(); // by htmx's record of a request

const boxOf = ({ url }) => document.querySelector(`[data-draft="${url}"]`);
const isHeld = (draft) => drafts().get(draft.url) === draft;
const isStuck = (draft) => draft.state === "rejected" || draft.state === "clash";
const unsent = () => [...drafts().values()].filter((draft) => !draft.waits);

const isTick = (box) => box.type === "checkbox";
const textIn = (box) => (isTick(box) ? (box.checked ? "1" : "") : box.value);

function write(box, text) {
  if (isTick(box)) box.checked = text !== "";
  else if (box.value !== text) box.value = text;
}

/** Show a draft in its field, if that is on the page. */
function draw(draft) {
  const box = boxOf(draft);
  if (!box) return;
  write(box, draft.text);
  if (draft.waits) return;
  const field = box.closest(".saving");
  field.dataset.state = draft.state;
  box.setAttribute("aria-invalid", draft.state === "rejected");
  const why = field.querySelector("[data-why]");
  if (why.textContent !== (draft.why?.textContent ?? "")) why.replaceChildren(draft.why ?? "");
  const clash = field.querySelector("[data-clash]");
  if (!clash) return;
  clash.hidden = !draft.clash;
  clash.querySelector("[data-theirs]").textContent = draft.clash?.stored ?? "";
  clash.querySelector("[data-choose=both]").hidden = !draft.clash?.both;
}

/** The field stands for this stored text from now on. */
function settle(url, stored) {
  const box = boxOf({ url });
  if (box) box.dataset.stored = stored;
  for (const echo of document.querySelectorAll(`[data-echo="${url}"]`)) echo.textContent = stored;
}

function finish(draft, stored) {
  forget(draft);
  lastSaves.set(draft.url, { stored, at: performance.now() });
  settle(draft.url, stored);
  draw({ url: draft.url, text: draft.text, state: "saved" });
  // A name that another field was refused may be free now.
  for (const other of unsent()) if (other.state === "rejected" && boxOf(other)) save(other);
  takeOver().forEach(save);
}

/** Until an answer comes, the server may or may not have this text, so it counts as seen. */
function send(draft, text, options) {
  if (draft.seen.length === 1 || draft.seen.at(-1) !== text) draft.seen.push(text);
  keep(draft);
  const body = new FormData();
  body.set("text", text);
  for (const seen of draft.seen) body.append("seen", seen);
  return post(draft.url, body, options);
}

/** Resolves to the server's answer, or to `{}` if none comes in time. */
async function ask(draft, text) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await send(draft, text, { signal: patience.signal });
    const { ok, status } = response;
    if (ok || status === 409) return { status, ...(await response.json()) };
    return { status, why: problemIn(await response.text()).querySelector("p") };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

/** One try. A text that had no answer goes again before any newer one, which keeps `seen` short. */
async function attempt(draft) {
  const text = draft.seen.length > 1 ? draft.seen.at(-1) : draft.text;
  const { status, why, ...answer } = await ask(draft, text);
  if (!isHeld(draft)) return;
  Object.assign(draft, { why, clash: undefined });
  if (status === 200) {
    if (text === draft.text) return finish(draft, answer.stored);
    Object.assign(draft, { state: "saving", seen: [answer.stored] });
  } else if (status === 404 && !boxOf(draft)) {
    return forget(draft); // what it belonged to has been deleted
  } else if (status === 409 || REFUSALS.includes(status)) {
    draft.seen.pop();
    if (text !== draft.text) Object.assign(draft, { state: "saving", why: undefined });
    else if (status === 409) Object.assign(draft, { state: "clash", clash: answer });
    else draft.state = "rejected";
  } else {
    draft.state = "unsaved";
  }
  keep(draft);
  draw(draft);
}

/** Keep trying until the server has the text, or the person is needed. */
async function save(draft) {
  if (draft.state !== "unsaved") draft.state = "saving";
  draw(draft);
  if (draft.busy || draft.waits) return;
  draft.busy = true;
  while (isHeld(draft) && !isStuck(draft)) {
    const hurried = new Promise((resolve) => (draft.hurry = resolve));
    await Promise.race([sleep(draft.state === "unsaved" ? RETRY : PAUSE), hurried]);
    if (isHeld(draft)) await attempt(draft);
  }
  draft.busy = false;
  if (isHeld(draft) && !boxOf(draft)) pointTo(draft);
}

function pointTo(draft) {
  const message = copyOf("text-not-saved");
  message.querySelector("a").href = draft.page;
  show(message);
}

on("input", "[data-draft]", (box) => {
  const { draft: url, stored = box.defaultValue } = box.dataset;
  const fresh = { url, page: location.pathname, seen: [stored], waits: "waits" in box.dataset };
  const draft = drafts().get(url) ?? fresh;
  draft.text = textIn(box);
  if (draft.waits && !draft.text) return forget(draft);
  if (draft.clash) draft.clash.both = null; // it was made from older text
  keep(draft);
  save(draft);
});

on("change", "[data-draft]", (box) => drafts().get(box.dataset.draft)?.hurry?.());

on("click", "[data-choose]", (button) => {
  const box = button.closest(".saving").querySelector("[data-draft]");
  const draft = drafts().get(box.dataset.draft);
  const { stored, both } = draft.clash;
  const text = { mine: draft.text, theirs: stored, both }[button.dataset.choose];
  Object.assign(draft, { text, seen: [stored], clash: undefined });
  keep(draft);
  if (button.dataset.choose === "theirs") finish(draft, stored);
  else save(draft);
  box.focus();
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => askedAt.set(ctx, performance.now()));

on("htmx:after:request", "form", (form, { detail: { ctx } }) => {
  if (ctx.response.status >= 400) return;
  for (const box of form.querySelectorAll("[data-waits]")) {
    const draft = drafts().get(box.dataset.draft);
    if (draft?.text === ctx.request.body.get(box.name)) forget(draft);
  }
});

let shownPath = location.pathname;

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  // The server may have made this page just before a save arrived.
  for (const [url, { stored, at }] of lastSaves) {
    const isUpToDate = at < askedAt.get(ctx) || boxOf({ url })?.dataset.stored === stored;
    if (isUpToDate || drafts().has(url)) continue;
    settle(url, stored);
    draw({ url, text: stored, state: "saved" });
  }
  for (const draft of drafts().values()) {
    const justLeft = draft.page === shownPath && !boxOf(draft);
    if (justLeft && isStuck(draft)) save(draft);
    else draw(draft);
  }
  shownPath = location.pathname;
  takeOver().forEach(save);
});

addEventListener("beforeunload", (event) => {
  if (![...drafts().values()].some((draft) => !draft.waits || boxOf(draft))) return;
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
});

// A last try, as iOS closes a tab without asking. The draft stays, in case this one fails.
addEventListener("pagehide", () => {
  for (const draft of unsent()) {
    if (!isStuck(draft)) send(draft, draft.text, { keepalive: true }).catch(() => {});
  }
});

on("submit", "[data-sign-out]", (_, event) => {
  const question = copyOf("sign-out-unsaved").textContent;
  if (anyInAnyTab() && !confirm(question)) event.preventDefault();
  else forgetAll();
});

takeOver().forEach(save);
