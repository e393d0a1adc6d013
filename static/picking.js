// Photos that are picked for a class, or dropped on it.
import { on } from "./dom.js";
import { upload } from "./upload.js";

/** Read when the files are chosen, so that changing tab afterwards does not redirect them. */
function destination(shelf) {
  const collection = document.querySelector("[name=collection]:checked");
  const [caption, name] = [collection.labels[0].textContent, shelf.dataset.name];
  return {
    url: `${document.getElementById("album").dataset.project}photos`,
    caption: caption === name ? caption : `${name} in ${caption}`,
    fields: {
      collection: collection.value,
      label: shelf.dataset.label,
      group: document.getElementById("group").value,
    },
  };
}

on("change", "[data-add-photos]", (input) => {
  upload([...input.files], destination(input.closest(".shelf")));
  input.value = "";
});

on("dragover", "body", (_, event) => {
  event.preventDefault(); // a photo that misses its class must not replace the page
  const over = event.target.closest("[data-label]");
  event.dataTransfer.dropEffect = over ? "copy" : "none";
  for (const shelf of document.querySelectorAll("[data-label]")) {
    shelf.classList.toggle("dropping", shelf === over);
  }
});

on("dragleave", "[data-label]", (shelf) => shelf.classList.remove("dropping"));

on("drop", "[data-label]", (shelf, event) => {
  event.preventDefault();
  shelf.classList.remove("dropping");
  upload([...event.dataTransfer.files], destination(shelf));
});
