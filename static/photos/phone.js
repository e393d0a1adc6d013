// Both ends of a phone's link.
import { on } from "../page/dom.js";
import { upload } from "./upload.js";

const REFRESH = 1500;

on("change", "[data-phone] [type=file]", (input) => {
  const { form } = input;
  const fields = Object.fromEntries(new FormData(form));
  const [where, label] = ["collection", "label"].map((name) => form[name].selectedOptions[0].text);
  const caption = fields.collection === "unlabelled" ? where : `${label} in ${where}`;
  upload([...input.files], { url: form.action, fields, caption });
  input.value = "";
});

setInterval(() => {
  const wanted = !document.hidden && document.querySelector("#album:not(.htmx-request) [data-refreshes-album]");
  if (wanted && !document.querySelector(".selection :focus")) document.dispatchEvent(new Event("photos-changed"));
}, REFRESH);
