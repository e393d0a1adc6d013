// Runs the camera inside a `.camera` element, for as long as that element is in the page.
import { on } from "../page/dom.js";

const SIDE = 512;
const CAUSES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

let running; // one at a time: { camera, stream }
let chosen; // a device's id

function stop() {
  running?.stream.getTracks().forEach((track) => track.stop());
  running = undefined;
}

export async function start(camera) {
  stop();
  if (!navigator.mediaDevices) {
    camera.dataset.state = "insecure";
    return;
  }
  try {
    const which = chosen ? { deviceId: { exact: chosen } } : { facingMode: "environment" };
    const stream = await navigator.mediaDevices.getUserMedia({ video: { width: { ideal: 640 }, ...which } });
    stop(); // another may have started meanwhile
    running = { camera, stream };
    if (!camera.isConnected) return stop();
    const video = camera.querySelector("video");
    video.srcObject = stream;
    await video.play();
    camera.dataset.state = "on";
    await offerCameras(camera.querySelector("[data-cameras]"), stream);
  } catch (error) {
    chosen = undefined;
    camera.dataset.state = CAUSES[error.name] ?? "busy";
  }
}

async function offerCameras(select, stream) {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter((one) => one.kind === "videoinput");
  select.replaceChildren(...cameras.map((one) => new Option(one.label, one.deviceId)));
  select.value = stream.getVideoTracks()[0].getSettings().deviceId;
  select.hidden = cameras.length < 2;
}

/** What the camera sees now, as a JPEG file; null while it is not on. */
export async function frame(camera) {
  if (camera.dataset.state !== "on") return null;
  const video = camera.querySelector("video");
  const scale = Math.min(SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise((made) => canvas.toBlob(made, "image/jpeg", 0.92));
  return blob && new File([blob], "webcam.jpg");
}

on("change", "[data-cameras]", (select) => {
  chosen = select.value;
  start(select.closest(".camera"));
});

new MutationObserver(() => {
  if (running && !running.camera.isConnected) stop();
}).observe(document.body, { childList: true, subtree: true });
