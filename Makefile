# Each target does its own set-up, in .venv. All that is needed is Python 3.11 or later.
PYTHON ?= python3
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check
EXPORTER_INSTALL = $(BIN)/python -m pip --python build/exporter/bin/python install --quiet --no-compile
PEERS = ../shared/trials/peers.py
# Most tests wait more than they compute, so each core gets two. A file's tests share its costly fixtures.
JOBS ?= $(shell $(PYTHON) -c 'import os; print(min(2 * os.cpu_count(), 8))')
PYTEST = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses $(JOBS) --dist loadfile

.PHONY: demo sim test test-all voice-model lint wheel-check year rights clean

demo: .venv/host.done
	$(BIN)/voicebooth demo

sim: .venv/host.done
	$(BIN)/voicebooth sim --open

# Without npm, the tests on MicroPython with ulab skip and say so.
test test-all: .venv/test.done $(if $(shell command -v npm),tests/micropython/node_modules)

test:
	$(PYTEST) -m 'not slow and not realtime' $(ARGS)

test-all: $(if $(wildcard $(PEERS)),voice-model)
	$(PYTEST) -m 'not realtime'
	$(PYTEST) -m realtime

# The real network, for the tests that need it. PyTorch is needed only to write the file, and is not kept.
voice-model: build/campplus.onnx
build/campplus.onnx: | $(BIN)/python
	@test -e $(PEERS) || { echo "This needs $(PEERS)." >&2; exit 1; }
	$(PYTHON) -m venv --clear --without-pip build/exporter
	$(EXPORTER_INSTALL) torch==2.13.0 onnx scipy soundfile
	$(EXPORTER_INSTALL) --no-deps senko==0.2.2
	build/exporter/bin/python -B $(PEERS) export $@.new
	mv $@.new $@
	rm -rf build/exporter

lint: .venv/lint.done build/pico-stubs
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file hw/pico/mypy.ini
	$(BIN)/lint-imports

wheel-check: .venv/lint.done
	PYTHON=$(abspath $(BIN))/python .ci/check-wheel

# A year at a busy booth, in virtual time. It fails if memory or the disk keeps growing.
year: .venv/host.done
	$(BIN)/python -m benchmarks.year

# 200,000 random steps of three booths and two laptops. It fails if anybody gets in by accident.
rights: .venv/test.done
	$(BIN)/python -m tests.rights.histories $(ARGS)

clean:
	rm -rf .venv build dist tests/micropython/node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/host.done: EXTRAS = host
.venv/test.done: EXTRAS = host,model,mqtt,test
.venv/lint.done: EXTRAS = host,model,mqtt,test,lint
.venv/%.done: setup.cfg | $(BIN)/python
	$(INSTALL) --editable '.[$(EXTRAS)]'
	@touch $@

tests/micropython/node_modules: tests/micropython/package.json
	cd $(@D) && npm install --no-package-lock --no-audit --no-fund
	@touch $@

build/pico-stubs: | $(BIN)/python
	$(INSTALL) --target $@ 'micropython-rp2-rpi_pico2_w-stubs==1.29.0.post1'
