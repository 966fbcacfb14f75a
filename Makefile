# `make run` and `make test` each set up what they need, in .venv and frontend/node_modules.

ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

PYTHON ?= $(shell for name in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$name && break; done)
# TORCH=cpu takes PyTorch's build without CUDA, which only PyTorch's own index has.
ifeq ($(TORCH),cpu)
VENV := .venv/.torch-cpu
else
VENV := .venv/pyvenv.cfg
# Only where the driver lists a GPU: the extra that lets Whisper and the writer use it.
GPU := $(if $(findstring UUID,$(shell nvidia-smi --list-gpus 2>/dev/null)),cuda)
endif
COMMA := ,
AND_GPU := $(if $(GPU),$(COMMA)$(GPU))
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable
PAGES := backend/conceptree_app/pages/index.html
NODE_MODULES := frontend/node_modules/.package-lock.json

.PHONY: run test quick-test lint wheel constraints

run: .venv/.installed $(PAGES)
	$(BIN)/conceptree serve

test: .venv/.installed-test $(PAGES)
	cd frontend && npm test
	$(BIN)/python -m pytest

# The Python tests that need no download, browser, other program or real data, and are not slow.
quick-test: export HF_HUB_OFFLINE := 1
quick-test: .venv/.installed-test
	$(BIN)/python -m pytest -m "not (browser or cuda or golden or models or programs or real_data or slow)"

lint: .venv/.installed-lint $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	cd frontend && npm run lint

wheel: .venv/.installed $(NODE_MODULES)
	$(BIN)/python -m pip wheel --no-deps --wheel-dir dist .

# Pin what is installed now, after an upgrade by hand. docs/development.md says how to check the pins
# for other machines.
constraints: .venv/.installed-lint
	$(BIN)/python -m pip install --editable ".[cuda]"
	$(BIN)/python -m pip list --format freeze --exclude conceptree --exclude pip > constraints.txt

.venv/pyvenv.cfg:
	$(if $(PYTHON),,$(error Conceptree needs Python 3.11 to 3.14: see https://www.python.org))
	@$(PYTHON) check_machine.py
	$(PYTHON) -m venv .venv

.venv/.torch-cpu: constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --constraint constraints.txt --no-deps torch torchvision \
		--index-url https://download.pytorch.org/whl/cpu
	@touch $@

.venv/.installed: pyproject.toml constraints.txt | $(VENV)
	$(INSTALL) ".$(if $(GPU),[$(GPU)])"
	@touch $@

.venv/.installed-test: pyproject.toml constraints.txt | $(VENV)
	$(INSTALL) ".[test$(AND_GPU)]"
	@touch $@ .venv/.installed

.venv/.installed-lint: pyproject.toml constraints.txt | $(VENV)
	$(INSTALL) ".[test,lint$(AND_GPU)]"
	@touch $@ .venv/.installed .venv/.installed-test

$(NODE_MODULES): frontend/package.json frontend/package-lock.json | .venv/pyvenv.cfg
	@$(PYTHON) check_machine.py
	cd frontend && npm ci

$(PAGES): $(NODE_MODULES) $(wildcard frontend/*.* frontend/public/*) $(shell find frontend/src -type f)
	cd frontend && npm run build
