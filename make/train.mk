# Every fitted weight that is shipped: the built-in encoder's, the regressions', the label-free score's and the baselines'.

.PHONY: train train-weights train-score train-baselines

train: train-encoder ## Refit every shipped weight from the labelled tasks in TASKS
	$(MAKE) train-weights
	$(MAKE) train-score
	$(if $(wildcard $(TASKS)/descript),$(MAKE) train-baselines,@echo "TASKS has no folder descript, so the baselines keep their settings")

# The terms of the suite `calls` allow scoring on it, and no more.
train-weights: ## Refit the regressions alone, with the encoders in FOLDS, and score them on tasks left out
	go run ./scriptmodel/internal/train -tasks "$(TASKS)/bench" -nouns "$(TASKS)/participants" -more "$(TASKS)/more" -folds "$(FOLDS)" -score-only calls

train-score: ## Refit the sweeps' label-free score alone, and try it on tasks left out
	SCRIPTMODEL_DATA="$(abspath $(TASKS))" go test ./scriptmodel/sweep -run Refit -v -timeout 0 -refit

train-baselines: ## Tune the baselines alone, on the copy of DeScript in TASKS
	SCRIPTMODEL_DATA="$(abspath $(TASKS))" go test ./scriptmodel/baselines -run Tuning -v -timeout 0 -tune
