"""Builds the card recogniser from synthetic scenes, and scores it. Run `python -m calibration --help`."""

import os

# First, because it turns off the reports that onnxruntime would otherwise send when it is imported.
import dealerassist  # noqa: F401

# Otherwise Hugging Face's client describes this machine whenever it fetches a model.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
