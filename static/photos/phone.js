// Both ends of a phone's link.
import { on } from "../page/dom.js";
import { upload } from "./upload.js";

const REFRESH = 1500;

// A phone often reloads the page on coming back from its camera, so the address keeps the choices.
on("input", "[data-phone]", (form) => {
  history.replaceState(history.state, "", `?${new URLSearchParams(new FormData(form))}`);
});

on("change", "[data-phone] [type=file]", (input) => {
  const { form } = input;
  const fields = Object.fromEntries(new FormData(form));
  const to = fields.collection === "unlabelled" ? "collection" : "class";
  const names = { label: form.label.selectedOptions[0].text, collection: form.collection.selectedOptions[0].text };
  upload([...input.files], { url: form.action, fields, to, names });
  input.value = "";
});

setInterval(() => {
  if (document.hidden || !document.querySelector("[data-refreshes-album]")) return;
  const busy = document.querySelector("#album.htmx-request, .selection :focus");
  if (!busy) document.dispatchEvent(new Event("photos-changed"));
}, REFRESH);
