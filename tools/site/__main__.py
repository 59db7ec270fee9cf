"""`python -m tools.site`: writes the folder `site/`."""

from tools.site.build import SITE, build

build()
print(f"Wrote {SITE}. To look at it: make serve")
