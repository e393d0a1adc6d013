// The webcam and the drawing pad, opened inside a class's shelf.
import * as camera from "./camera.js";
import { copyOf, fill, on, sleep } from "../page/dom.js";
import * as pad from "./pad.js";
import { destination } from "../photos/picking.js";
import { upload } from "../photos/upload.js";

const HOLD = 400; // a press that lasts this long is a burst
const BETWEEN = 200;
const SENT_EVERY = 8;

const objects = new Map(); // the last answer for each class, so that a mug's name stays off a glass
let held = null; // while the shutter is down, a promise of its release
let release;

const closePanels = () => document.querySelectorAll(".slot").forEach((slot) => slot.replaceChildren());
const keyOf = (shelf) => destination(shelf).url + shelf.dataset.label;

on("click", "[data-open]", (button) => {
  const shelf = button.closest(".shelf");
  const panel = copyOf(`${button.dataset.open}-panel`);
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

// A name that is typed for the whole page is newer than any of those.
on("input", "#group", (field) => {
  objects.clear();
  const object = document.getElementById("object");
  if (object) object.value = field.value;
});

on("click", "[data-close-panel]", (button) => {
  button.closest(".shelf").querySelector("[data-open]").focus();
  closePanels();
});

function countOneMore(counter) {
  const taken = Number(counter.dataset.taken) + 1;
  counter.dataset.taken = taken;
  fill(counter, { taken });
  counter.closest("[data-taken-line]").hidden = false;
}

/** Frames of one burst belong together, even when nobody has said what they show. */
function nameForBurst(panel) {
  const name = panel.querySelector("[data-burst-name]");
  fill(name, { code: Math.random().toString(36).slice(2, 7).toUpperCase() });
  return name.textContent;
}

async function shoot(panel) {
  const where = destination(panel.closest(".shelf"));
  where.fields.group = panel.querySelector("#object").value.trim();
  const frames = [];
  let pause = HOLD;
  do {
    const frame = await camera.frame(panel.querySelector(".camera"));
    if (!frame) break;
    countOneMore(panel.querySelector("[data-taken]"));
    frames.push(frame);
    if (frames.length > 1) where.fields.group ||= nameForBurst(panel);
    if (frames.length === SENT_EVERY) upload(frames.splice(0), where);
    if (held) await Promise.race([sleep(pause), held]);
    pause = BETWEEN;
  } while (held && panel.isConnected);
  upload(frames, where);
}

function press(shutter) {
  if (held) return;
  held = new Promise((resolve) => (release = resolve));
  shoot(shutter.closest(".capture"));
}

for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(type, () => {
    release?.();
    held = null;
  });
}

on("pointerdown", "[data-shutter]", (shutter, event) => {
  if (event.button === 0) press(shutter);
});

on("contextmenu", "[data-shutter]", (_, event) => event.preventDefault()); // a long touch

on("keydown", "[data-shutter]", (shutter, event) => {
  if (![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  press(shutter);
});

on("keyup", "[data-shutter]", (_, event) => event.preventDefault());

// A screen reader clicks with neither key nor pointer, so its count of clicks is 0.
on("click", "[data-shutter]", (shutter, event) => {
  if (event.detail === 0) shoot(shutter.closest(".capture"));
});

on("click", "[data-add-drawing]", async (button) => {
  const canvas = button.closest(".capture").querySelector(".pad");
  upload([await pad.drawing(canvas)], destination(button.closest(".shelf"), "drawings"));
  pad.clear(canvas);
});
