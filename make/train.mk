# Every fitted weight that is shipped: the built-in encoder's, and then the event model's.

.PHONY: train train-weights

train: train-encoder ## Refit every shipped weight from the labelled tasks in TASKS
	$(MAKE) train-weights

# The terms of the suite `calls` allow scoring on it, and no more.
train-weights: ## Refit the event model alone, with the encoders in FOLDS, and score it on tasks left out
	go run ./scriptmodel/internal/train -tasks "$(TASKS)/bench" -folds "$(FOLDS)" -score-only calls
