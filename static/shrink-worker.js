// Decodes a photo, upright and in sRGB, and answers with a small JPEG of it, or null.
const SIDE = 512; // as the server's working copy

/** A PNG can be tiny and hold gigabytes of pixels. The server refuses that without decoding it. */
async function isEnormousPng(file) {
  const start = new DataView(await file.slice(0, 24).arrayBuffer());
  return start.getUint32(0) === 0x89504e47 && start.getUint32(16) * start.getUint32(20) > 65e6;
}

async function shrunk(file) {
  if (await isEnormousPng(file)) return null;
  const bitmap = await createImageBitmap(file);
  const scale = SIDE / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return null;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale) || 1);
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

onmessage = async ({ data: file }) => postMessage(await shrunk(file).catch(() => null));
