"""`python -m tools.site`: writes the folder `site/`."""

import shutil
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
MADE = Path("/tmp/py")  # FIXME: fetch and compile these
OUT = ROOT / "site"

shutil.rmtree(OUT, ignore_errors=True)
shutil.copytree(ROOT / "web", OUT)
shutil.copytree(ROOT / "assets/learnscope_assets/web", OUT, dirs_exist_ok=True)
shutil.copytree(ROOT / "assets/learnscope_assets/fonts", OUT / "fonts")
shutil.copytree(MADE / "node_modules/pyodide", OUT / "pyodide")
with zipfile.ZipFile(OUT / "program.zip", "w") as archive:
    for folder in (MADE / "site", ROOT / "app", ROOT / "assets"):
        for path in folder.rglob("*"):
            if path.is_file() and not {"tests", "__pycache__", "screenshots"} & set(path.parts):
                archive.write(path, path.relative_to(folder))
    archive.write(MADE / "kernels.so", "learnscope/base/kernels.so")
