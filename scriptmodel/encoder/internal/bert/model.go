package bert

import (
	"cmp"
	"fmt"
	"io"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder/internal/kernel"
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
	functions *kernel.Functions
}

type layer struct {
	query, key, value, attended, expand, contract linear
	attentionNorm, outputNorm                     norm
}

type linear struct {
	weight kernel.Packed
	bias   []float32
}

type norm struct{ gain, bias []float32 }

// Check reports whether a safetensors file holds every tensor that config
// implies, without reading them. The config must have passed its own Check.
func Check(config Config, file io.ReaderAt, size int64) error {
	_, err := (&loader{checkOnly: true}).load(config, file, size)
	return err
}

// Load reads a model from a safetensors file that has passed Check.
func Load(config Config, file io.ReaderAt, size int64) (*Model, error) {
	return new(loader).load(config, file, size)
}

// A loader keeps the first error, and reads nothing after it.
type loader struct {
	rowReader
	header    header
	checkOnly bool
	scratch   kernel.Matrix
}

func (l *loader) load(c Config, file io.ReaderAt, size int64) (*Model, error) {
	l.file = file
	l.header, l.err = readHeader(file, size)
	m := &Model{
		config:    c,
		words:     l.find("embeddings.word_embeddings.weight", c.Vocabulary, c.Hidden),
		positions: l.find("embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		firstType: l.firstRow("embeddings.token_type_embeddings.weight", c.TokenTypes, c.Hidden),
		norm:      l.norm("embeddings.LayerNorm", c.Hidden),
		functions: kernel.NewFunctions(),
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

func (l *loader) find(name string, shape ...int) tensor {
	t, err := l.header.find(name, shape...)
	l.err = cmp.Or(l.err, err)
	return t
}

func (l *loader) reading() bool { return l.err == nil && !l.checkOnly }

func (l *loader) firstRow(name string, shape ...int) []float32 {
	t := l.find(name, shape...)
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
	t := l.find(name+".weight", outputs, inputs)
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
