# The sentence encoder, and the Python libraries that it is measured against.

ENCODER_TEST := go test -count=1 ./scriptmodel/encoder

.PHONY: encoder encoder-test encoder-lint encoder-kernels encoder-benchmark encoder-reference

encoder: build ## Download all-MiniLM-L6-v2 into the user's cache (91 MB, once)
	bin/scriptmodel download encoder

encoder-test: encoder ## Compare the encoder with sentence-transformers' stored output
	$(ENCODER_TEST) ./cmd/scriptmodel -run=MiniLM

encoder-lint: spacy ## Lint and type-check tools/encoder
	cd tools/encoder && PATH="$(CURDIR)/$(LAB)/spacy/bin:$$PATH" && \
		ruff check --no-cache && ruff format --no-cache --check && mypy --cache-dir "$(CURDIR)/$(LAB)/mypy" .

encoder-kernels: ## Test the encoder in plain Go, and on arm64 (needs qemu-user)
	$(ENCODER_TEST) -run=TinyModels -tags=purego
	GOARCH=arm64 go test -exec=qemu-aarch64 -run='Mul|TinyModels|Checksum' ./scriptmodel/encoder/...

encoder-benchmark: encoder $(LAB)/onnx/.installed ## Time the encoder against onnxruntime
	$(ENCODER_TEST) -run='^$$' -bench=Encode -benchtime=3x -python="$(CURDIR)/$(LAB)/onnx/bin/python"

encoder-reference: encoder $(LAB)/torch/.installed ## Renew the stored output of sentence-transformers
	$(ENCODER_TEST) -run=SentenceTransformers -python="$(CURDIR)/$(LAB)/torch/bin/python"

$(LAB)/onnx/.installed: PACKAGES := onnxruntime tokenizers==0.22.2
$(LAB)/torch/.installed: PACKAGES := sentence-transformers==5.3.0 transformers==4.57.6
$(LAB)/onnx/.installed $(LAB)/torch/.installed:
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check $(PACKAGES)
	touch $@
