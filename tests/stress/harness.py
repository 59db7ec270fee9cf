"""`make test` runs these briefly, and `make stress` at length."""

import os
import re
import subprocess
import sys
from pathlib import Path

LONG = os.environ.get("STRESS") == "long"


def amount(quick, long):
    return long if LONG else quick


def command(*arguments, before="", environment=None, **options):
    """The real command in a process of its own, after some lines of Python."""
    code = f"{before}\nfrom learnscope.cli.main import main\nmain()"
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def outcome(process):
    out, err = process.communicate(timeout=280)
    assert "Traceback" not in err, err
    return process.returncode, out, err


def resident_megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3
