// Posts over a connection that may drop, or go silent.
import { sleep } from "../page/dom.js";

const LEAST_PATIENCE = 20e3;
const MOST_PATIENCE = 160e3;
const UNREACHED = [0, 502, 503, 504]; // 0 stands for no answer

// How long a request may make no progress. It grows, in case the server is only slow.
let patience = LEAST_PATIENCE;

export const unreached = ({ status }) => UNREACHED.includes(status);

export const pauseAfter = (failures) => Math.min(250 * 2 ** failures, 5000);

/** Resolves to the answer, and never rejects. Unlike `fetch`, it reports the share that has left. */
export function send(url, body, onProgress) {
  const request = new XMLHttpRequest();
  let watch;
  const giveUp = () => {
    patience = Math.min(2 * patience, MOST_PATIENCE);
    request.abort();
  };
  const keepWaiting = () => {
    clearTimeout(watch);
    watch = setTimeout(giveUp, patience);
  };
  request.upload.onprogress = ({ loaded, total }) => {
    keepWaiting();
    if (total) onProgress?.(loaded / total);
  };
  request.onprogress = keepWaiting;
  request.open("POST", url);
  request.setRequestHeader("HX-Request", "true"); // so that a refusal is a piece of page
  request.send(body);
  keepWaiting();
  return new Promise((answer) => {
    request.onloadend = () => {
      clearTimeout(watch);
      const { status, responseText: text } = request;
      if (status) patience = Math.max(0.9 * patience, LEAST_PATIENCE);
      answer({ status, text, ok: status >= 200 && status < 300 });
    };
  });
}

/** Resolves to the first answer that comes from Teacup itself. */
export async function insist(url) {
  for (let failures = 1; ; failures += 1) {
    const answer = await send(url);
    if (!unreached(answer)) return answer;
    await sleep(pauseAfter(failures));
  }
}
