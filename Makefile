# Each target builds what it needs in .venv: with uv when it is present, else with venv and pip.

.PHONY: help demo ui clients runners test test-packaging lint docs bench stress
.NOTPARALLEL:

# Tests start many processes, and each is twice as slow without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
CLIENTS := @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
RUNNERS := jest@30.5.2 vitest@3.2.4 vite@6.4.6 mocha@12.0.3 ava@6.4.1 turbo@2.11.14 pnpm@10.34.10 concurrently@9.2.5
UV ?= $(shell command -v uv 2>/dev/null)

ifeq ($(UV),)
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
CREATE = $(or $(PYTHON),$(error Python 3.11 or newer is needed. Name one with PYTHON=/path/to/python)) -m venv .venv
INSTALL = { test -x $(BIN)/pip || $(BIN)/python -m ensurepip --default-pip; } && $(BIN)/python -m pip install
else
PYTHON ?= >=3.11
CREATE = "$(UV)" venv --quiet --allow-existing --python "$(PYTHON)" .venv
INSTALL = "$(UV)" pip install --compile-bytecode --python $(BIN)/python
endif

help:
	@echo "make demo            take a goal from contract to completion, in a scratch ledger"
	@echo "make ui              serve the viewer, filled with examples"
	@echo "make test            run the tests (ARGS='-k claim' passes options to pytest)"
	@echo "make clients         install Claude Code and Codex in .clients, for the tests that drive them"
	@echo "make runners         install the JavaScript test runners in .clients/runners, for the tests that run them"
	@echo "make test-packaging  install from a wheel and from git, and run the result"
	@echo "make lint            ruff, mypy and import-linter"
	@echo "make bench           print every benchmark (ARGS=commands picks one; DATA=folder adds search quality)"
	@echo "make stress          many writers, kills, full disks and damaged files"
	@echo "make docs            regenerate the command reference"

demo: .venv/.runtime
	@$(BIN)/brain demo --format text

ui: .venv/.runtime
	@$(BIN)/brain ui --demo

test: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

clients:
	npm install --prefix .clients --save-exact --no-package-lock --ignore-scripts --no-audit --no-fund $(CLIENTS)

runners:
	npm install --prefix .clients/runners --save-exact --no-package-lock --ignore-scripts --no-audit --no-fund $(RUNNERS)

test-packaging: .venv/.dev
	$(BIN)/python -m pytest -n 2 -m packaging tests/packaging $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") $(ARGS)

stress: .venv/.dev
	$(BIN)/python -m tests.stress.run $(ARGS)

docs: .venv/.runtime
	$(BIN)/python -m central_brain.surfaces.reference

.venv/.runtime: EXTRAS :=
.venv/.dev: EXTRAS := [dev]
.venv/.runtime .venv/.dev: pyproject.toml constraints.txt
	@echo "Installing into .venv ..."
	@test -x $(BIN)/python || { $(CREATE); }
	@$(INSTALL) --quiet --constraint constraints.txt --editable ".$(EXTRAS)"
	@$(BIN)/python -m compileall -q central_brain
	@touch .venv/.runtime $@
