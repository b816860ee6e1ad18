# docs/development.md describes the targets and the variables that can be set.

BUILD   ?= build
VARIANT ?= release
DEV_DIR ?= .dev
JOBS    ?= $(shell nproc)

# Debian's Python, which has Debian's YAML module; and the environment that tools/setup makes.
SYSTEM_PYTHON ?= /usr/bin/python3
TOOLS         ?= .tools/env

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all asan tsan clean demo dev bench test test-live rehearse-live property storm record-release unit fuzz fuzzing lint lint-console format FORCE

# ---- Flags

LIBRARIES := libmicrohttpd jansson libcurl openssl libpq libpcre2-8 expat avro-c zlib snappy libzstd

# Asked at first use, since tools/setup may have to install pkg-config first.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := \
    $$(patsubst -I%,-isystem %,$$(shell pkg-config --cflags $(LIBRARIES))))$(LIBRARY_CFLAGS)
LIBRARY_LIBS = $(shell pkg-config --libs $(LIBRARIES))

WARNINGS := -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers \
    -Wshadow -Wformat=2 -Wvla -Wundef -Wpointer-arith -Wwrite-strings \
    -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wimplicit-fallthrough

FLAGS_release := -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
FLAGS_asan    := -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
FLAGS_fuzz     = $(FLAGS_asan) -fsanitize=fuzzer-no-link
FLAGS_tsan    := -O1 -fno-omit-frame-pointer -fsanitize=thread

LANGUAGE = -std=c17 -D_GNU_SOURCE -Iinclude -include firn/base/banned.h $(LIBRARY_CFLAGS)
CODEGEN  = -g -pthread -fPIE -fstack-protector-strong -fstack-clash-protection $(FLAGS_$(VARIANT))
COMPILE  = $(CC) $(LANGUAGE) $(WARNINGS) $(CODEGEN) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK     = $(CC) $(CODEGEN) -pie -Wl,-z,relro,-z,now,-z,noexecstack,--as-needed $(LDFLAGS)

# ---- The binary

find = $(sort $(shell find $(wildcard $1) -name '$2'))

SOURCES  := $(call find,src,*.c)
OBJECTS  := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/main.c,$(SOURCES))) $(BUILD)/assets.o
SQL      := $(call find,migrations src,*.sql)
API      := api/openapi.json api/pipeline.schema.json

CONSOLE         ?= $(if $(and $(shell command -v node),$(shell command -v npm)),yes,no)
CONSOLE_SOURCES := $(shell find src/console -type f | sort)
CONSOLE_FILES   := $(if $(filter yes,$(CONSOLE)), \
    $(foreach each,index.html app.js app.css icon.svg,console/$(each) console/$(each).gz))
NPM_PACKAGES    := node_modules/.package-lock.json

all: $(BUILD)/firn

asan tsan:
	@$(MAKE) VARIANT=$@ BUILD=$(BUILD)/$@ all

$(BUILD)/firn: $(BUILD)/src/main.o $(BUILD)/libfirn.a
	@echo "  LINK  $@"
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS)

$(BUILD)/libfirn.a: $(OBJECTS) $(BUILD)/inputs
	@rm -f $@ && $(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c Makefile
	@echo "  CC    $<"
	@mkdir -p $(@D) && $(COMPILE) -c -o $@ $<

$(BUILD)/assets.o: $(BUILD)/assets.c
	@$(COMPILE) -c -o $@ $<

$(BUILD)/assets.c: tools/embed $(SQL) $(addprefix $(BUILD)/,$(API) $(CONSOLE_FILES)) $(BUILD)/inputs
	@echo "  EMBED $@"
	@$(if $(CONSOLE_FILES),,echo "  NOTE  The console was left out: it needs Node.js, npm and CONSOLE=yes.")
	@tools/embed $(SQL) $(foreach each,$(API) $(CONSOLE_FILES),$(each)=$(BUILD)/$(each)) > $@

$(NPM_PACKAGES): package-lock.json
	@echo "  NPM   node_modules"
	@npm ci --ignore-scripts --no-audit --no-fund --loglevel=error > /dev/null || \
	    { echo "The console's packages cannot be installed. make CONSOLE=no leaves it out."; false; }

$(BUILD)/console/app.js $(BUILD)/console/app.css &: $(CONSOLE_SOURCES) $(NPM_PACKAGES) $(BUILD)/inputs
	@echo "  PACK  $(BUILD)/console"
	@node_modules/.bin/esbuild app=src/console/main.tsx --bundle --minify --format=esm \
	    --target=es2022 --log-level=warning --outdir=$(BUILD)/console

$(BUILD)/console/index.html $(BUILD)/console/icon.svg: $(BUILD)/%: src/%
	@install -D -m 644 $< $@

$(BUILD)/%.gz: $(BUILD)/%
	@gzip -9 --no-name < $< > $@

$(BUILD)/%.json: %.yaml tools/yaml_to_json.py
	@mkdir -p $(@D) && $(SYSTEM_PYTHON) tools/yaml_to_json.py < $< > $@

$(BUILD)/api/pipeline.schema.json: $(BUILD)/api/openapi.json tools/definition_schema.py
	@$(SYSTEM_PYTHON) tools/definition_schema.py < $< > $@

# Changes when a file is removed or renamed, which no time stamp would show.
$(BUILD)/inputs: FORCE
	@mkdir -p $(@D) && echo $(SOURCES) $(SQL) $(CONSOLE) $(CONSOLE_SOURCES) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

clean:
	rm -rf $(BUILD)

# ---- Running it

SETUP    := tools/setup build console $(if $(filter .tools/env,$(TOOLS)),python)
PARALLEL  = $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))
PYTHON   := $(TOOLS)/bin/python

# $(call python,binary) starts a command. With exec, a signal sent to make reaches Python.
python = exec env PYTHONPATH=tests AWS_EC2_METADATA_DISABLED=true FIRN_BINARY=$1 $(PYTHON)

demo bench:
	@$(SETUP) postgres examples $(filter bench,$@)
	@$(MAKE) $(PARALLEL) all
	@$(call python,$(BUILD)/firn) -m $@

dev:
	@$(SETUP) postgres examples
	@$(MAKE) $(PARALLEL) all
	@$(call python,$(BUILD)/firn) -m harness.dev "$(DEV_DIR)"

# ---- Tests

UNIT_SOURCES := $(wildcard tests/unit/*.c)
UNIT_TESTS   := $(patsubst %.c,$(BUILD)/%,$(filter tests/unit/test_%,$(UNIT_SOURCES)))
PYTEST       := -m pytest -q -n 3 --dist worksteal

# Unit tests may include private headers.
$(BUILD)/tests/%.o: LANGUAGE += -Isrc

$(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES)): %: %.o $(BUILD)/libfirn.a
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS) -lcmocka

FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
FUZZ_NAMES   := $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZERS      := $(addprefix $(BUILD)/tests/fuzz/,$(FUZZ_NAMES))
FUZZ_MAIN     = $(if $(filter fuzz,$(VARIANT)),,$(BUILD)/tests/fuzz/replay.o)

$(FUZZERS): %: %.o $(FUZZ_MAIN) $(BUILD)/libfirn.a
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS) $(if $(FUZZ_MAIN),,-fsanitize=fuzzer)

unit: $(UNIT_TESTS) $(BUILD)/tests/unit/driver $(FUZZERS)
	@set -e; for each in $(UNIT_TESTS); do $$each; done
	@set -e; for each in $(FUZZ_NAMES); do $(BUILD)/tests/fuzz/$$each tests/fuzz/seeds/$$each/*; done

FUZZ         ?= $(FUZZ_NAMES)
FUZZ_SECONDS ?= 600

fuzz:
	@tools/setup build fuzz
	@$(MAKE) $(PARALLEL) CC=clang VARIANT=fuzz BUILD=$(BUILD)/fuzz fuzzing

fuzzing: $(FUZZ:%=$(BUILD)/tests/fuzz/%.log)

# New inputs gather beside the log, and so does any that ends in a finding.
$(BUILD)/tests/fuzz/%.log: $(BUILD)/tests/fuzz/% FORCE
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$<- $<.corpus \
	    tests/fuzz/seeds/$* 2> $@ || { tail -n 60 $@; false; }
	@echo "  FUZZ  $*: $$(tail -n 1 $@)"

test:
	@$(SETUP) postgres test
	@$(MAKE) $(PARALLEL) all tsan
	@$(MAKE) $(PARALLEL) VARIANT=asan BUILD=$(BUILD)/asan all unit
	$(call python,$(BUILD)/asan/firn) $(PYTEST)
	$(call python,$(BUILD)/tsan/firn) $(PYTEST) -m threaded tests/e2e

SEED      ?= 0
HISTORIES ?= 2000
TARGET    ?= snowflake or iceberg

property:
	@$(SETUP) postgres
	@$(MAKE) $(PARALLEL) all
	@export PROPERTY_SEED=$(SEED) PROPERTY_HISTORIES=$(HISTORIES); \
	    $(call python,$(BUILD)/firn) -m pytest -q -s tests/e2e/property/test_any_order*.py \
	    -k '$(TARGET)'

include deploy/package.mk

FAULTS  ?= 200
MINUTES ?= 20

storm:
	@$(SETUP) postgres
	@$(MAKE) $(PARALLEL) all
	@export STORM_SEED=$(SEED) STORM_FAULTS=$(FAULTS) STORM_MINUTES=$(MINUTES); \
	    $(call python,$(BUILD)/firn) -m pytest -q tests/e2e/faults

record-release:
	@$(SETUP) postgres
	@$(MAKE) $(PARALLEL) all
	@$(call python,$(BUILD)/firn) -m recording

test-live rehearse-live:
	@$(if $(filter test-live,$@),$(SYSTEM_PYTHON) -I tests/harness/live_config.py)
	@$(SETUP) postgres test
	@$(MAKE) $(PARALLEL) all
	@$(call python,$(BUILD)/firn) -m live $(if $(filter rehearse-live,$@),--rehearse) $(LIVE)

# ---- Style

C_FILES   = $(call find,src include tests,*.[ch])
WEB_FILES = src/console tools/api_types.js

lint:
	@$(SETUP) lint
	$(PYTHON) tools/check_includes.py
	@echo clang-format && clang-format --dry-run --Werror $(C_FILES)
	shellcheck tools/setup tools/embed tools/deb deploy/debian/p* .ci/run examples/shell.sh
	$(TOOLS)/bin/ruff check --quiet
	$(TOOLS)/bin/ruff format --check --quiet
	$(PYTHON) -m mypy
	@$(MAKE) lint-console
	@$(MAKE) $(PARALLEL) -s -k $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(UNIT_SOURCES) $(FUZZ_SOURCES))

# The console's types are drawn from the OpenAPI file, so the type checker holds it to the API.
lint-console: $(NPM_PACKAGES) $(BUILD)/api/openapi.json
	node tools/api_types.js < $(BUILD)/api/openapi.json > node_modules/.firn-api.d.ts
	node_modules/.bin/tsc --project src/console
	node_modules/.bin/eslint --config src/console/eslint.config.js --max-warnings 0 $(WEB_FILES)
	node_modules/.bin/prettier --log-level warn --check $(WEB_FILES)

# The object stands for the source and every header that it includes.
$(BUILD)/%.tidy: $(BUILD)/%.o .clang-tidy
	@echo "  TIDY  $*.c"
	@clang-tidy --quiet $*.c -- $(LANGUAGE) -Isrc -fno-caret-diagnostics && touch $@

format:
	@$(SETUP) lint
	@clang-format -i $(C_FILES)
	@$(TOOLS)/bin/ruff check --quiet --select I --fix
	@$(TOOLS)/bin/ruff format --quiet
	@$(MAKE) -s $(NPM_PACKAGES) && node_modules/.bin/prettier --log-level warn --write $(WEB_FILES)

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(UNIT_SOURCES) $(FUZZ_SOURCES))
