"""The desktop's back end, and the only package that imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from learnscope.ui.backend import Backend
from learnscope.ui.backends.desktop.clipboard import copy
from learnscope.ui.backends.desktop.editor import FieldEditor
from learnscope.ui.backends.desktop.renderer import SurfaceRenderer, as_png

DESKTOP = Backend(SurfaceRenderer.of_size, as_png, FieldEditor, copy)
