// Answers each photo with its small copy, or null.
import { smallCopy } from "./small-copy.js";

const OFF_THE_PAGE = {
  decode: (file) => createImageBitmap(file),
  canvas: (width, height) => new OffscreenCanvas(width, height),
  encode: (canvas, type, quality) => canvas.convertToBlob({ type, quality }),
};

onmessage = async ({ data: file }) => postMessage(await smallCopy(file, OFF_THE_PAGE).catch(() => null));
