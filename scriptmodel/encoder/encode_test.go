package encoder

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func tiny(t testing.TB) *Encoder { return must(Open(testkit.TinyBERT{}.Write(t))) }

// randomTexts returns n distinct texts, with from least to most words.
func randomTexts(n, least, most int) []string {
	words := strings.Fields("boil the water and pour it over leaves then wait for five minutes before adding milk or sugar")
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprint(i)
		for range least + random.IntN(most-least+1) {
			texts[i] += " " + words[random.IntN(len(words))]
		}
	}
	return texts
}

// encodeCounting also returns how many texts went through the model.
func encodeCounting(t *testing.T, e *Encoder, texts []string) (vectors [][]float32, encoded int) {
	t.Helper()
	last := -1
	vectors, err := e.Encode(t.Context(), texts, Options{Progress: func(done, total int) {
		if done <= last {
			t.Errorf("progress went from %d to %d", last, done)
		}
		last, encoded = done, total
	}})
	check(t, err)
	if encoded > 0 && last != encoded {
		t.Errorf("progress ended at %d of %d", last, encoded)
	}
	return vectors, encoded
}

func TestAVectorDependsOnNeitherWorkersNorBatch(t *testing.T) {
	e, texts := tiny(t), randomTexts(100, 0, 15)
	var alone [][]float32
	for _, text := range texts {
		alone = append(alone, must(e.Encode(t.Context(), []string{text}, Options{}))...)
	}
	for _, workers := range []int{1, 2, 7} {
		if !reflect.DeepEqual(must(e.Encode(t.Context(), texts, Options{Workers: workers})), alone) {
			t.Errorf("%d workers give other vectors than texts one by one", workers)
		}
	}
}

func TestARepeatedTextIsEncodedOnceButNotShared(t *testing.T) {
	vectors, encoded := encodeCounting(t, tiny(t), []string{"boil", "pour", "boil"})
	if encoded != 2 || !slices.Equal(vectors[0], vectors[2]) || &vectors[0][0] == &vectors[2][0] {
		t.Errorf("encoded %d texts, as %v", encoded, vectors)
	}
}

func TestAnInterruptKeepsTheVectorsSoFar(t *testing.T) {
	useCache(t, 1)
	e, texts := tiny(t), randomTexts(100, 5, 10)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	kept := 0
	_, err := e.Encode(ctx, texts, Options{Workers: 1, Progress: func(done, _ int) {
		if kept = done; done > 0 {
			cancel()
		}
	}})
	if _, rest := encodeCounting(t, e, texts); !errors.Is(err, context.Canceled) || rest == 0 || rest != len(texts)-kept {
		t.Errorf("got %v after %d texts, and then encoded %d", err, kept, rest)
	}
}

func TestASpanIsReadInItsContext(t *testing.T) {
	e := tiny(t)
	v := must(e.encode(t.Context(), []span{
		{"boil the water", 0, 4}, {"boil the water", 1, 2}, {"boil the cafe", 0, 4},
		{"boil the water", 4, 5}, {"boil the water", 2, 2}, {"", 0, 0},
	}, Options{}))
	whole := must(e.Encode(t.Context(), []string{"boil the water", ""}, Options{}))
	if !slices.Equal(v[0], v[1]) {
		t.Error("part of a token does not stand for the token")
	}
	if slices.Equal(v[0], v[2]) {
		t.Error("the context makes no difference")
	}
	if !reflect.DeepEqual(v[3:], [][]float32{whole[0], whole[0], whole[1]}) {
		t.Error("a span without tokens is not the mean of its context")
	}
}

func TestATextMayBeAskedForWholeAndInPart(t *testing.T) {
	e, whole, part := tiny(t), span{"boil it", wholeText, wholeText}, span{"boil it", 0, 4}
	for _, spans := range [][]span{{whole, part}, {part, whole}} {
		for i, got := range must(e.encode(t.Context(), spans, Options{})) {
			if want := must(e.encode(t.Context(), spans[i:i+1], Options{}))[0]; !slices.Equal(got, want) {
				t.Errorf("%v among %v is %v, and alone %v", spans[i], spans, got, want)
			}
		}
	}
}

func TestEmbedPutsAPieceBetweenItsWordingAndItsVerb(t *testing.T) {
	e := tiny(t)
	c := must(e.Embed(t.Context(), &corpus.Corpus{ESDs: []corpus.ESD{
		{ID: "story", Paragraph: true, Steps: []corpus.Step{{Text: "Boil the water and pour it. Drink it."}}},
		{ID: "list", Steps: []corpus.Step{{Text: "boil the water"}}},
	}}, Options{}))
	var got [][]float32
	for _, step := range slices.Concat(c.ESDs[0].Steps, c.ESDs[1].Steps) {
		got = append(got, step.Vector)
	}
	const first = "Boil the water and pour it."
	wordings := must(e.Encode(t.Context(), []string{"boil the water", "pour the water", "drink the water"}, Options{}))
	verbs := must(e.encode(t.Context(), []span{{first, 0, 4}, {first, 19, 23}, {"Drink it.", 0, 5}}, Options{}))
	if len(got) != 4 || !slices.Equal(got[3], wordings[0]) || c.Encoder != e.id {
		t.Fatalf("%v gave the vectors %v", c.Encoder, got)
	}
	for i, verb := range verbs {
		half := math.Cos(math.Acos(cosine(wordings[i], verb)) / 2)
		if a, b := cosine(got[i], wordings[i]), cosine(got[i], verb); math.Abs(a-half)+math.Abs(b-half) > 1e-5 {
			t.Errorf("piece %d has the cosines %v and %v with its wording and verb, want %v", i+1, a, b, half)
		}
	}
}

func TestAWindowHoldsItsSpanAndSomeContext(t *testing.T) {
	e := tiny(t)
	const words = 150
	text, room := strings.Repeat("a ", words), e.reader.room
	tokens := e.reader.allTokens(text)
	var spans []span
	for first := range words {
		for _, n := range []int{1, 7, room - 1, room, 2 * room} {
			n = min(n, words-first)
			s := span{text, 2 * first, 2 * (first + n)}
			spans = append(spans, s)
			window, from, to := e.reader.locate(s, tokens)
			if window+from-1 != first || to-from != min(n, room) || from < 1 || to > room+1 {
				t.Fatalf("%d tokens from %d are rows %d to %d of the window at %d", n, first, from, to, window)
			}
			if context := room / 5; n == 1 && (from-1 < min(context, first) || room+1-to < min(context, words-first-1)) {
				t.Fatalf("token %d is at the edge of its window, in row %d", first, from)
			}
		}
	}
	must(e.encode(t.Context(), spans, Options{}))
}

func FuzzEncode(f *testing.F) {
	for _, text := range referenceTexts() {
		f.Add(text, uint(1), uint(5))
	}
	e := must(Open(testkit.TinyBERT{Files: map[string]string{"sentence_bert_config.json": `{"max_seq_length": 9, "do_lower_case": true}`}}.Write(f)))
	f.Fuzz(func(t *testing.T, text string, a, b uint) {
		start, end := int(a%uint(len(text)+1)), int(b%uint(len(text)+1))
		must(e.Encode(t.Context(), []string{text}, Options{}))
		must(e.encode(t.Context(), []span{{text, min(start, end), max(start, end)}}, Options{}))
	})
}
