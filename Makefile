# Each target sets up what it needs, in .venv. Only Python 3.11+ and make are assumed, and for the
# page npm. Testing the page also needs Chromium.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test site serve test-page bench stress ladder screenshots docs

run: .venv/.run
	$(BIN)/learnscope $(ARGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q -n auto $(ARGS)

site: .venv/.site
	$(BIN)/python -m tools.site $(if $(MATERIAL),"$(MATERIAL)")

serve: .venv/.run
	@test -f site/index.html || $(MAKE) site
	$(BIN)/python -m tools.site.serving $(PORT)

test-page: .venv/.dev .venv/.test-page site
	npm run --silent check
	$(BIN)/pytest -q tests/page $(ARGS)

bench: .venv/.bench .venv/.site
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python -m benchmarks $(ARGS)

stress: .venv/.dev
	STRESS=long $(BIN)/pytest -q -n auto -o faulthandler_timeout=0 tests/stress $(ARGS)

ladder: .venv/.dev
	$(BIN)/python -m tools.ladder $(ARGS)

screenshots: .venv/.run
	$(BIN)/python -m tools.screenshots

docs: .venv/.run
	$(BIN)/python -m tools.settings_page

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "learnscope needs Python 3.11 or newer: try make PYTHON=python3.12")'
	@# Debian's Python comes without ensurepip, and may have a pip of its own instead.
	$(PYTHON) -m venv .venv || ($(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install pip)

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev .venv/.bench .venv/.site .venv/.test-page: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/.run
