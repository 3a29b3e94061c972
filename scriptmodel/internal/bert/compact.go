package bert

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// LoadCompact reads a model that tools/encoder wrote. It is one safetensors file
// that also holds its config.json and vocab.txt. Its words take 4 bits a number and
// its layers 8, with a scale for each row, and it ends in a linear projection.
func LoadCompact(file []byte) (m *Model, config Config, vocabulary string, err error) {
	l := newLoader(bytes.NewReader(file), int64(len(file)))
	l.compact = file
	config = Defaults()
	settings, vocabulary := l.text("config.json"), string(l.text("vocab.txt"))
	if err := cmp.Or(l.err, json.Unmarshal(settings, &config), config.Check()); err != nil {
		return nil, config, "", err
	}
	if config.Projection < 1 || config.Hidden%2 != 0 {
		return nil, config, "", errors.New("its sizes are not those of a compact model")
	}
	projection := l.linear("projection", config.Projection, config.Hidden)
	if m, err = l.load(config); err == nil {
		m.projection = &projection
	}
	return m, config, vocabulary, err
}

func (l *loader) text(name string) []byte {
	t := l.find(unsigned, name, l.tensors[name].Shape...)
	return l.compact[t.Offsets[0]:t.Offsets[1]]
}

func (l *loader) quantized(name string, outputs, inputs int) linear {
	t, scales := l.find(signed, name+".weight", outputs, inputs), l.firstRow(name+".scale", outputs)
	result := linear{bias: l.firstRow(name+".bias", outputs), input: l.norm(name+".input", inputs)}
	if l.reading() {
		result.quantized = lanes.NewQuantized(l.compact[t.Offsets[0]:t.Offsets[1]], scales, inputs)
	}
	return result
}
