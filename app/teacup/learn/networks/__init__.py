"""The pretrained views' arithmetic, written out as ONNX graphs from the publishers' weights.

Read in order: graph, mobilenet, siglip, colours, rows, running.
"""
