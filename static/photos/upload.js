// Sends photos in small batches, a few at a time, and tries again when the connection drops.
// The server never adds a picture twice, so sending a batch again is safe.
import { copyOf, fill, parse, post, problemIn, sleep } from "../page/dom.js";
import { shrunk } from "./shrinking.js";

const BATCH_FILES = 25;
const BATCH_BYTES = 16e6;
const AT_ONCE = 3;
const LINGER = 2500;

let underWay = 0;
let announcement;

function* batches(files) {
  let batch = [];
  let bytes = 0;
  for (const file of files) {
    if (batch.length === BATCH_FILES || (batch.length && bytes + file.size > BATCH_BYTES)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(file);
    bytes += file.size;
  }
  if (batch.length) yield batch;
}

/** Resolves to whether the server took it, and what it said. `beforeRetry` may mend the body. */
export async function insist(url, body, beforeRetry) {
  for (let pause = 500; ; pause = Math.min(2 * pause, 5000)) {
    try {
      const response = await post(url, body);
      if (![502, 503, 504].includes(response.status)) return { ok: response.ok, text: await response.text() };
    } catch {
      // No connection: wait, below.
    }
    await beforeRetry?.();
    await sleep(pause);
  }
}

const emptyIfUnreadable = (blob) => blob.slice(0, 1).arrayBuffer().then(() => blob, () => new Blob());

async function send(batch, { url, fields }, card) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const attach = (blobs) => {
    body.delete("files");
    batch.forEach((file, place) => body.append("files", blobs[place], file.path ?? file.name));
  };
  const blobs = await Promise.all(batch.map(shrunk));
  attach(blobs);
  return insist(url, body, async () => {
    card.dataset.state = "waiting";
    // A file that was moved or locked after it was chosen looks just like a lost connection.
    attach(await Promise.all(blobs.map(emptyIfUnreadable)));
  });
}

/** Lots that end close together refresh the page once. */
function announceChange() {
  clearTimeout(announcement);
  const pause = underWay ? 400 : 0;
  announcement = setTimeout(() => document.dispatchEvent(new Event("photos-changed")), pause);
}

/** Files that were skipped for one cause stay together, whichever batch they were in. */
function foldInto(earlier, cause) {
  const [shown, folded] = earlier.querySelectorAll("ul");
  folded.append(...cause.querySelectorAll("li"));
  earlier.dataset.total = Number(earlier.dataset.total) + Number(cause.dataset.total);
  fill(earlier, { more: earlier.dataset.total - shown.children.length });
  earlier.querySelector("details").hidden = false;
  cause.remove();
}

/** Returns how many photos the batch added. */
function report(card, batch, { ok, text }) {
  card.dataset.state = "sending";
  card.querySelector("progress").value += batch.length;
  if (!ok) {
    const note = copyOf("files-refused");
    fill(note, { files: batch.map((file) => file.name) });
    note.append(...problemIn(text).querySelector("p").childNodes);
    card.querySelector("[data-notes]").append(note);
    return 0;
  }
  const receipt = parse(text).querySelector("[data-added]");
  if (!receipt) return 0;
  for (const cause of receipt.querySelectorAll("[data-cause]")) {
    const earlier = card.querySelector(`[data-cause="${cause.dataset.cause}"]`);
    if (earlier) foldInto(earlier, cause);
  }
  for (const part of ["[data-notes]", "[data-twins]"]) {
    card.querySelector(part).append(...receipt.querySelector(part).children);
  }
  return Number(receipt.dataset.added);
}

/**
 * Resolves to the card that tells the learner how it went. The destination has the `url` and
 * `fields` to post, and for the card, what kind of place it goes `to` and that place's `names`.
 */
export async function upload(files, destination) {
  if (!files.length) return null;
  const card = copyOf("upload-card");
  card.dataset.state = "sending";
  card.querySelector(`[data-to=${destination.to}]`).hidden = false;
  fill(card, destination.names);
  card.querySelector("progress").max = files.length;
  document.querySelectorAll(".upload.fine").forEach((earlier) => earlier.remove());
  document.getElementById("uploads").append(card);
  htmx.process(card);

  underWay += 1;
  let added = 0;
  const waiting = batches(files); // shared: each sender takes the next batch when it is free
  const sender = async () => {
    for (const batch of waiting) {
      const answer = await send(batch, destination, card);
      added += report(card, batch, answer);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sender));
  underWay -= 1;

  fill(card, { added, total: files.length });
  card.dataset.state = "done";
  if (destination.to !== "preview") announceChange();
  if (!card.querySelector("[data-notes] > *, [data-twins] > *")) {
    card.classList.add("fine");
    setTimeout(() => card.remove(), LINGER);
  }
  return card;
}

addEventListener("beforeunload", (event) => {
  if (underWay) event.preventDefault();
});
