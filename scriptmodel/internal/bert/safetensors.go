package bert

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/x448/float16"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// maxHeaderBytes bounds the table of tensors. BERT-large's is under 50 KB.
const maxHeaderBytes = 8 << 20

// These list the types that a tensor may have.
const floats, signed, unsigned = "F32, F16 and BF16", "I8", "U8"

// A tensor says where an array of numbers lies in the file.
type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// A loader reads a safetensors file. It keeps the first error, and reads nothing after it.
type loader struct {
	rowReader
	tensors map[string]tensor
	// The tensors' offsets count from start, and the file ends at size.
	start, size int64
	checkOnly   bool
	// compact is the whole file of a compact model.
	compact []byte
	scratch lanes.Matrix
}

// newLoader reads the table of tensors at the file's start.
func newLoader(file io.ReaderAt, size int64) *loader {
	l, header := &loader{rowReader: rowReader{file: file}, size: size}, io.NewSectionReader(file, 0, size)
	var length uint64
	if binary.Read(header, binary.LittleEndian, &length) != nil || length > uint64(min(maxHeaderBytes, size-8)) {
		l.err = errors.New("it is not a safetensors file, or is cut short")
	} else if err := json.NewDecoder(io.LimitReader(header, int64(length))).Decode(&l.tensors); err != nil {
		l.err = fmt.Errorf("its table of tensors is damaged: %w", err)
	}
	l.start = 8 + int64(length)
	return l
}

// find returns a tensor that has the given shape and lies within the file. Its
// offsets count from the file's start.
func (l *loader) find(types, name string, shape ...int) tensor {
	// A model with a head prefixes its names, and early ones say gamma and beta.
	early := strings.Replace(strings.Replace(name, "Norm.weight", "Norm.gamma", 1), "Norm.bias", "Norm.beta", 1)
	err := fmt.Errorf("it has no tensor %s", name)
	for _, alias := range []string{name, "bert." + name, early, "bert." + early} {
		if t, ok := l.tensors[alias]; ok {
			if err = t.check(types, shape, l.size-l.start); err == nil {
				return tensor{t.Type, t.Shape, [2]int64{l.start + t.Offsets[0], l.start + t.Offsets[1]}}
			}
			err = fmt.Errorf("tensor %s %w", alias, err)
			break
		}
	}
	l.err = cmp.Or(l.err, err)
	return tensor{}
}

func (t tensor) check(types string, shape []int, dataBytes int64) error {
	if t.width() == 0 || !strings.Contains(types, t.Type) {
		return fmt.Errorf("has type %q; only %s are supported", t.Type, types)
	}
	if !slices.Equal(t.Shape, shape) {
		return fmt.Errorf("has shape %v, but config.json implies %v", t.Shape, shape)
	}
	bytes := int64(t.width())
	for _, n := range shape {
		bytes *= int64(n)
	}
	from, to := t.Offsets[0], t.Offsets[1]
	if from < 0 || to < from || to > dataBytes || to-from != bytes {
		return errors.New("is not all there: the file is damaged or cut short")
	}
	return nil
}

// width returns the bytes in one number, or 0 for an unknown type.
func (t tensor) width() int {
	switch t.Type {
	case "F32":
		return 4
	case "F16", "BF16":
		return 2
	case signed, unsigned:
		return 1
	}
	return 0
}

// A rowReader reads tensors' rows. After an error it does nothing.
type rowReader struct {
	file   io.ReaderAt
	buffer []byte
	err    error
}

// read fills into with as many numbers of t, starting at its number first.
func (r *rowReader) read(into []float32, t tensor, first int) {
	if r.err != nil {
		return
	}
	n, offset := len(into)*t.width(), int64(first)*int64(t.width())
	if t.Type == unsigned {
		n, offset = n/2, offset/2
	}
	r.buffer = slices.Grow(r.buffer[:0], n)[:n]
	if _, r.err = r.file.ReadAt(r.buffer, t.Offsets[0]+offset); r.err != nil {
		return
	}
	switch t.Type {
	case unsigned: // A compact model's words, two numbers to a byte.
		for i, pair := range r.buffer {
			into[2*i], into[2*i+1] = float32(pair&15)-7.5, float32(pair>>4)-7.5
		}
	case "F32":
		for i := range into {
			into[i] = math.Float32frombits(binary.LittleEndian.Uint32(r.buffer[4*i:]))
		}
	case "F16":
		for i := range into {
			into[i] = float16.Frombits(binary.LittleEndian.Uint16(r.buffer[2*i:])).Float32()
		}
	case "BF16":
		for i := range into {
			into[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(r.buffer[2*i:])) << 16)
		}
	}
}
