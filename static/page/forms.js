import { on } from "./dom.js";

on("change", "[data-send-on-change]", (form) => {
  form.requestSubmit();
  form.reset(); // so that choosing the same file again is a change too
});

on("click", "[data-add-class-row]", () => {
  const rows = document.getElementById("class-rows");
  const row = document.getElementById("class-row").innerHTML;
  rows.insertAdjacentHTML("beforeend", row.replaceAll("#", rows.children.length + 1));
  rows.lastElementChild.querySelector("input").focus();
});

on("htmx:before:swap", "[data-dismiss-when-sent]", (form) => {
  form.closest("[data-dismissable]").remove();
});

on("click", "[data-print]", () => print());
