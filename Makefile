PYTHON ?= python3
BIN := .venv/bin
export DO_NOT_TRACK := 1

.PHONY: install demo test test-thorough pytest lint reference lock benchmark

install: .venv/installed

.venv/installed: requirements/all.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Railhouse needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements/all.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	RAILHOUSE_HOME=target/installed $(BIN)/dbt parse --quiet --target-path target/installed --log-path target/installed
	touch $@

demo: install
	$(BIN)/railhouse demo

# pytest runs `dbt build` on the simulated railway, and with it dbt's unit and data tests.
test: install
	$(MAKE) --jobs 2 lint pytest

# BI tools' drivers lag behind, so a test opens the published file with this.
.venv/oldest-duckdb: | install
	$(BIN)/pip install --quiet --no-deps --target $@ duckdb==1.1.0

pytest: install .venv/oldest-duckdb
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder --durations 15

test-thorough: install
	$(BIN)/pytest -m thorough --durations 15

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RAILHOUSE_HOME=target/lint $(BIN)/sqlfluff lint models analyses tests

reference: install
	$(BIN)/python -m railhouse.reference

benchmark: install
	$(BIN)/python -u -m benchmarks $(ARGS)

# Needs uv. The lock holds for every platform and supported Python. CUDA's libraries are left to torch's
# own pins, so that a CPU build of torch, where pip is offered one, brings none of them.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --no-header
WITHOUT_CUDA := sed -i.bak -E '/^(nvidia-|cuda-|triton)/d'
lock:
	$(COMPILE) --all-extras --output-file requirements/all.lock
	$(WITHOUT_CUDA) requirements/*.lock && rm requirements/*.bak
