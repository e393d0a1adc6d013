// Sends photos in small batches, a few at a time, and tries again when the connection drops.
// The server never adds a picture twice, so sending a batch again is safe.
import { copyOf, parse, post, problemIn, sleep } from "../page/dom.js";
import { shrunk } from "./shrinking.js";

const BATCH_FILES = 25;
const BATCH_BYTES = 16e6;
const AT_ONCE = 3;
const LINGER = 2500;

let underWay = 0;
let announcement;

function* batches(files) {
  let [batch, bytes] = [[], 0];
  for (const file of files) {
    if (batch.length === BATCH_FILES || (batch.length && bytes + file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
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
      if (![502, 503, 504].includes(response.status)) return [response.ok, await response.text()];
    } catch {
      // No connection: wait, below.
    }
    await beforeRetry?.();
    await sleep(pause);
  }
}

const readable = (blob) => blob.slice(0, 1).arrayBuffer().then(() => true, () => false);

async function send(batch, { url, fields }, card) {
  const body = new FormData();
  for (const field of Object.entries(fields)) body.set(...field);
  const attach = (blobs) => {
    body.delete("files");
    batch.forEach((file, place) => body.append("files", blobs[place], file.path ?? file.name));
  };
  const blobs = await Promise.all(batch.map(shrunk));
  attach(blobs);
  return insist(url, body, async () => {
    card.dataset.state = "waiting";
    // A file that was moved or locked after it was chosen looks just like a lost connection.
    attach(await Promise.all(blobs.map(async (blob) => ((await readable(blob)) ? blob : new Blob()))));
  });
}

/** Lots that end close together refresh the page once. */
function announceChange() {
  clearTimeout(announcement);
  announcement = setTimeout(() => document.dispatchEvent(new Event("photos-changed")), underWay ? 400 : 0);
}

function report(card, batch, ok, html) {
  card.dataset.state = "sending";
  card.querySelector("progress").value += batch.length;
  if (!ok) {
    const refusal = problemIn(html).querySelector("p");
    refusal.prepend(`${batch.map((file) => file.name).join(", ")}: `);
    card.querySelector("[data-notes]").append(refusal);
    return;
  }
  const receipt = parse(html).querySelector("[data-added]");
  if (!receipt) return;
  const added = card.querySelector("[data-added]");
  added.textContent = Number(added.textContent) + Number(receipt.dataset.added);
  for (const part of ["[data-notes]", "[data-twins]"]) {
    card.querySelector(part).append(...receipt.querySelector(part).children);
  }
}

/** Resolves to the card that tells the learner how it went. */
export async function upload(files, destination) {
  if (!files.length) return null;
  const card = copyOf("upload-card");
  card.dataset.state = "sending";
  card.querySelector("[data-where]").textContent = destination.caption;
  card.querySelector("[data-total]").textContent = card.querySelector("progress").max = files.length;
  document.querySelectorAll(".upload.fine").forEach((earlier) => earlier.remove());
  document.getElementById("uploads").append(card);
  htmx.process(card);

  underWay += 1;
  const waiting = batches(files);
  const sender = async () => {
    for (const batch of waiting) report(card, batch, ...(await send(batch, destination, card)));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sender));
  underWay -= 1;

  card.dataset.state = "done";
  announceChange();
  if (!card.querySelector("[data-notes] > *, [data-twins] > *")) {
    card.classList.add("fine");
    setTimeout(() => card.remove(), LINGER);
  }
  return card;
}

addEventListener("beforeunload", (event) => {
  if (underWay) event.preventDefault();
});
