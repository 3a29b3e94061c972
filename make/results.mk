# The figures of docs/results.md that are on DeScript or the treebank.

RESULTS ?= $(LAB)/results

.PHONY: results

# roles-table comes last, since it alone needs spaCy.
results: build ## Re-run the DeScript and treebank figures of docs/results.md into .lab/results
	$(if $(SCRIPTMODEL_DATA),,$(error SCRIPTMODEL_DATA must name the folder that scriptmodel download filled))
	bin/scriptmodel reproduce results --data "$(SCRIPTMODEL_DATA)" --out "$(RESULTS)" $(RESULTS_FLAGS)
	SCRIPTMODEL_DATA="$$(cd "$(SCRIPTMODEL_DATA)" && pwd)" go test -count=1 -v -run 'TwoHundredAnswers|Imperatives' \
		./scriptmodel ./scriptmodel/internal/english >"$(RESULTS)/tests.log"
	SCRIPTMODEL_DATA="$$(cd "$(SCRIPTMODEL_DATA)" && pwd)" go test -count=1 -v -run 'Unseen|ThreeExamples' \
		./scriptmodel/internal/script -seeds 3 >"$(RESULTS)/using.log"
	$(MAKE) roles-table >"$(RESULTS)/roles-table.log"
