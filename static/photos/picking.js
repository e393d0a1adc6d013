// Files that are picked, dropped or pasted. Photos for one class go straight there; folders,
// archives, tables and photos with no class get a preview first.
import { on, problemIn, show } from "../page/dom.js";
import { insist } from "./connection.js";
import { upload } from "./upload.js";

const NEEDS_PREVIEW = /\.(zip|tm|csv|tsv|xlsx|gz|jsonl|ndjson|labels|parquet|npz)$|-ubyte$/i;
// Among photos these are strays, and are skipped. Alone, the preview says what they are.
const MAYBE_DATA = /\.(json|txt|xml|ya?ml|names|npy|bin|h5|keras|tflite|onnx|pb|mp4|mov|m4v|avi|mkv|webm|wmv|3gp|mpe?g)$/i;
const CLUTTER = /(^|\/)(\.|__macosx\/|thumbs\.db$|desktop\.ini$)/i;

const album = () => document.getElementById("ways")?.closest("#album");

/** Read when the files are chosen, so that changing tab afterwards does not redirect them. */
export function destination(shelf, page = "photos") {
  const collection = document.querySelector("[name=collection]:checked");
  return {
    url: `${album().dataset.project}${page}`,
    to: collection.value === "unlabelled" ? "collection" : "class",
    names: { label: shelf?.dataset.name, collection: collection.labels[0].textContent },
    fields: {
      collection: collection.value,
      label: shelf?.dataset.label ?? 0,
      group: document.getElementById("group").value,
    },
  };
}

async function preview(files, { url, fields }) {
  const { ok, text } = await insist(url);
  if (!ok) return show(problemIn(text));
  const drop = text; // its address
  const taken = new Set();
  for (const file of files) {
    file.path ??= file.webkitRelativePath || file.name;
    while (taken.has(file.path)) file.path = file.path.replace(/(\.\w+)?$/, "+$1"); // a.jpg, a+.jpg
    taken.add(file.path);
  }
  const wanted = files.filter((file) => !CLUTTER.test(file.path));
  if (!(await upload(wanted, { url: `${drop}/files`, fields: {}, to: "preview", names: {} }))) return;
  document.querySelector(".upload.fine")?.remove();
  goTo(`${drop}?${new URLSearchParams(fields)}`);
}

/** By way of a link, so that htmx swaps the page and other uploads carry on. */
function goTo(url) {
  const link = document.createElement("a");
  link.href = url;
  link.hidden = true;
  document.getElementById("main").append(link);
  htmx.process(link);
  link.click();
}

function bring(files, shelf) {
  if (!files.length) return;
  const isSet = files.some((file) => NEEDS_PREVIEW.test(file.name) || file.path?.includes("/"));
  if (shelf && !isSet && !files.every((file) => MAYBE_DATA.test(file.name))) upload(files, destination(shelf));
  else preview(files, destination(shelf, "drops"));
}

async function* filesUnder(entry) {
  if (entry.isFile) {
    const unreadable = () => new File([], entry.name); // empty, so that the preview names it
    const file = await new Promise((ok, fail) => entry.file(ok, fail)).catch(unreadable);
    file.path = entry.fullPath.slice(1);
    yield file;
    return;
  }
  const reader = entry.createReader();
  // A folder is read about a hundred entries at a time, until none come.
  while (true) {
    const some = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (!some.length) return;
    for (const child of some) yield* filesUnder(child);
  }
}

on("change", "[data-add-photos], [data-add-drop]", (input) => {
  bring([...input.files], input.closest(".shelf"));
  input.value = "";
});

on("dragover", "body", (_, event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // a photo that misses must not replace the page
  event.dataTransfer.dropEffect = album() || event.target.closest("[data-live]") ? "copy" : "none";
  const over = event.target.closest("[data-label]");
  for (const shelf of document.querySelectorAll("[data-label]")) {
    shelf.classList.toggle("dropping", shelf === over);
  }
});

on("dragleave", "[data-label]", (shelf) => shelf.classList.remove("dropping"));

on("drop", "body", async (_, event) => {
  if (!album() || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const shelf = event.target.closest("[data-label]");
  shelf?.classList.remove("dropping");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return bring([...event.dataTransfer.files], shelf);
  const files = [];
  for (const entry of entries) for await (const file of filesUnder(entry)) files.push(file);
  bring(files, shelf);
});

document.addEventListener("paste", (event) => {
  if (!album() || !event.clipboardData.files.length) return;
  event.preventDefault();
  const shelf = document.querySelector("[data-label]:hover") ?? document.activeElement.closest("[data-label]");
  bring([...event.clipboardData.files], shelf);
});
