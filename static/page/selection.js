// Ticking photos: one, a run of them with Shift, or a whole class.
import { fill, on } from "./dom.js";

const ticksIn = (parent) => [...parent.querySelectorAll("[name=photo][type=checkbox]")];
let lastTicked;

function count() {
  let total = 0;
  for (const shelf of document.querySelectorAll(".shelf")) {
    const all = shelf.querySelector("[name=shelf]:checked");
    if (all) ticksIn(shelf).forEach((tick) => (tick.checked = true));
    total += all ? Number(all.dataset.total) : ticksIn(shelf).filter((tick) => tick.checked).length;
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
  shelf.querySelectorAll("[name=shelf]").forEach((all) => (all.checked = false));
  count();
});

on("change", "[name=shelf]", (all) => {
  ticksIn(all.closest(".shelf")).forEach((tick) => (tick.checked = all.checked));
  count();
});

on("click", "[data-select-none]", (button) => button.form.reset());

document.addEventListener("htmx:after:swap", count);
