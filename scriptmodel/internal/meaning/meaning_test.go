package meaning

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// tools/encoder/train.py writes the reference beside the weights, from PyTorch in float32.
func TestVectorsAgreeWithTheTrainedModel(t *testing.T) {
	file, err := os.ReadFile(filepath.Join("testdata", "reference.jsonl"))
	if err != nil || len(file) == 0 {
		t.Fatal("no reference:", err)
	}
	worst := 1.0
	for line := range bytes.Lines(file) {
		var reference struct {
			Text   string
			Vector []byte
		}
		if err := json.Unmarshal(line, &reference); err != nil {
			t.Fatal(err)
		}
		got := Builtin().Encode([]string{reference.Text}, 1)[0]
		want := make([]float32, len(got))
		if n, err := binary.Decode(reference.Vector, binary.LittleEndian, want); err != nil || n != len(reference.Vector) {
			t.Fatalf("%q has %d numbers, and its reference %d bytes", reference.Text, len(got), len(reference.Vector))
		}
		cosine := dot(got, want)
		if worst = min(worst, cosine); !(cosine > 0.999) {
			t.Errorf("%q has a cosine of %v with the reference", reference.Text, cosine)
		}
	}
	t.Logf("with %s instructions, the lowest cosine is %.6f", lanes.Instructions(), worst)
}

func randomSteps(n, mostWords int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("the the a to put open wait pay water door ticket Oven slowly into driver for your 25 whisk ,")
	steps := make([]string, n)
	for i := range steps {
		for range random.IntN(mostWords + 1) {
			steps[i] += words[random.IntN(len(words))] + " "
		}
	}
	return steps
}

func TestAVectorDependsOnItsTextAlone(t *testing.T) {
	texts := append(randomSteps(50, 16), "", "", "\xff\x00", "把水烧开", strings.Repeat("long ", 1e5))
	together := Builtin().Encode(texts, 3)
	for i, text := range texts {
		if length := lanes.Length(together[i]); !(math.Abs(length-1) < 1e-5) {
			t.Errorf("%.40q has length %v", text, length)
		}
		if !slices.Equal(together[i], Builtin().Encode([]string{text}, 0)[0]) {
			t.Errorf("%.40q has another vector alone", text)
		}
		clear(together[i]) // This must not reach an equal text's vector.
	}
}

func TestOpenTakesWholeWeightsOnly(t *testing.T) {
	open := func(file []byte) (*Encoder, error) {
		path := filepath.Join(t.TempDir(), "fold-0.bin")
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		return Open(path)
	}
	if len(builtinWeights) > 8e6 {
		t.Errorf("the weights take %d bytes, and may take 8 MB", len(builtinWeights))
	}
	if e, err := open(builtinWeights); err != nil || e.Checksum() != Builtin().Checksum() {
		t.Errorf("a copy of the built-in weights gives another checksum, or error %v", err)
	}
	if e, err := open(bytes.Replace(builtinWeights, []byte("\nwater\n"), []byte("\nwaetr\n"), 1)); err != nil || e.Checksum() == Builtin().Checksum() {
		t.Errorf("other weights give the same checksum, or error %v", err)
	}
	for name, file := range map[string][]byte{
		"empty":          nil,
		"cut short":      builtinWeights[:len(builtinWeights)-1],
		"a piece more":   bytes.Replace(builtinWeights, []byte("\nwater\n"), []byte("\nwa\ner\n"), 1),
		"unsigned layer": bytes.Replace(builtinWeights, []byte(`"I8"`), []byte(`"U8"`), 1),
	} {
		if _, err := open(file); err == nil || !strings.Contains(err.Error(), "fold-0.bin") {
			t.Errorf("%s: got error %v", name, err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		(&Encoder{file: builtinWeights}).load()
	}
}

func BenchmarkEncodeAThousandSteps(b *testing.B) {
	for _, mostWords := range []int{9, 40} {
		steps := randomSteps(1000, mostWords)
		b.Run(fmt.Sprintf("words=%d", mostWords/2), func(b *testing.B) {
			for b.Loop() {
				Builtin().Encode(steps, 1)
			}
		})
	}
}
