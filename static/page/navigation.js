// What a full page load gives for free: a sensible scroll position, focus, and visible failures.
import { on, parse, problemIn, show } from "./dom.js";

let shownPath = location.pathname;
let newest; // the last page that the person asked for, as htmx's record of the request
const underWay = new Set();

const isPageSwap = (ctx) => ctx.target?.id === "page";

/** Whether an answer is on its way that will replace this element. */
export const isAboutToChange = (element) => [...underWay].some((ctx) => ctx.target?.contains(element));

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  underWay.add(ctx);
  if (isPageSwap(ctx)) newest = ctx;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => underWay.delete(ctx));

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // Back to something that is gone is answered with a whole page, which is shown like any other.
  if (ctx.response.status >= 400 && !(isPageSwap(ctx) && parse(ctx.text).getElementById("page"))) {
    if (ctx.hx.redirect) return;
    show(problemIn(ctx.text));
    event.preventDefault(); // the page stays as it is, with whatever was typed
  } else if (isPageSwap(ctx) && ctx !== newest) {
    event.preventDefault(); // the person has asked for another page since
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  const unanswered = ctx && !ctx.response;
  if (!unanswered || ctx.request?.signal?.aborted) return;
  show(problemIn(""));
  // A list whose choice never arrived goes back to the one that the page still shows.
  for (const option of ctx.sourceElement.options ?? []) option.selected = option.defaultSelected;
  for (const choice of ctx.sourceElement.querySelectorAll("#collections input")) choice.checked = choice.defaultChecked;
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!isPageSwap(ctx)) return;
  document.getElementById("message").replaceChildren();
  const byPagerOrTab = ctx.sourceEvent?.target?.closest?.(".pager, .tabs");
  if (byPagerOrTab || location.pathname !== shownPath) scrollTo(0, 0);
  shownPath = location.pathname;
  const wanted = document.querySelector("[data-focus], [autofocus]");
  if (wanted) {
    wanted.focus({ preventScroll: true });
    wanted.scrollIntoView({ block: "nearest" });
  } else if (document.activeElement === document.body) {
    document.getElementById("main").focus({ preventScroll: true });
  }
});

on("click", "[data-dismiss]", (button) => button.closest("[data-dismissable]").remove());

// A list that floats over the page must not hide what has the focus.
function closePopups({ target, key }) {
  for (const popup of document.querySelectorAll("[data-popup][open]")) {
    if (key === "Escape") popup.querySelector("summary").focus();
    if (key === "Escape" || !popup.contains(target)) popup.open = false;
  }
}
for (const type of ["click", "focusin", "keydown"]) document.addEventListener(type, closePopups);
