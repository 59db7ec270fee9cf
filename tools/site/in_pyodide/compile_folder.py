"""Run in Pyodide: writes a .pyc beside each source in /sources."""

import py_compile
import sys
from pathlib import Path

for source in list(Path("/sources").rglob("*.py")):
    py_compile.compile(
        str(source),
        cfile=f"{source}c",
        dfile=str(source).removeprefix("/sources"),
        doraise=True,
        optimize=int(sys.argv[1]),
        # So that importing never reads the source, which is fetched only to be shown.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
