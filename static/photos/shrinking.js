// Shrinks large photos before they are sent. What the browser cannot read goes as it is.
import { smallCopy } from "./small-copy.js";

const WORTH_IT = 250e3; // bytes
const WORKERS = Math.min(navigator.hardwareConcurrency || 2, 4);

const idle = [];
const waiting = [];
let started = 0;
let lastOnThePage = Promise.resolve();

const ON_THE_PAGE = {
  async decode(file) {
    (await createImageBitmap(file)).close(); // refuses a cut-off file, which an image would show
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    return image;
  },
  canvas: (width, height) => Object.assign(document.createElement("canvas"), { width, height }),
  encode: (canvas, type, quality) => new Promise((made) => canvas.toBlob(made, type, quality)),
};

function takeWorker() {
  if (idle.length) return idle.pop();
  if (started === WORKERS) return new Promise((give) => waiting.push(give));
  started += 1;
  return new Worker("/static/photos/shrink-worker.js", { type: "module" });
}

/** Resolves to null if the worker cannot shrink this file, or could not be started. */
async function shrunkBy(worker, file) {
  if (worker.broken) return null;
  return new Promise((answer) => {
    worker.onmessage = ({ data }) => answer(data);
    worker.onerror = () => {
      worker.broken = true;
      answer(null);
    };
    worker.postMessage(file);
  });
}

async function inAWorker(file) {
  const worker = await takeWorker();
  const small = await shrunkBy(worker, file);
  const giveToNext = waiting.shift();
  if (giveToNext) giveToNext(worker);
  else idle.push(worker);
  return small;
}

/** For a browser whose workers cannot draw, such as Safari 15. One at a time, to spare its memory. */
function onThePage(file) {
  lastOnThePage = lastOnThePage.then(() => smallCopy(file, ON_THE_PAGE)).catch(() => null);
  return lastOnThePage;
}

export async function shrunk(file) {
  if (file.size < WORTH_IT) return file;
  return (await (window.OffscreenCanvas ? inAWorker(file) : onThePage(file))) ?? file;
}
