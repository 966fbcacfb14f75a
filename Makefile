# `make run` and `make test` each set up what they need, in .venv and frontend/node_modules.

ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

PYTHON ?= $(shell for name in python3 python python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable
PAGES := backend/conceptree_app/pages/index.html
NODE_MODULES := frontend/node_modules/.package-lock.json

.PHONY: run test lint wheel constraints

run: .venv/.installed $(PAGES)
	$(BIN)/conceptree serve

test: .venv/.installed-test $(PAGES)
	cd frontend && npm test
	$(BIN)/python -m pytest

lint: .venv/.installed-lint $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	cd frontend && npm run lint

wheel: .venv/.installed $(NODE_MODULES)
	$(BIN)/python -m pip wheel --no-deps --wheel-dir dist .

# Pin what is installed now, after an upgrade by hand.
constraints: .venv/.installed-lint
	$(BIN)/python -m pip list --format freeze --exclude conceptree --exclude pip > constraints.txt

.venv/pyvenv.cfg:
	$(if $(PYTHON),,$(error Conceptree needs Python 3.11 or later: see https://www.python.org))
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) .
	@touch $@

.venv/.installed-test: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) ".[test]"
	@touch $@ .venv/.installed

.venv/.installed-lint: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) ".[test,lint]"
	@touch $@ .venv/.installed .venv/.installed-test

$(NODE_MODULES): frontend/package.json frontend/package-lock.json
	@command -v npm >/dev/null || { echo "Conceptree needs Node 20 or later: see https://nodejs.org"; exit 1; }
	cd frontend && npm ci

$(PAGES): $(NODE_MODULES) $(wildcard frontend/*.* frontend/public/*) $(shell find frontend/src -type f)
	cd frontend && npm run build
