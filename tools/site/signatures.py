"""Finds the types that each kernel is called with, by using every learner on this machine."""

import gc
import pickle
import sys
from pathlib import Path

from learnscope.base.kernel_cache import KernelCache
from learnscope.models.registry import BUILT_IN
from learnscope.testing import checks_for


def write_signatures(out: Path) -> None:
    for kind in BUILT_IN:
        for check in checks_for(kind):
            check()
    kernels = [k for k in gc.get_objects() if isinstance(getattr(k, "_cache", 0), KernelCache)]
    found = {(k.py_func.__module__, k.py_func.__name__): k.signatures for k in kernels}
    out.write_bytes(pickle.dumps(found))


if __name__ == "__main__":
    write_signatures(Path(sys.argv[1]))
