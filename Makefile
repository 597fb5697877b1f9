PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo demo-map run test lint bench crash pins

demo: .venv/demo
	$(BIN)/firecon demo

demo-map: .venv/demo
	$(BIN)/firecon demo --map

run: .venv/demo
	$(BIN)/firecon run

test: .venv/dev
	$(BIN)/pytest -q -n auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev
	$(BIN)/python -m benchmarks speed
	$(BIN)/python -m benchmarks limits

crash: .venv/dev
	$(BIN)/python -m benchmarks crash 200

# Needs uv. The bot's own pins come first, and hold the development pins to the same versions.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/demo .venv/dev: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c requirements-dev.txt -e ".[$(@F)]"
	touch $@
