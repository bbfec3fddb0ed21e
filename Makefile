PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint ops/constraints.txt

.PHONY: run test test-slow test-browser test-clients test-ops test-image test-trainers soak release lint lint-js bench bench-bots bench-gym bench-ppo bench-verdicts pins clean

run: $(VENV)/.run  ## Serve the API. Settings go in ARGS or in WORDBOARD_* variables.
	exec $(BIN)/wordboard serve $(ARGS)

test: lint  ## Lint, check types and imports, and run the tests.
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow" $(ARGS)

test-slow: $(VENV)/.dev  ## The tests that install, start many processes or play whole games. Needs Node, a JDK, cc and Hunspell's tools.
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m slow $(ARGS)

test-browser: $(VENV)/.outside tests/browser/node_modules  ## Play in the playground, and lint-js. Needs three browsers (docs/architecture.md), nginx and npm.
	$(BIN)/pytest tests/browser $(ARGS)

test-clients: $(VENV)/.outside tests/clients/node_modules  ## Generate clients; look for breaking changes. Needs npm, Java and Go.
	$(BIN)/pytest -rs tests/clients $(ARGS)

test-ops: $(VENV)/.outside  ## Check ops/, and cause faults behind nginx. Needs nginx, Prometheus, wrk, bubblewrap, a JDK and rustc.
	$(BIN)/pytest tests/ops $(ARGS)

test-image: $(VENV)/.dev  ## Build ops/Dockerfile and run it. Needs root, Podman, runc, catatonit, slirp4netns and debootstrap.
	$(BIN)/pytest tests/image $(ARGS)

test-trainers: $(VENV)/.trainers  ## Train with Stable-Baselines3 and sb3-contrib. Installs PyTorch.
	$(BIN)/pytest tests/trainers $(ARGS)

soak: $(VENV)/.dev  ## Long, unseeded property tests, fuzzing and schemathesis; then a million requests.
	HYPOTHESIS_PROFILE=soak $(BIN)/pytest --numprocesses 2 -m "hypothesis or soak" $(ARGS)
	$(BIN)/python -m ops.bench.endurance

release: test-clients  ## Make today's contract the one that later changes are held to.
	cp openapi.yaml ops/released/openapi.yaml

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(VENV)/.outside tests/browser/node_modules  ## Run ESLint and tsc --checkJs. Needs npm.
	$(BIN)/pytest tests/browser/test_javascript.py

bench: $(VENV)/.dev  ## Measure the service. Needs wrk and a quiet machine.
	$(BIN)/python -m ops.bench.service $(ARGS)

bench-bots: $(VENV)/.dev  ## Measure the built-in players. Takes about half an hour.
	$(BIN)/python -m ops.bench.bots $(ARGS)

bench-gym: $(VENV)/.bench  ## Measure the Gymnasium environments, beside OpenSpiel.
	$(BIN)/python -m ops.bench.gym $(ARGS)

bench-ppo: $(VENV)/.trainers  ## Measure what MaskablePPO learns. Takes about ten minutes.
	$(BIN)/python -m ops.bench.ppo $(ARGS)

bench-verdicts: $(VENV)/.dev  ## Simulate how often the standings and `wordboard compare` are wrong.
	$(BIN)/python -m ops.bench.verdicts $(ARGS)

pins: $(VENV)/.outside  ## Write the versions now installed to ops/constraints.txt. Pins by Python version are kept.
	grep -E '^#|python_version' ops/constraints.txt > $(VENV)/pins.txt
	$(BIN)/pip list --format=freeze --exclude wordboard --exclude pip --exclude setuptools \
	    $$(sed -n 's/^\([^#=]*\)==.*/--exclude \1/p' $(VENV)/pins.txt) >> $(VENV)/pins.txt
	mv $(VENV)/pins.txt ops/constraints.txt

clean:
	rm -rf $(VENV) .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache .schemathesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Wordboard needs Python 3.11 or later, and \
	$(PYTHON) is %d.%d. Name another, as in: make run PYTHON=python3.12" % sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(BIN); exit 1; }

$(VENV)/.run: pyproject.toml ops/constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	$(INSTALL) 'gunicorn[fast]' 2> $(VENV)/fast-parser.log || echo "gunicorn will use its slower HTTP parser: \
	the one in C did not install. It needs a compiler and Python's headers; $(VENV)/fast-parser.log has the cause."
	touch $@

$(VENV)/.dev: $(VENV)/.run
	$(INSTALL) --editable '.[dev]'
	touch $@

$(VENV)/.outside: $(VENV)/.dev
	$(INSTALL) --editable '.[dev,outside]'
	touch $@

# PyTorch goes first, so that a build for the CPU can stand in for the one with CUDA.
$(VENV)/.trainers: $(VENV)/.dev
	$(INSTALL) torch==2.13.0
	$(INSTALL) sb3-contrib==2.9.2 array-api-compat
	touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(INSTALL) --editable '.[dev,bench]'
	touch $@

tests/%/node_modules: tests/%/package.json
	npm install --prefix $(@D) --no-package-lock --no-audit --no-fund
	touch $@
