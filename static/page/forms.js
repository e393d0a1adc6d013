import { copyOf, fill, on } from "./dom.js";

on("change", "[data-send-on-change]", (form) => {
  const button = form.appendChild(document.createElement("button")); // Safari 15 has no requestSubmit
  button.click();
  button.remove();
  form.reset(); // so that choosing the same file again is a change too
});

on("click", "[data-add-class-row]", () => {
  const rows = document.getElementById("class-rows");
  const row = copyOf("class-row");
  const number = rows.children.length + 1;
  fill(row, { number });
  for (const input of row.querySelectorAll("input")) input.id += number;
  for (const label of row.querySelectorAll("label")) label.htmlFor += number;
  rows.append(row);
  row.querySelector("input").focus();
});

on("htmx:before:swap", "[data-dismiss-when-sent]", (form) => {
  form.closest("[data-dismissable]").remove();
});

on("click", "[data-print]", () => print());
