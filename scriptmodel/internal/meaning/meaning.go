// Package meaning holds the built-in encoder, which gives nearby vectors to English
// steps that describe the same event. It is two layers of all-MiniLM-L6-v2, made
// smaller and trained for this job by tools/encoder.
//
// Vectors are meant to be centred on their corpus, and compared by their cosines. Those
// of different trainings cannot be compared.
package meaning

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert/wordpiece"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

//go:embed weights.bin
var builtinWeights []byte

var builtin Encoder

// An Encoder is a file of weights, which it reads when a text first needs them. It
// is safe for concurrent use.
type Encoder struct {
	file []byte // The built-in encoder has builtinWeights instead.

	once      sync.Once
	err       error
	model     *bert.Model
	config    bert.Config
	tokenizer *wordpiece.Tokenizer
}

// Builtin returns the encoder that was trained on all tasks.
func Builtin() *Encoder { return &builtin }

// Open reads another file that tools/encoder wrote, such as that of a fold.
func Open(path string) (*Encoder, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	e := &Encoder{file: file}
	if e.once.Do(e.load); e.err != nil {
		return nil, fmt.Errorf("%s is no encoder's weights: %w", path, e.err)
	}
	return e, nil
}

func (e *Encoder) weights() []byte {
	if e == &builtin {
		return builtinWeights
	}
	return e.file
}

// Checksum tells one training's weights from another's. It takes about a millisecond.
func (e *Encoder) Checksum() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(e.weights())) }

func (e *Encoder) load() {
	var vocabulary string
	if e.model, e.config, vocabulary, e.err = bert.LoadCompact(e.weights()); e.err != nil {
		return
	}
	if pieces := strings.Count(vocabulary, "\n") + 1; pieces != e.config.Vocabulary {
		e.err = fmt.Errorf("it lists %d pieces of words, and has vectors for %d", pieces, e.config.Vocabulary)
	} else if e.tokenizer, e.err = wordpiece.New(vocabulary); e.err == nil {
		e.tokenizer.Lowercase, e.tokenizer.StripAccents, e.tokenizer.SplitChinese = true, true, true
	}
}

// Encode returns a vector of length 1 for each text, from about its first 40 words.
// A vector depends neither on the other texts nor on the number of workers, for
// which 0 means all cores. Equal texts are encoded once, and get a copy each.
func (e *Encoder) Encode(texts []string, workers int) [][]float32 {
	if e.once.Do(e.load); e.err != nil {
		panic("meaning: the program was built with damaged weights: " + e.err.Error())
	}
	copies := numeric.Groups(texts)
	inputs := make([][]int32, len(copies))
	for i, indices := range copies {
		inputs[i] = e.tokens(texts[indices[0]])
	}
	vectors := make([][]float32, len(texts))
	// Nothing here can fail, since the weights are in memory and have been checked.
	_ = e.model.Run(context.Background(), bytes.NewReader(e.weights()), inputs, workers, func(i int, output *lanes.Matrix) error {
		vector := output.Mean(0, len(inputs[i]))
		lanes.Normalize(vector)
		for _, index := range copies[i] {
			vectors[index] = slices.Clone(vector)
		}
		return nil
	})
	return vectors
}

// tokens returns as many of a text's tokens as fit. The model was trained without
// BERT's [CLS] and [SEP], which would be a third of a short step's work.
func (e *Encoder) tokens(text string) []int32 {
	var ids []int32
	for token := range e.tokenizer.Tokens(text) {
		if ids = append(ids, token.ID); len(ids) == e.config.Positions {
			break
		}
	}
	if ids == nil {
		return []int32{e.tokenizer.Unknown}
	}
	return ids
}
