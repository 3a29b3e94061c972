# Release builds, and the tests and timings that leave the checkout.

DIST ?= dist
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
# A pattern of go test's, such as Jobs/label, Jobs//x1$$ or Peers.
SPEED ?= .
RUNS ?= 1

.PHONY: dist cross install-test release-test slurm-test speed

dist: ## Build the command for Linux, macOS and Windows into dist/
	for platform in $(PLATFORMS); do \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} \
			go build -trimpath -buildvcs=auto -ldflags='-s -w' -o "$(DIST)/$$platform/" ./cmd/scriptmodel && \
		tools/licenses >"$(DIST)/$$platform/THIRD-PARTY-LICENSES" && \
		cp LICENSE NOTICE "$(DIST)/$$platform/" || exit 1; \
	done

# Unoptimized code has the same errors, and compiles in half the time.
cross: ## Compile, link and vet everything for macOS and Windows
	for platform in darwin-arm64 windows-amd64; do \
		export CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} && \
		go build -gcflags='all=-N -l -dwarf=false' -o /dev/null ./cmd/scriptmodel && \
		go vet -gcflags='all=-N -l -dwarf=false' ./... || exit 1; \
	done

install-test: ## Check that go install and make dist give a command that runs anywhere
	go test -count=1 -timeout=30m -run='^TestInstall' ./cmd/scriptmodel -install -cross='$(CROSS)'

release-test: ## The same, with every platform's build (a minute each from a cold cache)
	$(MAKE) install-test CROSS='$(PLATFORMS)'

slurm-test: ## Run a sweep on a private Slurm cluster on loopback (needs root and Slurm)
	go test -count=1 ./slurm -slurm

speed: ## Time every command and call at three sizes (SCRIPTMODEL_PEER and SCRIPTMODEL_LOG_PEER add peers)
	go test -timeout=60m -run='^$$' -bench='$(SPEED)' -benchtime=$(RUNS)x ./cmd/scriptmodel
