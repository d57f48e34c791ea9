PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCE := $(filter-out tests benchmarks examples docs build dist out,$(patsubst %/__init__.py,%,$(wildcard */__init__.py))) $(wildcard *.py)

GAMES := gisborne survive

.PHONY: report findings master playbook docs simulate test lint bench clean

report: $(VENV)/.installed
	for game in $(GAMES); do \
		$(BIN)/meeplecarlo report $$game --effort $(or $(EFFORT),standard) --out out/$$game.html || exit; \
	done

findings: $(VENV)/.installed
	for game in $(GAMES); do \
		$(BIN)/meeplecarlo report $$game --effort $(or $(EFFORT),thorough) --seed 1 \
			--out docs/findings/$$game.md --results out/findings-$$game.results || exit; \
	done

# out/master-GAME holds the training, so that it resumes. Delete it to begin anew.
master: $(VENV)/.installed
	$(BIN)/meeplecarlo train gisborne --start none --players 3,4,5 --games 10M --seed 1 --out out/master-gisborne
	$(BIN)/meeplecarlo train survive --start none --players 2,3,4,5,6 --games 2M --seed 1 --out out/master-survive
	for game in $(GAMES); do cp out/master-$$game/trained.npz sim/games/$$game/master.npz || exit; done

# Likewise in out/playbook-GAME.
playbook: $(VENV)/.installed
	$(BIN)/meeplecarlo playbook gisborne --start none --games 8M --seed 1 --out out/playbook-gisborne
	$(BIN)/meeplecarlo playbook survive --start none --games 2M --seed 1 --out out/playbook-survive
	for game in $(GAMES); do cp out/playbook-$$game/playbook.toml sim/games/$$game/playbook.toml || exit; done

docs: $(VENV)/.installed
	for page in commands settings tips views; do $(BIN)/python tests/test_$${page}_page.py || exit; done

simulate: $(VENV)/.installed
	$(BIN)/meeplecarlo simulate gisborne --policies sprinter,random --players 4 --games 1M
	$(BIN)/meeplecarlo simulate survive --policies beeline --games 1M

# Without --confcutdir, pytest imports the checkout by its folder's name, and fails if that has a hyphen.
# Many tests start a process, and each would compile the package anew if no bytecode were kept.
test: $(VENV)/.installed-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --confcutdir tests --numprocesses auto --maxprocesses 4 --dist worksteal

# The checkout is the package, so mypy and import-linter are shown it under the package's name.
lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/types && ln -sfn ../.. build/types/meeplecarlo
	cd build/types && $(abspath $(BIN))/mypy --config-file ../../pyproject.toml --strict --explicit-package-bases $(addprefix meeplecarlo/,$(SOURCE))
	$(BIN)/lint-imports

bench: $(VENV)/.installed-bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/one_file.py
	$(BIN)/python benchmarks/user_policy.py
	$(BIN)/python benchmarks/environment.py
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/scale.py

clean:
	rm -rf $(VENV) build dist out *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "meeplecarlo needs Python 3.11 or later, " \
		"and $(PYTHON) is %d.%d. Name another, as in: make PYTHON=python3.12" % sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/.installed
