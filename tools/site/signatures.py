"""Finds the types that each kernel is called with, by using every learner on this machine."""

import pickle
import sys
from pathlib import Path

from learnscope.base import compiler
from learnscope.models.registry import BUILT_IN
from learnscope.testing import checks_for


def write_signatures(out: Path) -> None:
    for kind in BUILT_IN:
        for check in checks_for(kind):
            check()
    found = {(k.py_func.__module__, k.py_func.__name__): k.signatures for k in compiler.KERNELS}
    out.write_bytes(pickle.dumps(found))


if __name__ == "__main__":
    write_signatures(Path(sys.argv[1]))
