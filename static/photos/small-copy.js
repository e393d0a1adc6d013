// Decodes a photo, upright and in sRGB, and makes a small JPEG of it.
const SIDE = 512; // as the server's working copy
const PNG = 0x89504e47; // how such a file starts
const EXTENDED_WEBP = 0x56503858;
const JFIF = 0xffe0; // the first of the markers for a JPEG's segments of metadata

async function isForTheServer(file) {
  const start = new DataView(await file.slice(0, 24).arrayBuffer());
  // A PNG can be tiny and hold gigabytes of pixels. The server refuses that without decoding it.
  if (start.getUint32(0) === PNG) {
    const [width, height] = [start.getUint32(16), start.getUint32(20)];
    return width * height > 65e6;
  }
  // Browsers ignore the orientation in a WebP's EXIF.
  const hasExif = (start.getUint8(20) & 0b1000) !== 0;
  return start.getUint32(12) === EXTENDED_WEBP && hasExif;
}

/** Browsers add a colour profile. With no such segment the server keeps a JPEG as it comes. */
async function bare(jpeg) {
  const bytes = new DataView(await jpeg.arrayBuffer());
  const kept = [jpeg.slice(0, 2)];
  let at = 2;
  while (bytes.getUint16(at) >= JFIF) {
    const end = at + 2 + bytes.getUint16(at + 2);
    if (bytes.getUint16(at) === JFIF) kept.push(jpeg.slice(at, end));
    at = end;
  }
  return new Blob([...kept, jpeg.slice(at)], { type: jpeg.type });
}

/** Null if it is best sent as it is. The tools differ between a worker and the page. */
export async function smallCopy(file, tools) {
  if (await isForTheServer(file)) return null;
  const bitmap = await tools.decode(file);
  const scale = SIDE / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return null;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(Math.round(side * scale), 1));
  const canvas = tools.canvas(width, height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close?.();
  return bare(await tools.encode(canvas, "image/jpeg", 0.9));
}
