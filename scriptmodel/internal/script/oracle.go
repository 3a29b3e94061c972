package script

import (
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// An oracle is what a script needs to answer questions. It is made on first use.
type oracle struct {
	events       []Event
	esds         int
	order        *orderModel
	vocabularies [readings]text.Vocabulary
	words        [readings]*wordModel
	clues        func() clues // learned when first asked for
	vectors      *vectorModel // nil if the fit had none
	// activities holds the event of each text, if the corpus is a log.
	activities map[string]int
	// checked holds the event of each wording that a user has checked, by its key.
	checked map[string]int
	// prior is each label's share of the steps.
	prior []float64
	// before is the probability that a step of one label precedes one of another.
	// It is 0 for foreign steps and for one event.
	before *mat.Dense
}

func (s *Script) oracle() *oracle {
	s.once.Do(func() { s.learned = newOracle(s) })
	return s.learned
}

func newOracle(s *Script) *oracle {
	// Not every script numbers its events in an order that its ESDs bear out.
	o, d := &oracle{events: s.Events, esds: len(s.Text.Corpus.ESDs)}, lessons{Labels: s.Sequences(), Order: s.tally.bestOrder()}
	for a := range d.Order {
		d.Order[a]++
	}
	o.order, o.before = newOrderModel(d, s.rivals()), s.stepsBefore()
	o.vectors, o.activities = newVectorModel(s), s.activities()
	o.checked = s.checkedWordings()
	for _, read := range s.Text.Steps {
		for r, words := range wordsOf(read) {
			for _, word := range words {
				o.vocabularies[r].Add(word)
			}
		}
	}
	taught := o.encode(s.Text)
	for r := range readings {
		d.Steps, d.Words = nil, len(o.vocabularies[r].Values)
		for _, steps := range taught {
			d.Steps = append(d.Steps, bagsOf(steps, r))
		}
		o.words[r] = newWordModel(d)
		if read := d; r == everyWord {
			o.clues = sync.OnceValue(func() clues { return learnClues(read, o.order.realization) })
		}
	}
	o.prior = append([]float64{0}, o.words[content].steps[1:]...)
	o.prior[None] = o.words[content].steps[None] + foreignShare*float64(len(s.Assigned))
	normalized(o.prior)
	return o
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
func (s *Script) stepsBefore() *mat.Dense {
	n := len(s.Events) + 1
	votes := mat.NewDense(n, n, nil)
	for _, labels := range s.Sequences() {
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
			p := (votes.At(a, b) + s.tally.earlier(a-1, b-1)) / (votes.At(a, b) + votes.At(b, a) + 1)
			before.Set(a, b, p)
			before.Set(b, a, 1-p)
		}
	}
	return before
}
