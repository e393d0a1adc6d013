// The webcam and the drawing pad, opened inside a class's shelf.
import * as camera from "./camera.js";
import { copyOf, on, sleep } from "../page/dom.js";
import * as pad from "./pad.js";
import { destination } from "../photos/picking.js";
import { upload } from "../photos/upload.js";

const HOLD = 400; // a press that lasts this long is a burst
const BETWEEN = 200;
const SENT_EVERY = 8;

const objects = new Map(); // the last answer for each class, so that a mug's name stays off a glass
let held = false;

const closePanels = () => document.querySelectorAll(".slot").forEach((slot) => slot.replaceChildren());
const keyOf = (shelf) => destination(shelf).url + shelf.dataset.label;

on("click", "[data-open]", (button) => {
  const [shelf, panel] = [button.closest(".shelf"), copyOf(`${button.dataset.open}-panel`)];
  closePanels();
  shelf.querySelector(".slot").append(panel);
  const object = panel.querySelector("#object");
  if (object) {
    object.value = objects.get(keyOf(shelf)) ?? destination(shelf).fields.group;
    camera.start(panel.querySelector(".camera"));
  }
  panel.querySelector("input:not([type=file]), .primary").focus();
});

on("input", "#object", (field) => objects.set(keyOf(field.closest(".shelf")), field.value));

on("click", "[data-close-panel]", (button) => {
  button.closest(".shelf").querySelector("[data-open]").focus();
  closePanels();
});

async function shoot(panel) {
  const where = destination(panel.closest(".shelf"));
  where.fields.group = panel.querySelector("#object").value;
  const [taken, frames] = [panel.querySelector("[data-taken]"), []];
  let pause = HOLD;
  do {
    const frame = await camera.frame(panel.querySelector(".camera"));
    if (!frame) break;
    taken.textContent = Number(taken.textContent) + 1;
    taken.parentElement.hidden = false;
    if (frames.push(frame) === SENT_EVERY) upload(frames.splice(0), where);
    if (held) await Promise.race([sleep(pause), held.released]);
    pause = BETWEEN;
  } while (held && panel.isConnected);
  upload(frames, where);
}

function press(shutter) {
  if (held) return;
  held = {};
  held.released = new Promise((release) => (held.release = release));
  shoot(shutter.closest(".capture"));
}

for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(type, () => {
    held.release?.();
    held = false;
  });
}

on("pointerdown", "[data-shutter]", (shutter, event) => event.button || press(shutter));
on("contextmenu", "[data-shutter]", (_, event) => event.preventDefault()); // a long touch

on("keydown", "[data-shutter]", (shutter, event) => {
  if (![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  press(shutter);
});

on("keyup", "[data-shutter]", (_, event) => event.preventDefault());

// A screen reader clicks with neither key nor pointer.
on("click", "[data-shutter]", (shutter, event) => event.detail || shoot(shutter.closest(".capture")));

on("click", "[data-add-drawing]", async (button) => {
  const canvas = button.closest(".capture").querySelector(".pad");
  upload([await pad.drawing(canvas)], destination(button.closest(".shelf"), "drawings"));
  pad.clear(canvas);
});
