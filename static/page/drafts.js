// Text that the server does not have yet, kept in the browser for whoever typed it.
// Each tab has its own keys, so two tabs on one field lose nothing to each other.
const TAB = Math.random().toString(36).slice(2);

/** By the address of their field. A draft is `{ url, page, text, seen }`, and how it is getting on. */
const held = new Map();
let owner = null;
let inherited = []; // keys that were there when this tab met its owner

const account = () => document.querySelector("[data-account]")?.dataset.account;
const prefix = () => `draft ${owner} `;
const keyOf = (draft) => `${prefix()}${draft.url} ${TAB}`;
const storedKeys = () => (withStorage(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix()));

function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined; // storage is full or forbidden, so drafts last as long as the tab
  }
}

/** This tab's drafts. They are let go of as soon as the page is somebody else's. */
export function drafts() {
  if (owner !== account()) {
    owner = account();
    held.clear();
    inherited = storedKeys();
  }
  return held;
}

export const anyInAnyTab = () => drafts().size > 0 || storedKeys().length > 0;

export function keep(draft) {
  const { url, page, text, seen, waits } = draft;
  drafts().set(url, draft);
  withStorage(() => localStorage.setItem(keyOf(draft), JSON.stringify({ url, page, text, seen, waits })));
}

export function forget(draft) {
  drafts().delete(draft.url);
  withStorage(() => localStorage.removeItem(keyOf(draft)));
}

export function forgetAll() {
  drafts().clear();
  for (const key of storedKeys()) localStorage.removeItem(key);
}

/** Take over what earlier pages left, one draft for each field at a time. */
export function takeOver() {
  const [mine, taken] = [drafts(), []];
  for (const key of inherited) {
    const draft = JSON.parse(localStorage.getItem(key));
    if (!draft || mine.has(draft.url)) continue;
    localStorage.removeItem(key);
    keep(draft);
    taken.push(draft);
  }
  return taken;
}
