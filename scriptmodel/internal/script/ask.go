package script

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/ordering"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Chance is an event with a probability.
type Chance struct {
	Event       int
	Probability float64
}

// Next returns what may follow an unfinished ESD, the likeliest first. None is its end.
func (l *Labelled) Next(esd int) []Chance {
	var next []Chance
	for e, p := range l.next(esd) {
		next = append(next, Chance{e, p})
	}
	slices.SortStableFunc(next, func(a, b Chance) int { return cmp.Compare(b.Probability, a.Probability) })
	return next
}

// A Relation tells how one step stands to another. Its probabilities sum to 1.
type Relation struct {
	Same, Before, After, Foreign float64
	// Event and Other are the two steps' likeliest.
	Event, Other int
}

// Relate compares a typed step with each of some others, by their texts alone.
func (s *Script) Relate(first string, others []string) ([]Relation, error) {
	typed := corpus.ESD{ID: "typed", Steps: []corpus.Step{{Text: first}}}
	for _, other := range others {
		typed.Steps = append(typed.Steps, corpus.Step{Text: other})
	}
	t, err := s.Text.ReadNew(&corpus.Corpus{ESDs: []corpus.ESD{typed}, Split: corpus.SplitNever}, text.ContentWords)
	if err != nil {
		return nil, err
	}
	labels, before := s.predictor().outOfContext(s.judge(t, 0).alone)
	relations, a := make([]Relation, len(others)), labels.RawRowView(0)
	for j := range relations {
		b := labels.RawRowView(j + 1)
		relations[j] = Relation{
			Same: floats.Dot(a[1:], b[1:]), Before: before.At(0, j+1), After: before.At(j+1, 0), Foreign: 1 - (1-a[None])*(1-b[None]),
			Event: floats.MaxIdx(a), Other: floats.MaxIdx(b),
		}
	}
	return relations, nil
}

// A Placed is a step, by the place that it was given in, with its likeliest event by its words.
type Placed struct{ Place, Event int }

// Reorder reads new ESDs, and lists the steps of each in the order that the script expects.
func (s *Script) Reorder(src corpus.Source) (*text.Text, [][]Placed, error) {
	t, err := s.Text.ReadNew(src, text.ContentWords)
	if err != nil {
		return nil, nil, err
	}
	o, ordered := s.predictor(), make([][]Placed, len(t.Corpus.ESDs))
	for d := range ordered {
		steps := s.judge(t, d).alone
		// Ties go by the alphabet, so that the given order decides nothing.
		typed, given := t.Corpus.ESDs[d].Steps, upTo(len(steps))
		slices.SortStableFunc(given, func(i, j int) int { return strings.Compare(typed[i].Text, typed[j].Text) })
		sorted := make([][]float64, len(given))
		for i, j := range given {
			sorted[i] = steps[j]
		}
		labels, before := o.outOfContext(sorted)
		for _, i := range ordering.Arrange(before) {
			ordered[d] = append(ordered[d], Placed{given[i], floats.MaxIdx(labels.RawRowView(i))})
		}
	}
	return t, ordered, nil
}

// outOfContext returns a row for each step with the probability of each label,
// and for every two steps that they have different events and the one comes first.
func (o *predictor) outOfContext(steps [][]float64) (labels, before *mat.Dense) {
	labels, before = mat.NewDense(len(steps), o.order.end(), nil), &mat.Dense{}
	for i, one := range steps {
		labels.SetRow(i, one)
	}
	before.Product(labels, o.before, labels.T())
	return labels, before
}

// upTo returns 0, 1, ... n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
