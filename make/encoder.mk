# Training the built-in encoder; the optional one, and the Python libraries that it is measured against.

ENCODER_TEST := go test -count=1 ./scriptmodel/encoder
KERNEL_TESTS := -run='Mul|Byte|TinyModels|Checksum|TrainedModel' ./scriptmodel/encoder ./scriptmodel/internal/bert/... ./scriptmodel/internal/lanes ./scriptmodel/internal/meaning
TRAINER := $(LAB)/trainer
TRAINER_PACKAGES := python=3.12 pytorch-cpu=2.13 tokenizers=0.23 safetensors huggingface_hub numpy ruff=0.16 mypy
TASKS ?= $(SCRIPTMODEL_DATA)
FOLDS ?= $(LAB)/folds

.PHONY: train-encoder encoder encoder-test encoder-lint encoder-kernels encoder-benchmark encoder-reference

train-encoder: build $(TRAINER)/.installed ## Train the built-in encoder on the data in TASKS, and its folds into FOLDS (15 minutes)
	$(if $(TASKS),,$(error TASKS must name a folder of labelled tasks: see docs/vectors.md))
	$(TRAINER)/bin/python tools/encoder/train.py --tasks "$(TASKS)" --folds "$(FOLDS)" \
		--command bin/scriptmodel --package scriptmodel/internal/meaning

encoder: build ## Download all-MiniLM-L6-v2 into the user's cache (91 MB, once)
	bin/scriptmodel download encoder

encoder-test: encoder ## Compare the encoder with sentence-transformers' stored output
	$(ENCODER_TEST) ./cmd/scriptmodel -run=MiniLM

encoder-lint: $(TRAINER)/.installed ## Lint and type-check tools/encoder, and train for a few batches
	cd tools/encoder && PATH="$(abspath $(TRAINER))/bin:$$PATH" && \
		ruff check --no-cache && ruff format --no-cache --check && \
		mypy --cache-dir "$(abspath $(TRAINER))/mypy" . && python -m unittest

encoder-kernels: ## Test the encoder in plain Go, and on arm64 (needs qemu-user)
	go test -tags=purego $(KERNEL_TESTS)
	GOARCH=arm64 go test -exec=qemu-aarch64 $(KERNEL_TESTS)

encoder-benchmark: encoder $(LAB)/onnx/.installed ## Time the encoder against onnxruntime
	$(ENCODER_TEST) -run='^$$' -bench=Encode -benchtime=3x -python="$(CURDIR)/$(LAB)/onnx/bin/python"

encoder-reference: encoder $(LAB)/torch/.installed ## Renew the stored output of sentence-transformers
	$(ENCODER_TEST) -run=SentenceTransformers -python="$(CURDIR)/$(LAB)/torch/bin/python"

$(TRAINER)/.installed:
	rm -rf $(@D)
	tools/conda-create "$(abspath $(@D))" $(TRAINER_PACKAGES)
	touch $@

$(LAB)/onnx/.installed: PACKAGES := onnxruntime tokenizers==0.22.2
$(LAB)/torch/.installed: PACKAGES := sentence-transformers==5.3.0 transformers==4.57.6
$(LAB)/onnx/.installed $(LAB)/torch/.installed:
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check $(PACKAGES)
	touch $@
