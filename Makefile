# A thin layer over the hairpin command. Each target sets up .venv by itself.
# ARGS goes to hairpin or pytest: make ARGS="--demo", make test ARGS="-k track"

PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
RUN := $(PYTHON) scripts/in_venv.py

.PHONY: disc play test test-long record lint bench wheel clean
.NOTPARALLEL:

disc:
	@$(RUN) base -m hairpin build $(ARGS)

play:
	@$(RUN) base -m hairpin build
	@$(RUN) base -m hairpin run $(ARGS)

test:
	@$(RUN) test -m pytest -n auto --dist worksteal $(ARGS)

test-long:
	@$(RUN) test -m pytest -n auto --dist worksteal -m long $(ARGS)

# Digests of what a real beebasm makes of the seeded programs and of ours: make record BEEBASM=PATH
record:
	@HAIRPIN_RECORD=1 $(RUN) test -m pytest tests/beeb/assembler/test_recorded.py tests/build/test_makefile.py

lint:
	@$(RUN) test -m ruff check .
	@$(RUN) test -m ruff format --check .
	@$(RUN) test -m mypy
	@$(RUN) test -c "from importlinter.cli import lint_imports_command as run; run()" --no-cache
	npx --yes @biomejs/biome@2.6.9 ci --error-on-warnings

bench:
	@$(RUN) test -m hairpin bench $(ARGS)

wheel:
	@$(RUN) base -m pip wheel --no-deps --wheel-dir dist .

# Only what Hairpin can prove that it wrote. Discs stay: they may hold best laps.
clean:
	@$(RUN) base -m hairpin clean
