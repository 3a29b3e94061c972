package bert

import (
	"fmt"
	"io"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// A Model holds the layers' weights. The embeddings, which are half of a small
// model and mostly unused, stay in the file and are read a row at a time.
type Model struct {
	config           Config
	words, positions tensor
	// firstType is the embedding of token type 0, which a lone text has.
	firstType []float32
	norm      norm
	layers    []layer
	// Only a compact model has these.
	wordScales []float32
	projection *linear
}

type layer struct {
	query, key, value, attended, expand, contract linear
	attentionNorm, outputNorm                     norm
}

// A linear has its weights in float32 or, in a compact model, quantized.
type linear struct {
	weight    lanes.Packed
	bias      []float32
	quantized *lanes.Quantized
	// input balances the inputs before they are rounded.
	input norm
}

type norm struct{ gain, bias []float32 }

// Check reports whether a safetensors file holds every tensor that config
// implies, without reading them. The config must have passed its own Check.
func Check(config Config, file io.ReaderAt, size int64) error {
	l := newLoader(file, size)
	l.checkOnly = true
	_, err := l.load(config)
	return err
}

// Load reads a model from a safetensors file that has passed Check.
func Load(config Config, file io.ReaderAt, size int64) (*Model, error) {
	return newLoader(file, size).load(config)
}

func (l *loader) load(c Config) (*Model, error) {
	m := &Model{
		config:    c,
		positions: l.find(floats, "embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		firstType: l.firstRow("embeddings.token_type_embeddings.weight", c.TokenTypes, c.Hidden),
		norm:      l.norm("embeddings.LayerNorm", c.Hidden),
	}
	const words = "embeddings.word_embeddings"
	if l.compact == nil {
		m.words = l.find(floats, words+".weight", c.Vocabulary, c.Hidden)
	} else {
		m.words, m.wordScales = l.find(unsigned, words+".weight", c.Vocabulary, c.Hidden/2), l.firstRow(words+".scale", c.Vocabulary)
	}
	for i := range c.Layers {
		name := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			query:         l.linear(name+"attention.self.query", c.Hidden, c.Hidden),
			key:           l.linear(name+"attention.self.key", c.Hidden, c.Hidden),
			value:         l.linear(name+"attention.self.value", c.Hidden, c.Hidden),
			attended:      l.linear(name+"attention.output.dense", c.Hidden, c.Hidden),
			attentionNorm: l.norm(name+"attention.output.LayerNorm", c.Hidden),
			expand:        l.linear(name+"intermediate.dense", c.Intermediate, c.Hidden),
			contract:      l.linear(name+"output.dense", c.Hidden, c.Intermediate),
			outputNorm:    l.norm(name+"output.LayerNorm", c.Hidden),
		})
	}
	if l.err != nil {
		return nil, l.err
	}
	return m, nil
}

func (l *loader) reading() bool { return l.err == nil && !l.checkOnly }

func (l *loader) firstRow(name string, shape ...int) []float32 {
	t := l.find(floats, name, shape...)
	if !l.reading() {
		return nil
	}
	row := make([]float32, shape[len(shape)-1])
	l.read(row, t, 0)
	return row
}

func (l *loader) norm(name string, size int) norm {
	return norm{l.firstRow(name+".weight", size), l.firstRow(name+".bias", size)}
}

func (l *loader) linear(name string, outputs, inputs int) linear {
	if l.compact != nil {
		return l.quantized(name, outputs, inputs)
	}
	t := l.find(floats, name+".weight", outputs, inputs)
	result := linear{bias: l.firstRow(name+".bias", outputs)}
	if l.reading() {
		l.scratch.Reset(outputs, inputs)
		for i := range outputs {
			l.read(l.scratch.Row(i), t, i*inputs)
		}
		result.weight.SetTransposed(&l.scratch)
	}
	return result
}
