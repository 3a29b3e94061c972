package script

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

const (
	// wordPrior is the weight, in words, of the whole corpus in an event's words.
	wordPrior = 4.0
	// discount is taken off each count of a word in an event.
	discount = 0.6
	// foreignUnknown is the share of a foreign step's words that are unknown outright.
	foreignUnknown = 0.5
)

// lengthPrior is the corpus's weight, in steps, in the length of an event's steps.
const lengthPrior = 20

// A wordModel draws a step of event e: a Poisson number of words, each with the
// probability of absolute discounting,
//
//	p(w | e) = (max(n[e][w] - discount, 0) + spare[e] base[w]) / (n[e] + wordPrior)
//
// where spare[e] is wordPrior and all that was discounted. So an event that
// is put in many ways expects yet another. The base gives a word its share of
// the pairs of an event and a word, and text.Unknown the share of words seen once.
type wordModel struct {
	uses    [][]use // by word
	base    []float64
	unknown float64
	// These are by label.
	spare, total, length []float64
	steps                []float64
}

// A use is how often an event has a word.
type use struct {
	event int
	count float64
}

func newWordModel(d trainingSet) *wordModel {
	labels := len(d.Order) + 1
	m := &wordModel{
		uses: make([][]use, d.Words), base: make([]float64, d.Words),
		spare: make([]float64, labels), total: make([]float64, labels), length: make([]float64, labels), steps: make([]float64, labels),
	}
	for i, steps := range d.Steps {
		for j, step := range steps {
			m.count(step, d.Labels[i][j])
		}
	}
	meanLength := (floats.Sum(m.total) + 1) / (floats.Sum(m.steps) + 1)
	for e := range labels {
		m.length[e] = (m.total[e] + lengthPrior*meanLength) / (m.steps[e] + lengthPrior)
		m.spare[e] += wordPrior
		m.total[e] += wordPrior
	}
	once := 0.0
	for w, uses := range m.uses {
		m.base[w] = float64(len(uses))
		if len(uses) == 1 && uses[0].count == 1 {
			once++
		}
	}
	pairs := floats.Sum(m.base)
	m.unknown = (once + 1) / (pairs + 2)
	if pairs == 0 {
		m.unknown = 1
	}
	floats.Scale(1/pairs, m.base)
	return m
}

func (m *wordModel) count(step bag, e int) {
	m.steps[e]++
	m.total[e] += float64(len(step))
	for _, w := range step {
		i := 0
		for i < len(m.uses[w]) && m.uses[w][i].event != e {
			i++
		}
		if i == len(m.uses[w]) {
			m.uses[w] = append(m.uses[w], use{event: e})
			m.spare[e] += discount
		}
		m.uses[w][i].count++
	}
}

// word sets p to the word's probability under each label.
func (m *wordModel) word(p []float64, w int) {
	if w == text.Unknown {
		floats.ScaleTo(p, m.unknown, m.spare)
	} else {
		floats.ScaleTo(p, (1-m.unknown)*m.base[w], m.spare)
		for _, u := range m.uses[w] {
			p[u.event] += u.count - discount
		}
	}
	floats.Div(p, m.total)
	// The few steps that a fit left without an event say little of all foreign ones.
	if w == text.Unknown {
		p[None] = (1-foreignUnknown)*m.unknown + foreignUnknown
	} else {
		p[None] = (1 - foreignUnknown) * (1 - m.unknown) * m.base[w]
	}
}

// logWords returns the log probability of a step's words under each label.
func (m *wordModel) logWords(step bag) []float64 {
	p, word := make([]float64, len(m.total)), make([]float64, len(m.total))
	for _, w := range step {
		m.word(word, w)
		for e := range p {
			p[e] += math.Log(word[e])
		}
	}
	return p
}

// logStep is logWords with the probability of there being so many.
func (m *wordModel) logStep(step bag) []float64 {
	p := m.logWords(step)
	for e := range p {
		p[e] += distuv.Poisson{Lambda: m.length[e]}.LogProb(float64(len(step)))
	}
	return p
}
