"""Pretrained networks coming in, and ONNX models going out."""
