// The page that a phone's link opens.
import { on } from "../page/dom.js";
import { upload } from "./upload.js";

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
