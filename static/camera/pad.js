// Drawing on a `.pad`, with a mouse, a pen or a finger.
import { on } from "../page/dom.js";

const STROKE = 18;

export const drawing = (pad) =>
  new Promise((made) => pad.toBlob((blob) => made(new File([blob], "drawing.png"))));

export function clear(pad) {
  pad.getContext("2d").clearRect(0, 0, pad.width, pad.height);
  pad.dispatchEvent(new Event("cleared", { bubbles: true }));
}

on("pointerdown", ".pad", (pad, down) => {
  const pen = Object.assign(pad.getContext("2d"), { lineWidth: STROKE, lineCap: "round" });
  let last;
  pad.onpointermove = ({ offsetX, offsetY, pointerId }) => {
    if (pointerId !== down.pointerId) return;
    const here = [offsetX, offsetY].map((along) => (along * pad.width) / pad.clientWidth);
    pen.beginPath();
    pen.moveTo(...(last ?? here));
    pen.lineTo(here[0] + 0.01, here[1]); // a line of no length draws no dot
    pen.stroke();
    last = here;
  };
  pad.onlostpointercapture = () => {
    pad.onpointermove = null;
    pad.dispatchEvent(new Event("drawn", { bubbles: true }));
  };
  pad.setPointerCapture(down.pointerId);
  pad.onpointermove(down);
});

on("click", "[data-clear-pad]", (button) => clear(button.closest(".capture").querySelector(".pad")));
