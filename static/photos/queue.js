// The one queue for every upload on the page. It keeps only a few seconds' worth of bytes on their
// way, so a dropped connection costs little on a slow network, and a quick one is kept full.
//
// A lot has a `url` and its `waiting` photos, and hears `moved`, `delayed` and `answered`.
import { sleep } from "../page/dom.js";
import { pauseAfter, send, unreached } from "./connection.js";
import { shrunk } from "./shrinking.js";

const BATCH_FILES = 25;
const AT_ONCE = 3;
const SECONDS_AHEAD = 3;
const LEAST_BYTES = 200e3;
const MOST_BYTES = 48e6;
const TRIES_AFTER_A_FAULT = 5; // a fault that stays is for the learner to see

const turns = new Set(); // the lots that have photos waiting, in order
const flights = new Set();
let allowance = LEAST_BYTES; // how much may be on its way
let delivered = 0; // bytes, ever
let failures = 0; // in a row
let rest; // a promise, after a failure
let running = false;
let wake;

const sum = (things, size) => [...things].reduce((total, thing) => total + size(thing), 0);
const shrink = (photo) => (photo.shrinking ??= shrunk(photo.file).then((blob) => (photo.blob = blob)));
const emptyIfUnreadable = (blob) => blob.slice(0, 1).arrayBuffer().then(() => blob, () => new Blob());

export function enqueue(lot) {
  turns.add(lot);
  wake?.();
  if (!running) run();
}

async function run() {
  running = true;
  while (turns.size) {
    await rest;
    const [lot] = turns;
    const batch = flights.size < AT_ONCE ? await nextBatch(lot.waiting) : [];
    if (batch.length) {
      turns.delete(lot); // to the back, so that a webcam's photo need not wait for a whole folder
      if (lot.waiting.length) turns.add(lot);
      fly(lot, batch);
    } else if (flights.size) {
      await new Promise((resolve) => (wake = resolve));
    }
  }
  running = false;
}

/** Takes the photos that there is room for. One that is larger than the allowance goes alone. */
async function nextBatch(waiting) {
  waiting.slice(0, AT_ONCE * BATCH_FILES).forEach(shrink);
  const batch = [];
  let bytes = 0;
  for (const photo of waiting.slice(0, BATCH_FILES)) {
    await shrink(photo);
    bytes += photo.blob.size;
    const fits = bytes + sum(flights, (flight) => flight.bytes) <= allowance;
    const alone = !batch.length && !flights.size;
    if (!(fits || alone) || photo.fields !== (batch[0] ?? photo).fields) break;
    batch.push(photo);
  }
  for (const photo of batch) waiting.splice(waiting.indexOf(photo), 1);
  return batch;
}

function formOf(batch) {
  const form = new FormData();
  for (const [name, value] of Object.entries(batch[0].fields)) form.set(name, value);
  for (const { file, blob, stamp } of batch) {
    form.append("files", blob, file.path ?? file.name);
    form.append("stamps", stamp);
  }
  return form;
}

async function fly(lot, batch) {
  const flight = { bytes: sum(batch, (photo) => photo.blob.size) };
  const [started, before] = [performance.now(), delivered];
  flights.add(flight);
  const answer = await send(lot.url, formOf(batch), (share) => lot.moved(batch, share));
  const passingFault = answer.status >= 500 && answer.status !== 507; // a full disk does not pass
  if (unreached(answer) || (passingFault && ++batch[0].faults < TRIES_AFTER_A_FAULT)) {
    await putBack(lot, batch);
  } else {
    failures = 0;
    delivered += flight.bytes;
    const perSecond = (1000 * (delivered - before)) / Math.max(performance.now() - started, 1);
    allowance = Math.min(Math.max(perSecond * SECONDS_AHEAD, LEAST_BYTES), MOST_BYTES);
    lot.answered(batch, answer);
  }
  flights.delete(flight);
  wake?.();
}

async function putBack(lot, batch) {
  failures += 1;
  rest = sleep(pauseAfter(failures));
  allowance = LEAST_BYTES;
  // A file that was moved or locked after it was chosen looks just like a lost connection.
  for (const photo of batch) photo.blob = await emptyIfUnreadable(photo.blob);
  lot.waiting.unshift(...batch);
  lot.delayed(batch);
  enqueue(lot);
}
