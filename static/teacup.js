// Every module listens on the document, so each keeps working after htmx swaps the page.
import "./navigation.js";
import "./signing-out.js";
import "./forms.js";
import "./notes.js";
import "./selection.js";
import "./picking.js";
import "./capture.js";
import "./live.js";
import "./phone.js";

// A photo of a few pixels is shown as those pixels, not as a blur. Load events do not bubble.
const markIfTiny = (image) => image.naturalWidth <= 64 && image.toggleAttribute("data-tiny", true);
document.addEventListener("load", ({ target }) => markIfTiny(target), true);
for (const image of document.images) if (image.naturalWidth) markIfTiny(image);
