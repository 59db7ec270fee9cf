"""`python -m tools.site [MATERIAL]`: writes the folder `site/`."""

import sys
from pathlib import Path

from learnscope.base.errors import InputError
from tools.site import Files
from tools.site.build import SITE, build


def main() -> None:
    material: Files = {}
    if len(sys.argv) > 1:
        from tools.site.material import read_material  # it imports the whole program

        material = read_material(Path(sys.argv[1]).expanduser())
    build(SITE, material)
    for name in material:
        print(f"Included {name}")
    print(f"Wrote {SITE}. To look at it: make serve")


try:
    main()
except InputError as error:
    sys.exit(str(error))
