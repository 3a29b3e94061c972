package scriptmodel

import (
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

// A predictor is a result's model of new ESDs. It is made on first use.
type predictor struct {
	once   sync.Once
	parser *english.Parser
	words  *vocabulary
	tally  *orderTally
	model  *infer.Model
	// before is Precedence by label, with 0 for foreign steps and for one event.
	before *mat.Dense
}

func (r *Result) predictor() *predictor {
	r.predictive.once.Do(func() { r.predictive.learn(r) })
	return &r.predictive
}

func (p *predictor) learn(r *Result) {
	c, fitted := r.text.Corpus, r.text
	p.parser, p.tally = reading.NewParser(c), r.tally()
	if r.drawsParticipants() {
		// Likelihoods can be compared only if they are of the same words.
		fitted = parseCorpus(c, p.parser, true)
	}
	p.words = fitted.vocabulary()
	// Not every result numbers its events in an order that its ESDs bear out.
	order := p.tally.bestOrder()
	p.before = mat.NewDense(len(order)+1, len(order)+1, nil)
	for a := range order {
		order[a]++
		for b := range a {
			precedes := p.tally.precedes(a, b)
			p.before.Set(a+1, b+1, precedes)
			p.before.Set(b+1, a+1, 1-precedes)
		}
	}
	p.model = infer.New(infer.Data{Steps: p.encode(fitted), Labels: byESD(c, r.script.Assigned), Order: order, Words: len(p.words.words)})
}

// read parses new ESDs in the light of the fitted corpus, and of no other.
func (p *predictor) read(c *corpus.Corpus) (*text, [][]infer.Step) {
	t := parseCorpus(c, p.parser, true)
	return t, p.encode(t)
}

func (p *predictor) encode(t *text) [][]infer.Step {
	steps := make([]infer.Step, len(t.Steps))
	for i, step := range t.Steps {
		for _, word := range step.Words {
			id, known := p.words.ids[word]
			if !known {
				id = infer.Unknown
			}
			steps[i] = append(steps[i], id)
		}
	}
	return byESD(t.Corpus, steps)
}
