PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/has-app
	$(BIN)/gosim app $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-bench
	$(BIN)/python -m benchmarks.run $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gosim needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-app: EXTRAS :=
.venv/has-dev: EXTRAS := [dev]
.venv/has-bench: EXTRAS := [bench,dev]
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.$(EXTRAS)'
	touch $@
