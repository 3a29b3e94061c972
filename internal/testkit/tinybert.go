package testkit

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/x448/float16"
)

// TinyHidden is the length of the model's vectors. No size is a whole number of the
// product's tiles.
const TinyHidden = 20

const intermediate, layers, heads, positions = 37, 2, 2, 48

// A TinyBERT says what to write. The zero value is an uncased model with vocab.txt,
// as transformers saves one.
type TinyBERT struct {
	Seed uint64
	// Type is the weights' type: F32, which is the default, F16 or BF16.
	Type string
	// EarlyNames names the tensors as in Google's first models.
	EarlyNames bool
	// Files are added to the folder, or replace its own, by slash-separated name.
	Files map[string]string
}

// TinyVocabulary returns the model's tokens, in the order of their ids.
func TinyVocabulary() []string {
	tokens := strings.Fields("[PAD] [UNK] [CLS] [SEP] [MASK] the The and water boil ##ing ##ed cafe café . , ! ' - 水 茶 ##茶")
	for _, r := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789éèûοδσςи\u0307" {
		tokens = append(tokens, string(r), "##"+string(r))
	}
	return tokens
}

// Write saves the model in a temporary folder named tiny, and returns its path.
func (m TinyBERT) Write(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "tiny")
	own := map[string]string{
		"config.json": fmt.Sprintf(`{"model_type": "bert", "vocab_size": %d, "hidden_size": %d, "intermediate_size": %d,
			"num_hidden_layers": %d, "num_attention_heads": %d, "max_position_embeddings": %d}`,
			len(TinyVocabulary()), TinyHidden, intermediate, layers, heads, positions),
		"vocab.txt":         strings.Join(TinyVocabulary(), "\n") + "\n",
		"model.safetensors": m.weights(t),
	}
	for _, files := range []map[string]string{own, m.Files} {
		for name, content := range files {
			path := filepath.Join(dir, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

func (m TinyBERT) weights(t testing.TB) string {
	w := writer{TinyBERT: m, random: rand.New(rand.NewPCG(m.Seed, 0)), header: map[string]any{}}
	if w.Type == "" {
		w.Type = "F32"
	}
	w.header["__metadata__"] = map[string]string{"format": "pt"}
	w.tensor("embeddings.word_embeddings.weight", 0, len(TinyVocabulary()), TinyHidden)
	w.tensor("embeddings.position_embeddings.weight", 0, positions, TinyHidden)
	w.tensor("embeddings.token_type_embeddings.weight", 0, 2, TinyHidden)
	w.norm("embeddings.LayerNorm")
	for i := range layers {
		name := fmt.Sprintf("encoder.layer.%d.", i)
		for _, part := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			w.linear(name+"attention."+part, TinyHidden, TinyHidden)
		}
		w.norm(name + "attention.output.LayerNorm")
		w.linear(name+"intermediate.dense", intermediate, TinyHidden)
		w.linear(name+"output.dense", TinyHidden, intermediate)
		w.norm(name + "output.LayerNorm")
	}
	header, err := json.Marshal(w.header)
	if err != nil {
		t.Fatal(err)
	}
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + string(header) + string(w.data)
}

type writer struct {
	TinyBERT
	random *rand.Rand
	header map[string]any
	data   []byte
}

func (w *writer) linear(name string, outputs, inputs int) {
	w.tensor(name+".weight", 0, outputs, inputs)
	w.tensor(name+".bias", 0, outputs)
}

func (w *writer) norm(name string) {
	gain, bias := ".weight", ".bias"
	if w.EarlyNames {
		gain, bias = ".gamma", ".beta"
	}
	w.tensor(name+gain, 1, TinyHidden)
	w.tensor(name+bias, 0, TinyHidden)
}

// tensor adds numbers that are uniform within a half of mean.
func (w *writer) tensor(name string, mean float32, shape ...int) {
	start, count := len(w.data), 1
	for _, n := range shape {
		count *= n
	}
	for range count {
		switch x := mean - 0.5 + w.random.Float32(); w.Type {
		case "F16":
			w.data = binary.LittleEndian.AppendUint16(w.data, float16.Fromfloat32(x).Bits())
		case "BF16":
			w.data = binary.LittleEndian.AppendUint16(w.data, uint16(math.Float32bits(x)>>16))
		default:
			w.data = binary.LittleEndian.AppendUint32(w.data, math.Float32bits(x))
		}
	}
	if w.EarlyNames {
		name = "bert." + name
	}
	w.header[name] = map[string]any{"dtype": w.Type, "shape": shape, "data_offsets": []int{start, len(w.data)}}
}
