# `make demo` and `make test` do all their own set-up on Debian or Ubuntu.

PYTHON ?= python3
TARGET ?= softswitch
BMV2 ?= optional
RUNS ?= 3
FUZZ_SECONDS ?= 300
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup packages promtool demo experiment test lint unit ptf ptf-softswitch ptf-bmv2 fuzz p4 tofino smartnic lab routers cluster cluster-test soak clean
.DEFAULT_GOAL := setup

packages:
	@scripts/install-packages

$(READY): pyproject.toml constraints.txt | packages
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: set PYTHON" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[test]'
	@touch $@

# The first run builds the softswitch and translates the pipeline. Both are cached after that.
setup: $(READY)
	@$(BIN)/python -m lwaftr._switches.prepare

demo: setup
	$(BIN)/lwaftr experiment --quick --target $(TARGET) --out results/demo examples/lwaftr.toml

experiment: setup
	$(BIN)/lwaftr experiment --target $(TARGET) --runs $(RUNS) --out results/experiment examples/lwaftr.toml

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

promtool: $(READY)
	@scripts/install-promtool $(BIN)

unit: setup promtool
	$(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal

ptf: setup
	$(BIN)/python ptf-tests/run.py --target $(TARGET)

ptf-softswitch ptf-bmv2: setup
	$(BIN)/python ptf-tests/run.py --target $(@:ptf-%=%)

HAVE_BMV2 := $(shell command -v simple_switch_grpc)
ifeq ($(filter $(BMV2),optional required),)
$(error BMV2 must be optional or required)
endif
ifeq ($(BMV2)$(HAVE_BMV2),required)
$(error BMv2 is required, but simple_switch_grpc is not on PATH: see docs/targets/bmv2.md)
endif

# The unit tests spread over the cores, and the other parts take turns beside them.
test: export LWAFTR_WERROR = 1
test: $(READY)
	@echo "Each part prints its output when it ends."
	@$(MAKE) --jobs=2 --keep-going --output-sync=target --no-print-directory \
	    unit lint ptf-softswitch $(if $(HAVE_BMV2),ptf-bmv2)
ifeq ($(HAVE_BMV2),)
	@echo "BMv2 is not installed (no simple_switch_grpc on PATH): nothing was tested on it."
	@echo "See docs/targets/bmv2.md. 'make test BMV2=required' fails without it."
endif

# This needs clang and its libFuzzer.
fuzz: $(READY)
	$(BIN)/python slowpath/tests/slowpath_fuzzing.py $(FUZZ_SECONDS) build/fuzz

# These need p4c: see docs/targets/README.md.
p4: $(READY)
	$(BIN)/python p4src/build.py softswitch smartnic
	$(BIN)/python p4src/build_filter_bench.py
	$(BIN)/python traffic/tests/traffic_passthrough.py

tofino: $(READY)
	$(BIN)/python p4src/build.py tofino1 tofino2 tofino2-extras

smartnic: setup
	$(BIN)/python smartnic/swx_replay.py

# A database, three nodes and two routers in network namespaces: see docs/cluster.md.
# Their priority is raised, since BFD takes a node that waits long for a core to be dead.
cluster cluster-test soak: export PYTHONPATH = benchmarks:controller/tests
routers: setup
	@[ "$$(id -u)" = 0 ] || { echo "The cluster needs root, to make its network namespaces." >&2; exit 1; }
	@scripts/install-packages bird2 frr

cluster: routers
	nice -n -15 $(BIN)/python cluster/demo.py

cluster-test: routers
	nice -n -15 $(BIN)/pytest --capture=no --exitfirst cluster

soak: routers
	nice -n -15 $(BIN)/python cluster/soak.py $(SOAK)

# PCI NICs in a QEMU guest: see docs/softswitch.md.
lab: $(READY)
	@[ "$$(id -u)" = 0 ] || { echo "The lab needs root, to make its guest's disk." >&2; exit 1; }
	@scripts/install-packages qemu-system-x86 mmdebstrap debian-archive-keyring e2fsprogs
	@mkdir -p build
	$(BIN)/pytest --verbose --log-file=build/lab.log --log-file-level=INFO lab

clean:
	rm -rf .venv build dist
