# Other programs read what we export: pm4py, Graphviz, Mermaid and Chromium.

FORMATS := $(CURDIR)/$(LAB)/formats

.PHONY: formats formats-install

formats: export FITS := $(FORMATS)/fits
formats: export NODE_PATH := $(FORMATS)/node_modules
formats: formats-install build ## Open the exports in other programs (needs Python 3.11, Node.js, Graphviz and Chromium)
	rm -rf "$$FITS"
	bin/scriptmodel fit --example coffee --out "$$FITS/coffee" >/dev/null
	bin/scriptmodel fit tools/formats/awkward.csv --seed-column seed --out "$$FITS/awkward" >/dev/null
	node --test tools/formats/browser.test.cjs
	"$(FORMATS)/python/bin/ruff" check --no-cache tools/formats
	"$(FORMATS)/python/bin/python" -B -m unittest discover tools/formats

formats-install: $(LAB)/formats/.python $(LAB)/formats/.node

# Compiling every module would take longer than all the rest.
$(LAB)/formats/.python: tools/formats/requirements.txt
	python3 -m venv --clear $(@D)/python
	$(@D)/python/bin/pip install --quiet --disable-pip-version-check --no-deps --no-compile -r $<
	touch $@

$(LAB)/formats/.node: tools/formats/package.json tools/formats/package-lock.json
	mkdir -p $(@D) && cp $^ $(@D)
	npm ci --prefix $(@D) --silent --ignore-scripts --no-audit
	touch $@
