// Saves notes as they are typed. The server keeps both texts if another page wrote meanwhile.
import { on, post, problemIn, show, sleep } from "./dom.js";

const PAUSE = 300;
const RETRY = 2000;
const unsaved = new Set();

function send(box) {
  const { note, version, writer } = box.dataset;
  const body = new FormData();
  for (const [name, value] of Object.entries({ text: box.value, version, writer })) body.set(name, value);
  return post(note, body, { keepalive: true });
}

/** One try. Resolves to whether the box's text is now saved. */
async function attempt(box, field) {
  const sent = box.value;
  const response = await send(box);
  if (!response.ok) {
    show(problemIn(await response.text()));
    throw new Error(response.statusText);
  }
  const { version, merged } = await response.json();
  const finished = box.value === sent;
  box.dataset.version = version;
  if (merged !== null) {
    const theirs = merged.slice(0, merged.length - sent.length); // it ends with what was sent
    box.value = theirs + box.value;
    field.querySelector("[data-clash]").hidden = false;
  }
  return finished;
}

on("input", "[data-note]", async (box) => {
  if (unsaved.has(box)) return;
  unsaved.add(box);
  const field = box.closest(".note");
  field.dataset.state = "saving";
  let saved = false;
  while (!saved) {
    const leftTheBox = new Promise((resolve) => (box.onblur = resolve));
    await Promise.race([sleep(PAUSE), leftTheBox]);
    try {
      saved = await attempt(box, field);
    } catch {
      field.dataset.state = "unsaved";
      await sleep(RETRY);
    }
  }
  field.dataset.state = "saved";
  unsaved.delete(box);
});

addEventListener("pagehide", () => unsaved.forEach(send));

addEventListener("beforeunload", (event) => {
  if ([...unsaved].some((box) => box.closest("[data-state=unsaved]"))) event.preventDefault();
});
