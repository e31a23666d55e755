# Everything installs into the checkout: .venv for Python, .tools for the rest.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
BIN := .venv/bin
WEB := clients/web
SOURCES := pyproject.toml uv.lock $(wildcard protos/ginrummy/v1/*.proto services/*/*/*.proto)
# The workers fill the cores, so threads of BLAS would only wait for each other.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 3 --dist worksteal
COMPILE := $(BIN)/python -m compileall -q -x node_modules app clients services libs protos
RELEASED_COMMIT := 22df1f1746b360b433e4aadaad2c93e2860607e3
RELEASE := .tools/release/bin/ginrummy
export PATH := $(PATH):$(CURDIR)/.tools/conda/bin

.PHONY: help play web page up down test test-outside test-browser test-all outside-tools browser-tools faults lint bench bench-club bench-archive bench-parts bench-tournament reference release-api format dev redis s3

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F ':.*## ' '{printf "%-14s %s\n", $$1, $$2}'

play: .venv/.installed ## Play a match; pass flags as ARGS="--bot hard"
	@$(BIN)/ginrummy play $(ARGS)
	@[ ! -t 1 ] || command -v ginrummy >/dev/null || echo "Here, type $(BIN)/ginrummy for ginrummy."

web: .venv/.installed ## Play in a browser
	@$(BIN)/ginrummy web $(ARGS)

up: .venv/.installed ## Start Redis and each part of a server, in the background
	@scripts/get-redis.sh
	@scripts/local-stack.sh up

down: ## Stop what `make up` started; the games stay in .run
	@scripts/local-stack.sh down

test: dev redis s3 ## Run the tests, on real Redis, real gRPC and a real S3 server
	$(PYTEST) $(ARGS)

test-outside: dev redis outside-tools ## Test what needs the last release, Node, grpcurl or a clean install
	$(PYTEST) -m 'outside and not long' $(ARGS)

test-browser: redis page browser-tools ## Build the page, and test it in Chromium
	$(PYTEST) -m 'browser and not long' $(ARGS)

test-all: dev redis s3 page browser-tools outside-tools ## Run those three, and the long tests; about 15 minutes
	$(PYTEST) -m 'not training' $(ARGS)

outside-tools: $(RELEASE)
	@scripts/get-tools.sh

browser-tools:
	@scripts/get-browser.sh

faults: dev redis s3 ## Play a tournament and 1,450 matches through faults, and check every guarantee
	$(BIN)/python -m tests.faults.run $(ARGS)

lint: dev $(WEB)/generated ## Check style, types, imports, the API and the built page
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against protos/released.binpb
	$(BIN)/python scripts/write_reference.py --check
	cd $(WEB) && npx biome ci --error-on-warnings && npx tsc && node build.js $(CURDIR)/.tools/page
	diff -rq .tools/page $(WEB)/ginrummy_web/built  # If they differ, run `make page`.

page: $(WEB)/generated ## Build the browser client, which needs Node
	cd $(WEB) && node build.js

$(WEB)/generated: $(SOURCES) $(WEB)/node_modules | dev
	cd $(WEB) && $(CURDIR)/$(BIN)/buf generate
	@touch $@

bench: dev $(RELEASE) benchmarks/boardgame/node_modules ## Measure the engine beside its peers; ARGS names parts
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.engine $(ARGS)

bench-club: dev ## Measure pairing, and pages in a small and a large club
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.matchmaker $(ARGS)

bench-archive: dev s3 ## Archive 10,000 finished matches, and measure what each costs; about 20 minutes
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.archive $(ARGS)

bench-parts: dev ## Measure what a match costs the matchmaker, the house bots and the coach
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.parts

bench-tournament: dev ## Measure pairing and seating 1,000 players, beside other games
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.tournament

%/node_modules: %/package-lock.json
	@scripts/get-node.sh
	cd $* && npm ci --silent --no-audit --no-fund
	@touch $@

reference: dev ## Write docs/reference.md from the protos
	$(BIN)/python scripts/write_reference.py

release-api: dev ## Record the API, the public names and the flags, to hold later changes to
	$(BIN)/buf build --exclude-source-info -o protos/released.binpb
	$(BIN)/python -m tests.promises.test_surface > tests/data/surface.txt

format: dev $(WEB)/node_modules ## Format the code
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	cd $(WEB) && npx biome check --write

dev: .venv/.developing

redis:
	@scripts/get-redis.sh --or-docker

s3:
	@scripts/get-seaweedfs.sh

.venv/.installed: $(SOURCES) | $(UV)
	$(UV) sync --quiet --frozen --inexact --no-dev --compile-bytecode --python $(PYTHON)
	@$(COMPILE)
	@touch $@

.venv/.developing: $(SOURCES) | $(UV)
	$(UV) sync --quiet --frozen --inexact --compile-bytecode --python $(PYTHON)
	@$(COMPILE)
	@touch $@

# The last release, from this repository's history and with its own locked dependencies.
$(RELEASE): | $(UV)
	git cat-file -e $(RELEASED_COMMIT) || git fetch --quiet --depth 1 origin $(RELEASED_COMMIT)
	rm -rf .tools/release-source && mkdir -p .tools/release-source
	git archive $(RELEASED_COMMIT) | tar -x -C .tools/release-source
	UV_PROJECT_ENVIRONMENT=$(CURDIR)/.tools/release $(UV) sync --quiet --frozen --no-dev \
		--no-editable --compile-bytecode --python $(PYTHON) --project .tools/release-source
	rm -rf .tools/release-source

# Debian's Python may lack either venv or pip, so try both.
.tools/uv/bin/uv:
	($(PYTHON) -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv) \
		|| (rm -rf .tools/uv && $(PYTHON) -m pip install --quiet --target .tools/uv uv)

.PHONY: test-openspiel

test-openspiel: dev ## Compare 100,000 hands with OpenSpiel; about half an hour
	$(BIN)/python -m tests.libs.rules.openspiel 100000

.PHONY: bench-ratings

bench-ratings: .venv/.installed ## Simulate a club, and compare its ratings with the truth
	$(BIN)/python -m benchmarks.ratings

.PHONY: train test-training bench-bots bench-environment bench-review bench-coach puzzles

# Without the padding, glibc hands each large array back, and page faults cost a fifth of the time.
train: .venv/.training ## Train the hard bot from nothing; about three hours on one core
	MALLOC_TOP_PAD_=268435456 $(BIN)/python -m ginrummy_training $(ARGS)

bench-bots: .venv/.installed ## Measure the bots' strength; also ARGS=release, knocks, speed, options or ideas
	$(BIN)/python benchmarks/bots.py $(ARGS)

bench-environment: .venv/.rlcard ## Compare the PettingZoo environment's speed with RLCard's
	$(BIN)/python -m benchmarks.environment

bench-review: .venv/.installed ## Measure how right and how quick the review is
	$(BIN)/python benchmarks/review.py $(ARGS)

bench-coach: dev ## Measure hints and moves while 20 reviews are queued
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.coach

puzzles: .venv/.installed ## Find a new set of the coach's puzzles, from a seed; about 35 minutes on two cores
	$(BIN)/python scripts/mine_puzzles.py $(ARGS)

test-training: dev .venv/.training ## Test the code that trains it, which takes a minute to compile
	$(PYTEST) -m training $(ARGS)

.venv/.rlcard: $(SOURCES) | $(UV)
	$(UV) sync --quiet --frozen --inexact --group rlcard --python $(PYTHON)
	@touch $@

.venv/.training: $(SOURCES) | $(UV)
	$(UV) sync --quiet --frozen --inexact --group train --python $(PYTHON)
	@touch $@

.PHONY: pictures bench-startup bench-web

pictures: dev browser-tools ## Draw the manual's pictures from the real clients
	$(BIN)/python scripts/terminal_picture.py
	$(BIN)/python -m scripts.browser_picture

bench-web: dev browser-tools ## Measure the page's first load, and a move's way through the gateway
	@scripts/get-redis.sh
	$(BIN)/python -m benchmarks.web

bench-startup: .venv/.installed ## Time --help, and a solo game's first hand
	$(BIN)/python -m benchmarks.startup
