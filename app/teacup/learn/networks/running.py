"""Running a view's graph on ONNX Runtime."""

import os

# ONNX Runtime reports to Microsoft, on every system, unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from PIL import Image

from teacup.learn.views import Look, Pretrained

onnxruntime.disable_telemetry_events()  # some Windows builds have a second channel


class Network:
    """One photo at a time on one core, so that a row never depends on other photos.

    Any number of threads may share it.
    """

    def __init__(self, view: Pretrained, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.view = view
        try:
            self.session = onnxruntime.InferenceSession(
                graph, options, ["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:  # ONNX Runtime's errors have no narrower common class
            raise ValueError("not an ONNX graph") from error
        outputs = {output.name: output.shape for output in self.session.get_outputs()}
        if outputs.get("row") != [view.length] or "cells" not in outputs:
            raise ValueError(f"not the graph of {view.key}")
        self.input = self.session.get_inputs()[0].name

    def look(self, image: Image.Image) -> Look:
        photo = np.asarray(self.view.picture(image))
        row, cells = self.session.run(["row", "cells"], {self.input: photo})
        return Look(row.astype("<f4").tobytes(), cells)
