# `make help` lists the targets. Whatever they install goes under .lab/.

LAB := .lab
KERNEL := $(LAB)/data/kernels/gonb/kernel.json
JUPYTER := $(LAB)/jupyter/.installed
LINTERS := $(LAB)/linters/.installed

LINTER_PACKAGES := golangci-lint=2.12.2 shellcheck

# Its cache is keyed by content but holds absolute paths, so a shared one would report the files of another checkout.
GOLANGCI := GOLANGCI_LINT_CACHE="$(CURDIR)/$(LAB)/linters/cache" "$(CURDIR)/$(LAB)/linters/bin/golangci-lint" run

# tools/jupyter compiles cells with these flags, so what is built with them serves the cells too.
CELL_FLAGS = $$(cat tools/cell-flags)

NOTEBOOKS ?= $(sort $(wildcard notebooks/*.ipynb))

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help build test race lint lab lab-tools lab-install cell-cache notebooks notebook-outputs clean

help: ## List the targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / {printf "  make %-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

lab: lab-install ## Install what is missing, and open the tour in JupyterLab
	tools/jupyter lab $(LAB_FLAGS)

# `make lint` vets.
test: ## Run the tests
	go test -vet=off ./...

build: ## Build the command into bin/
	tools/patiently "Building the command" go build $(CELL_FLAGS) -o bin/ ./cmd/scriptmodel

# The other packages start no goroutine and guard nothing; these run their code side by side.
CONCURRENT = $(sort $(dir $(shell git grep -lE '^\s*go \w|"sync|/errgroup"|/internal/job"' -- '*.go' ':!tools')))

race: ## Run the quick tests of concurrent packages under the race detector
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -short -vet=off $(addprefix ./,$(CONCURRENT))

lint: $(LINTERS) ## Check the Go code and the shell scripts (needs micromamba)
	go vet ./... && $(GOLANGCI) ./...
	cd tools/browsertest && go vet ./... && $(GOLANGCI) ./...
	git grep -lE '^#!.*(ba)?sh$$' -- ':!*.md' ':!*.go' | xargs $(LAB)/linters/bin/shellcheck

lab-tools: $(JUPYTER) $(KERNEL)

lab-install: lab-tools build cell-cache ## Install JupyterLab and GoNB, and build

# Compiling the library, with the flags of cells, spares the first cell a cold build.
cell-cache:
	tools/patiently "Building the library" go build $(CELL_FLAGS) ./scriptmodel/... ./datasets/...

notebooks: lab-install ## Execute every notebook headless, changing none
	tools/run-notebooks $(LAB)/executed $(NOTEBOOKS)

notebook-outputs: lab-install encoder ## Store fresh outputs in the notebooks (or in NOTEBOOKS=FILE)
	tools/run-notebooks notebooks $(NOTEBOOKS)

clean: ## Remove all that was installed or built
	rm -rf $(LAB) bin dist tools/*/node_modules

$(JUPYTER):
	rm -rf $(@D)
	tools/install-jupyter "$(CURDIR)/$(@D)"
	touch $@

$(LINTERS):
	tools/conda-create "$(CURDIR)/$(@D)" $(LINTER_PACKAGES)
	touch $@

$(LAB)/bin/gonb: tools/go.mod tools/go.sum
	GOBIN="$(CURDIR)/$(@D)" GOWORK=off tools/patiently "Building the Go kernel and its tools" go -C tools install tool
	touch $@

# -go_work lets every notebook import this checkout's packages.
$(KERNEL): $(LAB)/bin/gonb
	PATH="$(CURDIR)/$(LAB)/bin:$$PATH" JUPYTER_DATA_DIR="$(CURDIR)/$(LAB)/data" \
		$< --install -go_work="$(CURDIR)" \
		-logtostderr=false -stderrthreshold=FATAL -log_file="$(CURDIR)/$(LAB)/gonb.log"

include $(wildcard make/*.mk)
