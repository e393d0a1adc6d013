// Marks elements by what they contain, for teacup.css: Chrome 100 has no selector for that.
const MARKS = [
  // The attribute, what gets it, and what that must contain.
  ["data-has-aside", ".figures td", "b + .hint"],
  ["data-has-crumb", ".top-row", ".crumb"],
  ["data-has-heading", ".lines .grow", "h2"],
  ["data-has-label", "[data-phone] .field", "#label"],
  ["data-has-network", "form", ".views :checked:not(#view-pixels)"],
  ["data-has-notes", ".upload", "[data-notes] > *, [data-twins] > *"],
  ["data-has-notice", ".findings", ".notice"],
  ["data-has-selection", "main", ".shelf input:checked"],
  ["data-has-table", ".card", "table"],
  ["data-has-twins", ".twins", ".tick"],
  ["data-has-unlabelled", "[data-phone]", "[value=unlabelled]:checked"],
];

function mark() {
  for (const [attribute, outer, inner] of MARKS) {
    for (const element of document.querySelectorAll(outer)) {
      element.toggleAttribute(attribute, element.querySelector(inner) !== null);
    }
  }
}

// A refresh may take the marks away, so they are watched too.
const attributeFilter = MARKS.map(([attribute]) => attribute);
new MutationObserver(mark).observe(document, { subtree: true, childList: true, attributeFilter });
document.addEventListener("change", mark);
document.addEventListener("reset", () => setTimeout(mark)); // the fields change after this event
addEventListener("pageshow", mark); // a browser may have put back what was ticked
mark();
