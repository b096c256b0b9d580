PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/python -m pytest -n 2 --dist loadgroup
OLDEST := .venv-oldest
WINDOWS := .venv-windows
# Between them, these tests use every dependency.
EVERY_LIBRARY := tests/project tests/replay/test_files.py tests/workflow/test_connecting.py \
	$(patsubst %,tests/changes/test_%.py,merge write) \
	$(patsubst %,tests/cli/test_%.py,commands failures generate) \
	$(patsubst %,tests/codegen/test_%.py,golden names recipe_file) \
	$(patsubst %,tests/mcp/test_%.py,discovery queries) \
	$(patsubst %,tests/schema/test_%.py,catalogs connecting pooling) \
	$(patsubst %,tests/ui/test_%.py,connect runs write)

# Without cached bytecode, each start would compile the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-oldest test-windows test-java test-matrix lint screenshots bench

demo: $(READY)
	$(BIN)/dbjavagenix-tui --demo

test: $(READY)
	$(PYTEST)

test-slow: $(READY)
	$(PYTEST) -m slow

test-oldest: $(OLDEST)/.ready
	$(OLDEST)/bin/python -m pytest -n 2 --dist loadgroup $(EVERY_LIBRARY)

test-windows: $(WINDOWS)/.ready
	$(BIN)/python -m tests.windows.wine test $(WINDOWS) -n 2 --dist loadgroup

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
	$(BIN)/python -m benchmarks.regeneration
	$(BIN)/python -m benchmarks.generated_api
	$(BIN)/python -m benchmarks.learning
	$(BIN)/python -m benchmarks.replay
	$(BIN)/python -m benchmarks.first_frame
	$(BIN)/python -m benchmarks.ui_latency
	$(BIN)/python -m benchmarks.mcp_costs

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

$(OLDEST)/.ready: pyproject.toml tests/lower_bounds.py
	$(PYTHON) -m venv --clear $(OLDEST)
	$(PYTHON) -m tests.lower_bounds >$(OLDEST)/bounds.txt
	$(OLDEST)/bin/python -m pip install --quiet --constraint $(OLDEST)/bounds.txt \
		--editable ".[mcp]" httpx hypothesis pyte pytest pytest-asyncio pytest-xdist
	touch $@

$(WINDOWS)/.ready: $(READY) tests/windows/wine.py
	$(BIN)/python -m tests.windows.wine install $(WINDOWS)
	touch $@
