package scoring

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A Step is a step that has a gold label. Steps are given in corpus order.
type Step struct {
	// ESD is the index of its write-up.
	ESD  int
	Gold string
	// Event is the system's answer, or 0 for no event.
	Event int
}

// A Score is one system's precision, recall and F1 on one corpus.
type Score struct {
	metrics.Score
	// Items counts the steps, mentions or questions that were scored.
	Items int

	// influence has a value for each write-up, whose squares sum to the
	// jackknife variance of F1. esds counts the write-ups that were scored.
	influence []float64
	esds      int
	// undefined tells that no question has the true answer yes, so there is no recall.
	undefined bool
}

// A fraction is a precision or a recall before the division.
type fraction struct{ part, whole float64 }

func (f fraction) value() float64 {
	if f.whole <= 0 {
		return 0
	}
	return f.part / f.whole
}

func (f fraction) plus(g fraction) fraction  { return fraction{f.part + g.part, f.whole + g.whole} }
func (f fraction) minus(g fraction) fraction { return fraction{f.part - g.part, f.whole - g.whole} }

// A ledger is a fraction, with what it would lose with each write-up.
type ledger struct {
	fraction
	lost []fraction
}

func (l ledger) without(esd int) float64 { return l.minus(l.lost[esd]).value() }

func harmonic(precision, recall float64) float64 {
	return fraction{2 * precision * recall, precision + recall}.value()
}

// newScore runs the jackknife over the write-ups that are marked as scored.
func newScore(precision, recall ledger, scored []bool, items int) Score {
	p, r := precision.value(), recall.value()
	s := Score{Score: metrics.Score{Precision: p, Recall: r, F1: harmonic(p, r)}, Items: items, influence: make([]float64, len(scored))}
	var without []float64
	for d, is := range scored {
		if is {
			s.influence[d] = harmonic(precision.without(d), recall.without(d))
			without = append(without, s.influence[d])
		}
	}
	s.esds, s.undefined = len(without), recall.whole <= 0
	centre, scale := stat.Mean(without, nil), math.Sqrt(1-1/float64(s.esds))
	for d, is := range scored {
		if is {
			s.influence[d] = scale * (s.influence[d] - centre)
		}
	}
	return s
}

// mark notes that a write-up has something to score.
func mark(scored []bool, esd int) []bool {
	for len(scored) <= esd {
		scored = append(scored, false)
	}
	scored[esd] = true
	return scored
}

func scoredESDs(steps []Step) (scored []bool) {
	for _, step := range steps {
		scored = mark(scored, step.ESD)
	}
	return scored
}

// runs yields the stretches of items that are of one write-up.
func runs[T any](items []T, esd func(T) int) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			for end < len(items) && esd(items[end]) == esd(items[start]) {
				end++
			}
			if !yield(esd(items[start]), items[start:end]) {
				return
			}
		}
	}
}
