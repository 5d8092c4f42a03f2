# Everything is installed in a virtual environment of its own.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(BIN)/python

.PHONY: demo test thorough lint bench wheel develop

demo: develop
	$(BIN)/lexspace demo

test: develop $(VENV)/test.installed
	cargo test --profile quick --package lexspace
	$(BIN)/pytest

# Property tests on many more examples, chosen at random. For example: ARGS=tests/test_search.py
thorough: develop $(VENV)/test.installed
	$(BIN)/pytest -m hypothesis --hypothesis-profile thorough $(ARGS)

lint: develop $(VENV)/test.installed $(VENV)/lint.installed
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m mypy.stubtest lexspace._core --mypy-config-file pyproject.toml

# For example: make bench ARGS="main --corpus wiki.txt"
bench: $(VENV)/bench.installed
	$(BIN)/maturin develop --release
	$(BIN)/python -m benches $(ARGS)

# Builds the sdist, and the wheel from the sdist.
wheel: $(BIN)/maturin
	rm -rf dist
	$(BIN)/maturin build --release --sdist --out dist

develop: $(BIN)/maturin
	$(BIN)/maturin develop --profile quick

$(BIN)/maturin:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1" "maturin>=1.9.4,<2"

$(VENV)/%.installed: pyproject.toml | $(BIN)/maturin
	$(BIN)/python -m pip install --quiet --group $*
	touch $@
