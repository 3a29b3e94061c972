# Other programs read what we export: pm4py, pandas, Graphviz, Mermaid and Chromium.

FORMATS := $(CURDIR)/$(LAB)/formats

.PHONY: formats formats-install formats-lint

formats: export FITS := $(FORMATS)/fits
formats: formats-lint build ## Open the exports in other programs (needs Python 3.11, Node.js, Graphviz and Chromium)
	rm -rf "$$FITS"
	bin/scriptmodel fit --example coffee --out "$$FITS/coffee" >/dev/null
	bin/scriptmodel fit tools/formats/awkward.csv --seed-column seed --out "$$FITS/awkward" >/dev/null
	node --test tools/formats/browser.test.mjs
	"$(FORMATS)/python/bin/python" -m unittest discover tools/formats

formats-lint: formats-install tools/js/node_modules/.installed
	cd tools/formats && PATH="$(FORMATS)/python/bin:$$PATH" && \
		ruff check --no-cache && ruff format --no-cache --check && mypy --cache-dir "$(FORMATS)/mypy" .
	tools/js/node_modules/.bin/eslint --config tools/js/eslint.config.mjs tools/formats/*.mjs
	tools/js/node_modules/.bin/tsc --project tools/formats

formats-install: $(LAB)/formats/.python tools/formats/node_modules/.installed

# Compiling every module would take longer than all the rest.
$(LAB)/formats/.python: tools/formats/requirements.txt
	python3 -m venv --clear $(@D)/python
	$(@D)/python/bin/pip install --quiet --disable-pip-version-check --no-deps --no-compile -r $<
	touch $@

tools/formats/node_modules/.installed: tools/formats/package.json tools/formats/package-lock.json
	npm ci --prefix tools/formats --silent --ignore-scripts --no-audit
	touch $@
