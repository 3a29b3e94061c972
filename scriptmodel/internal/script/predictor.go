package script

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A predictor tells whole ESDs step by step, for the questions that need their
// probability: the likelihood, what comes next, and what is missing or out of place.
// Given the events so far, it draws the next event, a foreign step or the end; then it
// draws the step's length and words. The probabilities of all ESDs sum to 1.
type predictor struct {
	order *orderModel
	words *wordModel
	// prior is each label's share of the steps.
	prior []float64
	// before is the probability that a step of one label precedes one of another.
	// It is 0 for foreign steps and for one event.
	before *mat.Dense
}

// A bag is a step's words, by their numbers.
type bag []int

// A trainingSet holds the labelled ESDs that a model is estimated from.
type trainingSet struct {
	// Steps and Labels hold, ESD by ESD, each step's words and its event.
	Steps  [][]bag
	Labels [][]int
	// Order lists every event once, in the script's order.
	Order []int
	// Words is the size of the vocabulary, all of which the steps use.
	Words int
}

func (s *Script) predictor() *predictor {
	return Memo(s, "predictor", func() *predictor { return newPredictor(s) })
}

func newPredictor(s *Script) *predictor {
	sample := s.Text.Sample()
	// Not every script numbers its events in an order that its ESDs bear out.
	content := trainingSet{Labels: text.ByESD(sample, text.OfSample(s.Text, s.Assigned)), Order: s.tally.Best()}
	f := sample.Features()
	_, content.Words = f.NumWords()
	for d := range f.NumESDs() {
		content.Steps = append(content.Steps, nil)
		for _, step := range f.ESD(d) {
			content.Steps[d] = append(content.Steps[d], step.Content)
		}
	}
	p := &predictor{order: newOrderModel(content, s.rivals()), words: newWordModel(content), before: s.stepsBefore(content.Labels)}
	p.prior = slices.Clone(p.words.steps)
	floats.AddConst(jeffreys, p.prior)
	p.prior[None] += foreignShare * float64(len(f.Steps))
	normalized(p.prior)
	return p
}

// rivals lists, for each event, those of the branches that an ESD with it does not take.
func (s *Script) rivals() [][]int {
	g, rivals := s.Graph(), make([][]int, len(s.Events)+1)
	for a := 1; a < len(rivals); a++ {
		for b := 1; b < a; b++ {
			if bothRare := g.Nodes[a-1].Rare && g.Nodes[b-1].Rare; !bothRare && g.Exclusive(a, b) {
				rivals[a], rivals[b] = append(rivals[a], b), append(rivals[b], a)
			}
		}
	}
	return rivals
}

// stepsBefore lets each ESD with two events cast one vote, which it splits as
// the pairs of their steps go. So the events of a loop have no firm order.
func (s *Script) stepsBefore(sequences [][]int) *mat.Dense {
	n := len(s.Events) + 1
	votes := mat.NewDense(n, n, nil)
	for _, labels := range sequences {
		share := map[int]float64{}
		for _, e := range labels {
			share[e]++
		}
		for j, b := range labels {
			for _, a := range labels[:j] {
				votes.Set(a, b, votes.At(a, b)+1/(share[a]*share[b]))
			}
		}
	}
	before := mat.NewDense(n, n, nil)
	for a := 1; a < n; a++ {
		for b := 1; b < a; b++ {
			p := (votes.At(a, b) + s.tally.Earlier(a, b)) / (votes.At(a, b) + votes.At(b, a) + 1)
			before.Set(a, b, p)
			before.Set(b, a, 1-p)
		}
	}
	return before
}
