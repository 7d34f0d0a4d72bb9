"""Python imports this as it starts. It must parse in every version, 2.7 included."""

import os
import sys

_folder = os.path.dirname(os.path.abspath(__file__))
try:
    if sys.hexversion >= 0x03070000:
        __import__("_central_brain_hooks.imports", fromlist=["watch"]).watch()
except Exception:
    pass
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _folder]

# Make way for the module that this one hides. If there is none, `site` expects the ImportError.
_this = sys.modules.pop("sitecustomize")
__import__("sitecustomize")
