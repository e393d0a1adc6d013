// Shrinks large photos in workers before they are sent. What the browser cannot read goes as it is.
const WORTH_IT = 250e3; // bytes
const WORKERS = Math.min(navigator.hardwareConcurrency || 2, 4);

const idle = [];
const waiting = [];
let started = 0;

function takeWorker() {
  if (idle.length) return idle.pop();
  if (started === WORKERS) return new Promise((give) => waiting.push(give));
  started += 1;
  return new Worker("/static/photos/shrink-worker.js");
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

export async function shrunk(file) {
  if (file.size < WORTH_IT) return file;
  const worker = await takeWorker();
  const small = await shrunkBy(worker, file);
  const giveToNext = waiting.shift();
  if (giveToNext) giveToNext(worker);
  else idle.push(worker);
  return small ?? file;
}
