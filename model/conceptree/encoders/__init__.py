"""Frozen pretrained encoders, each downloaded and loaded on first use."""

import os

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # onnxruntime reads it when it is imported
