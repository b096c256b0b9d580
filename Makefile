PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/python -m pytest -n 2 --dist loadgroup

# Without cached bytecode, each start would compile the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-java test-matrix lint screenshots bench

demo: $(READY)
	$(BIN)/dbjavagenix-tui --demo

test: $(READY)
	$(PYTEST)

test-java: $(READY)
	$(PYTEST) -m java

test-matrix: $(READY)
	$(PYTEST) -m "java or matrix"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: $(READY)
	$(BIN)/python -m screenshots.make

bench: $(READY)
	$(BIN)/python -m benchmarks.generation
	$(BIN)/python -m benchmarks.learning
	$(BIN)/python -m benchmarks.first_frame
	$(BIN)/python -m benchmarks.ui_latency
	$(BIN)/python -m benchmarks.mcp_costs

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
