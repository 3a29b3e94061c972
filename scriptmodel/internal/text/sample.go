package text

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	// A corpus of over mostSampled steps is learnt from a sample of about that many.
	mostSampled = 24_000
	// rareShare of the sample goes to write-ups with wordings that the rest of it would miss.
	rareShare = 0.25
	// A wording is missed if the corpus has it so often, and the sample less often.
	recurring = 4
	// batchSteps bounds the features that are held at once.
	batchSteps = 32_000
)

// chooseSample sets Sampled. It goes by the text alone, so that every seed and
// every setting learns from the same write-ups.
func (t *Text) chooseSample() {
	if len(t.Steps) <= mostSampled {
		return
	}
	keys, counts := t.coarseWordings()
	byESD, sampled, size := ByESD(t, keys), make([]int, len(counts)), 0
	// A user's examples and every activity are in the sample, however large that makes it.
	needs := func(d int) (always, rare bool) {
		for j, key := range byESD[d] {
			step := &t.Corpus.ESDs[d].Steps[j]
			always = always || step.Seed != "" || t.IsActivity(step) && sampled[key] == 0
			rare = rare || counts[key] >= recurring && sampled[key] < recurring
		}
		return always, rare
	}
	for _, d := range rand.New(rand.NewPCG(1, 1)).Perm(len(byESD)) {
		if always, rare := needs(d); always || size < (1-rareShare)*mostSampled || rare && size < mostSampled {
			t.Sampled, size = append(t.Sampled, d), size+len(byESD[d])
			for _, key := range byESD[d] {
				sampled[key]++
			}
		}
	}
	slices.Sort(t.Sampled)
}

// coarseWordings numbers each step by its activity, or by its speaker and its first two
// content words, and counts the steps of each number.
func (t *Text) coarseWordings() (keys, counts []int) {
	numbers := map[[3]string]int{}
	keys = make([]int, len(t.Steps))
	for at := range t.All() {
		key := [3]string{at.Step.Text}
		if !t.IsActivity(at.Step) {
			key[0] = at.Step.Speaker
			copy(key[1:], t.Steps[at.Index].Content)
		}
		number, ok := numbers[key]
		if !ok {
			number, numbers[key], counts = len(counts), len(counts), append(counts, 0)
		}
		keys[at.Index] = number
		counts[number]++
	}
	return keys, counts
}

func (t *Text) checkSample() error {
	for k, d := range t.Sampled {
		if d < 0 || d >= len(t.Corpus.ESDs) || k > 0 && d <= t.Sampled[k-1] {
			return errors.New("its sample does not match its corpus")
		}
	}
	return nil
}

// Sample returns the part of the text that events are learnt from, which is all of
// it unless it is large.
func (t *Text) Sample() *Text {
	if len(t.Sampled) == 0 {
		return t
	}
	t.sampleOnce.Do(func() {
		esds := make([]corpus.ESD, len(t.Sampled))
		for k, d := range t.Sampled {
			esds[k] = t.Corpus.ESDs[d]
		}
		t.sample = t.part(esds, OfSample(t, t.Steps))
	})
	return t.sample
}

// OfSample returns those of the steps' values that belong to the sample.
func OfSample[T any](t *Text, values []T) (kept []T) {
	if len(t.Sampled) == 0 {
		return values
	}
	byESD := ByESD(t, values)
	for _, d := range t.Sampled {
		kept = append(kept, byESD[d]...)
	}
	return kept
}

// source returns the text in whose numbers t's features are.
func (t *Text) source() *Text {
	if t.fitted != nil {
		return t.fitted.Sample()
	}
	return t.Sample()
}

func (t *Text) part(esds []corpus.ESD, steps []*Step) *Text {
	c := *t.Corpus
	c.ESDs = esds
	part := t.Over(&c)
	part.Steps, part.Sampled = steps, nil
	return part
}

// Batches cuts the text into consecutive parts of whole write-ups. Each call of a
// function makes its part anew, so that the part's features can be let go.
func (t *Text) Batches() (parts []func() *Text) {
	if len(t.Steps) <= batchSteps {
		return []func() *Text{func() *Text { return t }}
	}
	for esds, steps := t.Corpus.ESDs, t.Steps; len(esds) > 0; {
		d, n := 0, 0
		for ; d < len(esds) && n < batchSteps; d++ {
			n += len(esds[d].Steps)
		}
		ownESDs, ownSteps := esds[:d], steps[:n]
		parts = append(parts, func() *Text {
			part := t.part(ownESDs, ownSteps)
			part.fitted = t.source()
			return part
		})
		esds, steps = esds[d:], steps[n:]
	}
	return parts
}
