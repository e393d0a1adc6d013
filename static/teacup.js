// Every module listens on the document, so each keeps working after htmx swaps the page.
import "./page/navigation.js";
import "./page/refreshing.js";
import "./page/downloads.js";
import "./page/signing-out.js";
import "./page/forms.js";
import "./page/autosave.js";
import "./page/selection.js";
import "./photos/picking.js";
import "./camera/capture.js";
import "./camera/live.js";
import "./photos/phone.js";
import "./page/contents.js"; // last, so that it sees what the others tick

// A photo of a few pixels is shown as those pixels, not as a blur. Load events do not bubble.
function markIfTiny(image) {
  if (image.naturalWidth > 0 && image.naturalWidth <= 64) image.toggleAttribute("data-tiny", true);
}
document.addEventListener("load", ({ target }) => markIfTiny(target), true);
for (const image of document.images) markIfTiny(image);
