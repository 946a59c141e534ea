import os
import signal

os.environ.setdefault("LWAFTR_WERROR", "1")
# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
