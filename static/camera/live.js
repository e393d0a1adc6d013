// Try it live. One picture is under way at a time, and only the newest is ever sent.
import * as camera from "./camera.js";
import { copyOf, on, parse, post, problemIn, show, sleep } from "../page/dom.js";
import * as pad from "./pad.js";
import { shrunk } from "../photos/shrinking.js";
import { upload } from "../photos/upload.js";

const BUSY_PAUSE = 300;
const FAILED_PAUSE = 3000;

let source; // what is on the stage: its origin, its element, and how to take a picture from it
let shown; // the picture whose scores are on the page
let wanted = false;
let sending = false;

/** Forgets the last picture, and any answer that is still to come for it. */
function startAfresh(next) {
  source = { ...next };
  wanted = false;
  source.live.querySelector("[data-keep]").hidden = true;
  source.live.querySelector("[data-glimpse]").replaceChildren(copyOf("live-waiting"));
}

function stage(live, origin, take) {
  const element = copyOf(`live-${origin}`);
  live.querySelector("[data-stage]").replaceChildren(element);
  startAfresh({ live, origin, element, take });
  return element;
}

/** Resolves to how long to rest before the next picture. */
async function ask(asked) {
  const { live, origin, element, take } = asked;
  const isOutOfDate = () => asked !== source || !element.isConnected;
  if (document.hidden && origin === "camera") return BUSY_PAUSE;
  const file = await take(element);
  if (!file) return BUSY_PAUSE;
  const body = new FormData();
  body.set("origin", origin);
  body.set("file", await shrunk(file), file.name);
  const response = await post(live.dataset.live, body).catch(() => null);
  if (response?.status === 204) {
    wanted ||= !isOutOfDate(); // others have every turn, so ask again
    return BUSY_PAUSE;
  }
  const html = (await response?.text()) ?? "";
  if (isOutOfDate()) return 0;
  if (!response?.ok) {
    show(problemIn(html));
    return FAILED_PAUSE;
  }

  const glimpse = document.adoptNode(parse(html).querySelector("[data-rest]"));
  const status = live.querySelector("[data-announce]");
  if (status.textContent !== glimpse.dataset.says) status.textContent = glimpse.dataset.says;
  const images = [...glimpse.querySelectorAll("img")];
  await Promise.allSettled(images.map((image) => image.decode())); // or they would flicker
  if (isOutOfDate()) return 0;
  live.querySelector("[data-glimpse]").replaceChildren(glimpse);
  live.querySelector("[data-keep]").hidden = false;
  document.getElementById("message").replaceChildren();
  shown = { file, origin };
  return Number(glimpse.dataset.rest);
}

async function refresh() {
  wanted = true;
  if (sending) return;
  sending = true;
  try {
    while (wanted && source.element.isConnected) {
      wanted = source.origin === "camera";
      await sleep(await ask(source));
    }
  } finally {
    sending = false;
  }
}

function tryFile(live, file) {
  if (!live || !file) return;
  const image = stage(live, "file", () => file).querySelector("img");
  image.onerror = () => image.replaceWith(file.name); // HEIC, which only the server can read
  image.src = URL.createObjectURL(file);
  refresh();
}

on("click", "[data-source]", (button) => {
  const live = button.closest("[data-live]");
  if (button.dataset.source === "drawing") {
    stage(live, "drawing", (element) => pad.drawing(element.querySelector(".pad")));
  } else {
    camera.start(stage(live, "camera", camera.frame));
    refresh();
  }
});

on("drawn", "[data-live]", refresh);

on("cleared", "[data-live]", () => startAfresh(source));

on("change", "[data-try]", (input) => {
  tryFile(input.closest("[data-live]"), input.files[0]);
  input.value = "";
});

on("drop", "[data-live]", (live, event) => {
  event.preventDefault();
  tryFile(live, event.dataTransfer.files[0]);
});

document.addEventListener("paste", ({ clipboardData }) =>
  tryFile(document.querySelector("[data-live]"), clipboardData.files[0]));

on("click", "[data-keep-as]", (button) => {
  const collection = document.getElementById("keep-in");
  const group = document.getElementById("keep-group");
  upload([shown.file], {
    url: source.live.dataset.project + (shown.origin === "drawing" ? "drawings" : "photos"),
    to: "class",
    names: { label: button.dataset.name, collection: collection.selectedOptions[0].text },
    fields: { collection: collection.value, label: button.dataset.keepAs, group: group.value },
  });
});
