package sweep

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// features say how well a step's event suits it, by the other write-ups.
type features struct {
	// Words is Σ log p(word | event) / p(word), and Order is log p(event | the event before).
	Words, Order float64
	// Alike is the event's share of the step's cosine similarity to all steps,
	// less its share of the steps. The mean of that is Newman's modularity.
	Alike float64
	// Repeated is 1 if its write-up has the event again, which is the mark of two events merged.
	Repeated float64
}

func (f features) vector() []float64 { return []float64{f.Words, f.Order, f.Alike, f.Repeated} }

// A judged step has its event, the one before, and its stems. Recurring are those
// that other steps have too, each of which has this weight in its unit vector.
type judged struct {
	previous, event  int
	words, recurring []int
	weight           float64
}

// judge returns the features of each step. No setting changes what it reads.
func judge(t *text.Text, events []int) (all []features) {
	const start = -1 // the event before a write-up's first
	var vocabulary text.Vocabulary
	words, order, steps := newPredictor(), newPredictor(), make([]judged, len(events))
	for at := range t.All() {
		s := &steps[at.Index]
		if s.previous, s.event = start, events[at.Index]; at.Place > 0 {
			s.previous = events[at.Index-1]
		}
		for _, stem := range t.Steps[at.Index].Stems {
			s.words = append(s.words, vocabulary.Add(stem))
		}
		words.meet(s.words...)
		order.meet(s.event)
	}
	for i := range steps {
		s := &steps[i]
		s.recurring = slices.DeleteFunc(numeric.Distinct(s.words), func(word int) bool { return words.uses[word] == 1 })
		s.weight = 1 / math.Sqrt(float64(len(s.recurring)))
	}
	inEvent, inAll := map[[2]int]float64{}, map[int]float64{} // sums of the unit vectors
	count := func(steps []judged, times float64) {
		for _, s := range steps {
			order.count(s.previous, s.event, times)
			for _, word := range s.words {
				words.count(s.event, word, times)
			}
			for _, word := range s.recurring {
				inEvent[[2]int{s.event, word}] += times * s.weight
				inAll[word] += times * s.weight
			}
		}
	}
	count(steps, 1)
	for _, writeUp := range text.ByESD(t, steps) {
		count(writeUp, -1)
		times := map[int]int{}
		for _, s := range writeUp {
			times[s.event]++
		}
		for _, s := range writeUp {
			f := features{Order: math.Log(order.probability(s.previous, s.event)), Repeated: numeric.Indicator(times[s.event] > 1)}
			for _, word := range s.words {
				f.Words += math.Log(words.probability(s.event, word) / words.share(word))
			}
			similarity := 1e-6 // for a step that is like no other
			for _, word := range s.recurring {
				f.Alike, similarity = f.Alike+inEvent[[2]int{s.event, word}], similarity+inAll[word]
			}
			f.Alike = f.Alike/similarity - order.share(s.event)
			all = append(all, f)
		}
		count(writeUp, 1)
	}
	return all
}

// A predictor gives the probability of an item in a context. As in Witten and
// Bell (1991), a context that has had more kinds of item leans more on the items'
// shares of the whole corpus.
type predictor struct {
	uses map[int]float64 // by item, in the whole corpus
	all  float64

	pairs         map[[2]int]float64
	totals, kinds map[int]float64 // by context
}

func newPredictor() *predictor {
	return &predictor{uses: map[int]float64{}, pairs: map[[2]int]float64{}, totals: map[int]float64{}, kinds: map[int]float64{}}
}

func (p *predictor) meet(items ...int) {
	for _, item := range items {
		p.uses[item]++
		p.all++
	}
}

func (p *predictor) share(item int) float64 { return p.uses[item] / p.all }

// count adds an item (+1) or takes it out (-1).
func (p *predictor) count(context, item int, times float64) {
	pair := [2]int{context, item}
	if p.pairs[pair] == 0 || p.pairs[pair]+times == 0 {
		p.kinds[context] += times
	}
	p.pairs[pair] += times
	p.totals[context] += times
}

func (p *predictor) probability(context, item int) float64 {
	prior := p.kinds[context] + 1
	return (p.pairs[[2]int{context, item}] + prior*p.share(item)) / (p.totals[context] + prior)
}
