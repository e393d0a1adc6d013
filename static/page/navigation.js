// What a full page load gives for free: a sensible scroll position, focus, and visible failures.
import { on, parse, problemIn, show } from "./dom.js";

let shownPath = location.pathname;
let newest; // the last page that the person asked for, as htmx's record of the request

const isPageSwap = (ctx) => ctx.target?.id === "page";
const isPoll = (ctx) => ctx.sourceElement.matches?.("[data-poll]");

/** Whether this answer would replace a page that the person has asked for since. */
function isOutOfDate(ctx) {
  if (!isPoll(ctx)) return ctx !== newest;
  // Nobody asked for a poll, so it gives way to any page that is still coming.
  return newest !== undefined && !newest.text;
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (isPageSwap(ctx) && !isPoll(ctx)) newest = ctx;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // Back to something that is gone is answered with a whole page, which is shown like any other.
  if (ctx.response.status >= 400 && !(isPageSwap(ctx) && parse(ctx.text).getElementById("page"))) {
    if (ctx.hx.redirect) return;
    show(problemIn(ctx.text));
    event.preventDefault(); // the page stays as it is, with whatever was typed
  } else if (isPageSwap(ctx) && isOutOfDate(ctx)) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  const unanswered = ctx && !ctx.response;
  if (!unanswered || ctx.request?.signal?.aborted) return;
  show(problemIn(""));
  // A list whose choice never arrived goes back to the one that the page still shows.
  for (const option of ctx.sourceElement.options ?? []) option.selected = option.defaultSelected;
  if (isPoll(ctx)) setTimeout(() => ctx.sourceElement.dispatchEvent(new Event("retry")), 2000);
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

// A download changes no page, but ticks a step once it has been sent.
on("click", "a[download]", () => {
  const again = () => htmx.ajax("GET", location.href, { target: "#checklist", select: "#checklist", swap: "outerHTML" });
  if (document.getElementById("checklist")) setTimeout(again, 1500);
});
