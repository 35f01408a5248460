PYTHON ?= $(shell command -v python3.11 || command -v python3.12 || command -v python3.13 || echo python3)
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test test-failures lint accuracy bench

install: $(INSTALLED)

demo: install
	$(BIN)/newsline demo

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-failures: install
	$(BIN)/pytest -m '' tests/streams/failures

accuracy: install
	@test -n "$(CORPORA)" || { echo 'Give the corpus folder: make accuracy CORPORA=DIR' >&2; exit 2; }
	$(BIN)/python benchmarks/accuracy.py "$(CORPORA)"

bench: install
	@test -n "$(ARTICLES)" || { echo 'Give a file of articles: make bench ARTICLES=FILE' >&2; exit 2; }
	PYTHONPATH=benchmarks $(BIN)/python -m speed "$(ARTICLES)" $(OPTIONS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

# Debian's Python lacks ensurepip unless root installs it, so fall back on the system's pip.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' || \
		{ echo 'Newsline needs Python 3.11, 3.12 or 3.13. Use: make PYTHON=/path/to/python' >&2; exit 1; }
	@[ "$$(uname -sm)" != "Linux aarch64" ] || command -v cc >/dev/null || \
		{ echo 'On Linux arm64, Faust needs a C compiler and Python headers to install.' >&2; exit 1; }
	$(PYTHON) -m venv .venv || \
		{ $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install pip; }
