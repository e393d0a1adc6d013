// Photos on their way to one place, and the card that tells how it goes. A photo is kept until
// the server has answered for it, or the learner discards it.
import { copyOf, fill, parse, problemIn } from "../page/dom.js";
import { enqueue } from "./queue.js";

const LINGER = 2500;

const lots = new Map(); // the unfinished ones, by the place that they go to
let announcement;

/** By its stamp the server knows a photo that it has added already, though its answer was lost. */
const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Lots that end close together refresh the page once. */
function announceChange() {
  clearTimeout(announcement);
  const pause = lots.size ? 400 : 0;
  announcement = setTimeout(() => document.dispatchEvent(new Event("photos-changed")), pause);
}

/** Files that were skipped for one cause stay together, whichever batch they were in. */
function foldInto(earlier, cause) {
  const [shown, folded] = earlier.querySelectorAll("ul");
  for (const line of cause.querySelectorAll("li")) (shown.children.length < 3 ? shown : folded).append(line);
  earlier.dataset.total = Number(earlier.dataset.total) + Number(cause.dataset.total);
  fill(earlier, { more: earlier.dataset.total - shown.children.length });
  earlier.querySelector("details").hidden = !folded.children.length;
  cause.remove();
}

/** Returns how many photos the receipt says were added. */
function copyReceipt(card, receipt) {
  for (const cause of receipt.querySelectorAll("[data-cause]")) {
    const earlier = card.querySelector(`[data-cause="${cause.dataset.cause}"]`);
    if (earlier) foldInto(earlier, cause);
  }
  for (const part of ["[data-notes]", "[data-twins]"]) {
    card.querySelector(part).append(...receipt.querySelector(part).children);
  }
  return Number(receipt.dataset.added);
}

function newCard({ to, names }) {
  const card = copyOf("upload-card");
  card.querySelector(`[data-to=${to}]`).hidden = false;
  fill(card, names);
  document.querySelectorAll(".upload.fine").forEach((earlier) => earlier.remove());
  document.getElementById("uploads").append(card);
  htmx.process(card);
  return card;
}

class Lot {
  waiting = []; // the queue takes from here
  refused = [];
  moving = new Map(); // for each batch on its way, how many photos' worth has left
  total = 0;
  settled = 0;
  added = 0;
  discarded = false;

  constructor(place, destination) {
    this.place = place;
    this.url = destination.url;
    this.changesAlbum = destination.to !== "preview";
    this.card = newCard(destination);
    this.card.querySelector("[data-try-again]").onclick = () => this.send(this.takeRefused());
    this.card.querySelector("[data-discard]").onclick = () => this.discard();
    this.ended = new Promise((resolve) => (this.resolve = resolve));
  }

  add(files, fields) {
    this.total += files.length;
    this.send(files.map((file) => ({ file, fields, stamp: newStamp() })));
  }

  send(photos) {
    for (const photo of photos) this.waiting.push(Object.assign(photo, { faults: 0 }));
    this.show(this.card.dataset.state === "waiting" ? "waiting" : "sending");
    enqueue(this);
  }

  moved(batch, share) {
    this.moving.set(batch, share * batch.length);
    this.show(this.card.dataset.state);
  }

  delayed(batch) {
    this.moving.delete(batch);
    this.show("waiting");
  }

  answered(batch, { ok, text }) {
    this.moving.delete(batch);
    if (ok) {
      const receipt = parse(text).querySelector("[data-added]"); // a preview gives none
      this.added += receipt ? copyReceipt(this.card, receipt) : batch.length;
      this.settled += batch.length;
    } else {
      this.keepRefused(batch, problemIn(text).querySelector("p"));
    }
    this.carryOn();
  }

  keepRefused(batch, reason) {
    this.refused.push(...batch);
    const reasons = this.card.querySelector("[data-reasons]");
    if (![...reasons.children].some((known) => known.textContent === reason.textContent)) reasons.append(reason);
  }

  takeRefused() {
    this.card.querySelector("[data-reasons]").replaceChildren();
    return this.refused.splice(0);
  }

  discard() {
    this.discarded = true;
    this.settled += this.takeRefused().length;
    this.carryOn();
  }

  carryOn() {
    if (this.settled + this.refused.length < this.total) return this.show("sending");
    this.show(this.refused.length ? "held" : "done");
    if (this.changesAlbum) announceChange();
    if (!this.refused.length) this.end();
  }

  show(state) {
    const { card, added, total, refused } = this;
    const sent = [...this.moving.values()].reduce((sum, some) => sum + some, this.settled);
    card.dataset.state = state;
    Object.assign(card.querySelector("progress"), { max: total, value: sent });
    card.querySelector("[data-refused]").hidden = !refused.length;
    if (refused.length) fill(card, { refused: refused.length, files: [...new Set(refused.map(({ file }) => file.name))] });
    if (["held", "done"].includes(state)) fill(card, { added, total });
  }

  end() {
    lots.delete(this.place);
    if (!this.card.querySelector("[data-notes] > *, [data-twins] > *")) {
      this.card.classList.add("fine");
      setTimeout(() => this.card.remove(), LINGER);
    }
    this.resolve(!this.discarded);
  }
}

/**
 * Resolves to whether every file reached the server. The destination has the `url` and `fields`
 * to post, and for the card, what kind of place it goes `to` and that place's `names`.
 */
export async function upload(files, destination) {
  if (!files.length) return true;
  const { url, fields } = destination;
  const place = [url, fields.collection, fields.label].join();
  if (!lots.has(place)) lots.set(place, new Lot(place, destination));
  const lot = lots.get(place);
  lot.add(files, { ...fields });
  return lot.ended;
}

// Going off to sign in would lose the photos, and iOS would not ask first.
document.addEventListener("htmx:after:request", (event) => {
  if (lots.size && event.detail.ctx.response.status === 401) event.preventDefault();
});

function stayIfUnfinished(event) {
  if (lots.size) event.preventDefault();
}
document.addEventListener("leaving-to-sign-in", stayIfUnfinished);
addEventListener("beforeunload", stayIfUnfinished);
