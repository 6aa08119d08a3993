"""A poker dealer's assistant. The command line is the supported interface; these modules are internal."""

import os

# Otherwise onnxruntime makes an identifier for this machine, and reports its use to Microsoft. It reads this on import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Otherwise OpenCV complains of a lost camera at every retry. Its function for this has another name in each version.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
