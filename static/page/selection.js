// Ticking photos: one, a run of them with Shift, or a whole shelf, of which a page may show only some.
import { fill, on } from "./dom.js";

const ticksIn = (parent) => [...parent.querySelectorAll("[name=photo][type=checkbox]")];
const unticked = new Map(); // for each ticked "Select all", by its id: the photos taken out since
let lastTicked;

function show() {
  let total = 0;
  for (const shelf of document.querySelectorAll(".shelf")) {
    const all = shelf.querySelector("[name=shelf]");
    const out = unticked.get(all?.id);
    if (all) Object.assign(all, { checked: Boolean(out), indeterminate: out?.size > 0 });
    if (out) ticksIn(shelf).forEach((tick) => (tick.checked = !out.has(tick.value)));
    total += out ? all.dataset.total - out.size : ticksIn(shelf).filter((tick) => tick.checked).length;
  }
  const shown = document.getElementById("selected-count");
  if (shown) fill(shown, { selected: total });
}

on("click", "[name=photo][type=checkbox]", (tick, event) => {
  const shelf = tick.closest(".shelf");
  const ticks = ticksIn(shelf);
  if (event.shiftKey && ticks.includes(lastTicked)) {
    const ends = [ticks.indexOf(tick), ticks.indexOf(lastTicked)];
    for (const other of ticks.slice(Math.min(...ends), Math.max(...ends) + 1)) other.checked = tick.checked;
  }
  lastTicked = tick;
  const all = shelf.querySelector("[name=shelf]");
  const out = unticked.get(all?.id);
  if (out) {
    for (const { checked, value } of ticks) checked ? out.delete(value) : out.add(value);
    if (out.size >= all.dataset.total) unticked.delete(all.id);
  }
  show();
});

on("change", "[name=shelf]", (all) => {
  const wasWhole = unticked.get(all.id)?.size === 0;
  if (wasWhole) unticked.delete(all.id);
  else unticked.set(all.id, new Set());
  ticksIn(all.closest(".shelf")).forEach((tick) => (tick.checked = !wasWhole));
  show();
});

on("formdata", "#selection", (form, { formData }) => {
  for (const out of unticked.values()) out.forEach((number) => formData.append("unticked", number));
});

on("click", "[data-select-none]", (button) => {
  unticked.clear();
  button.form.reset();
  show();
});

// "Select all" lasts while the learner turns the shelf's pages.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const left = ctx.target?.id === "page" && !ctx.sourceEvent?.target?.closest?.(".shelf footer");
  for (const id of unticked.keys()) if (left || !document.getElementById(id)) unticked.delete(id);
  show();
});
