PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt

.PHONY: reproduce lab test quick lint docs install

reproduce: install
	$(BIN)/wordle reproduce $(ARGS)

lab: install
	$(BIN)/wordle lab -- $(ARGS)

# Each file goes to one worker, so that its browser, cluster or run of the notebooks is set up once.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile $(ARGS)

# For use between commits.
quick: .venv/installed-dev
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile -m "not slow" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The API page is made from the docstrings.
docs: install
	$(BIN)/python docs/make_api.py

install: .venv/installed

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
