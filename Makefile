# Sets up .venv and calls the `marblestick` command. Each of VARIABLES is one of its options.

BIN := .venv/bin
RUN := $(BIN)/marblestick
CANDIDATES := python3 python3.14 python3.13 python3.12 python3.11 python
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for p in $(CANDIDATES); do $$p $(NEW_ENOUGH) 2>/dev/null && echo $$p && break; done)

# The shell reads each value from the environment, unexpanded, so that spaces, quotes and $ in it stay text.
VARIABLES := ALGORITHM COUNT ENCODING FIRMWARE FROM LEVELS MAZES MELODY OUT PORT SEED TUNE
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)
option = $(if $(value $(1)),--$(2)="$$$(1)")
# LANGUAGE is also a setting of the system, so it counts only when it is typed after `make`.
language = $(if $(filter command,$(origin LANGUAGE)),$(call option,LANGUAGE,language))
own = $(call option,LEVELS,levels) $(call option,MELODY,melody) $(call option,TUNE,tune) $(call option,ENCODING,encoding)
install = $(call option,FIRMWARE,firmware) $(own) $(call option,MAZES,mazes) $(language)

.PHONY: build flash image play mazes test lint screens texts monkey bench clean

build: .venv/installed
	@$(RUN) build $(own)

flash: .venv/installed
	@$(RUN) flash $(call option,PORT,port) $(install)

image: .venv/installed
	@$(RUN) image $(call option,OUT,out) $(install)

play: .venv/installed
	@$(RUN) play $(call option,PORT,port) $(own)

mazes: .venv/installed
	@$(RUN) mazes $(call option,SEED,seed) $(call option,COUNT,count) \
		$(call option,ALGORITHM,algorithm) $(call option,FROM,from) $(call option,ENCODING,encoding)

test: .venv/installed-test
	@$(BIN)/pytest -n auto --dist worksteal

screens: .venv/installed-test
	@$(BIN)/pytest -n auto -k screen --record-screens

texts: .venv/installed
	@$(BIN)/python -m marblestick.text.catalogue $(NEW)

monkey: .venv/installed-test
	@$(BIN)/pytest -s tests/game/test_monkey.py tests/calm/test_calm.py --monkey-minutes 60 --timeout 3600

bench: .venv/installed-test
	@$(BIN)/python -m bench $(SUITES) $(OPTIONS)

lint: .venv/installed-lint
	@.ci/lint

clean:
	rm -rf build dist .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@"$(PYTHON)" $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Marblestick needs Python 3.11 or newer: get it from https://www.python.org/downloads/"; exit 1; }
	@"$(PYTHON)" -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing the tools into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# Developers get the versions that the checks last passed with. Pillow's decides the recorded screens.
.venv/installed-%: .venv/installed .ci/constraints.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt --editable ".[$*]"
	@touch $@
