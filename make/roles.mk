# spaCy, which turns raw text into input for `scriptmodel roles`.

SPACY := $(LAB)/spacy
SPACY_PACKAGES := spacy=3.8 spacy-model-en_core_web_sm=3.8.0 click ruff=0.16 mypy=2.3

# `scriptmodel download propbank --data DIR` fills DIR/ewt.
EWT = $(wildcard $(SCRIPTMODEL_DATA)/ewt/*train*.conllu $(SCRIPTMODEL_DATA)/ewt/*dev*.conllu)
EWT_PREDICTED := $(LAB)/ewt-predicted.conllu

.PHONY: spacy spacy-test roles-table

spacy: $(SPACY)/.installed ## Install spaCy and its small English model (needs micromamba)

spacy-test: spacy build ## Lint, type-check and test the way from raw text to roles
	cd tools/spacy && PATH="$(CURDIR)/$(SPACY)/bin:$$PATH" && \
		ruff check --no-cache && ruff format --no-cache --check && \
		mypy --cache-dir "$(CURDIR)/$(LAB)/mypy" . && python -m unittest

roles-table: build $(EWT_PREDICTED) ## Score roles on EWT: gold or predicted syntax, by gold or found arguments
	for files in "$(EWT)" $(EWT_PREDICTED); do for find in false true; do \
		echo "=== --find-arguments=$$find $$files" && \
		bin/scriptmodel roles $$files --find-arguments=$$find $(ROLES_FLAGS) --out $(LAB)/roles >/dev/null && \
		cat $(LAB)/roles/role-metrics.csv $(LAB)/roles/margins.csv || exit 1; \
	done; done

$(EWT_PREDICTED): tools/spacy/parse.py $(EWT) $(SPACY)/.installed
	$(if $(EWT),,$(error SCRIPTMODEL_DATA must name a folder that holds ewt/: see docs/roles.md))
	$(SPACY)/bin/python tools/spacy/parse.py --reparse $(EWT) >$@

$(SPACY)/.installed:
	rm -rf $(@D)
	tools/conda-create "$(CURDIR)/$(@D)" $(SPACY_PACKAGES)
	touch $@
