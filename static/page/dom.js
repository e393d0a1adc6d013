/** Call `handle(element, event)` for events on elements that match, now or after any swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export const copyOf = (templateId) =>
  document.getElementById(templateId).content.firstElementChild.cloneNode(true);

/** Scripts hold no words. A message comes with the page, and this fills in its `ui.blank`s by name. */
export function fill(element, values) {
  for (const [name, value] of Object.entries(values)) {
    for (const blank of element.querySelectorAll(`[data-blank=${name}]`)) blank.textContent = written(value);
  }
}

function written(value) {
  const language = document.documentElement.lang;
  if (Array.isArray(value)) return new Intl.ListFormat(language, { type: "unit" }).format(value);
  return typeof value === "number" ? value.toLocaleString(language) : value;
}

/** POST as htmx would, so that a refusal comes back as a piece of page. */
export const post = (url, body, options) =>
  fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, ...options });

/** The server's explanation of a failed request; a proxy's error page counts as no connection. */
export const problemIn = (html) => parse(html).querySelector(".problem") ?? copyOf("connection-lost");

export function show(problem) {
  document.getElementById("message").replaceChildren(problem);
}
