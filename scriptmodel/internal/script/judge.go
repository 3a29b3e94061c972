package script

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A verdict is all that a script makes of one new ESD.
type verdict struct {
	steps []step
	// chances holds the probability of each label for each step.
	// alone is the same by its words alone.
	chances, alone [][]float64
	labels         []int
	confidence     []float64
	odd            []Oddity
	next           []float64
	logLikelihood  func() float64
}

const (
	// otherTaskShare is the prior probability that an ESD tells of another task
	// altogether. Of such an ESD's steps, otherTaskForeign resemble no event.
	otherTaskShare, otherTaskForeign = 0.05, 0.8
)

func (o *oracle) judge(steps []step) verdict {
	evidence, alone := make([][]float64, len(steps)), make([][]float64, len(steps))
	for j, one := range steps {
		evidence[j] = o.evidence(one)
		alone[j] = o.alone(evidence[j])
	}
	post := o.order.infer(evidence)
	v := verdict{steps: steps, chances: post.Labels, alone: alone, next: post.Next}
	v.logLikelihood = sync.OnceValue(func() float64 { return o.logLikelihood(steps) })
	other := o.otherTask(steps)
	for j, p := range v.chances {
		if !steps[j].isSettled() {
			floats.Scale(1-other, p)
			p[None] += other
		}
		v.labels = append(v.labels, floats.MaxIdx(p))
	}
	o.findOddities(&v)
	for j, e := range v.labels {
		confidence := v.chances[j][e]
		if steps[j].isSettled() {
			confidence = steps[j].settled.Probability
		} else if e != None {
			confidence = calibrated(confidence, alone[j][e], o.events[e-1], o.esds)
		}
		v.confidence = append(v.confidence, confidence)
	}
	return v
}

// logLikelihood is of the content words alone, untempered, so that it is a
// probability, and of the same words for every script of a corpus.
func (o *oracle) logLikelihood(steps []step) float64 {
	logs := make([][]float64, len(steps))
	for j, one := range steps {
		logs[j] = o.words[content].logStep(one.words[content])
	}
	return o.order.infer(logs).LogLikelihood
}

// otherTask is the probability that an ESD tells of another task altogether, in
// which a step resembles an event only by chance. It goes by the content words
// alone: an ESD in an odd order, or in another style, is still of this task.
func (o *oracle) otherTask(steps []step) float64 {
	logOdds := numeric.Logit(otherTaskShare)
	for _, one := range steps {
		if !one.aside {
			p, _ := scaled(o.words[content].logWords(one.words[content]))
			here := floats.Dot(p, o.prior)
			logOdds += math.Log((1 - otherTaskForeign) + otherTaskForeign*p[None]/here)
		}
	}
	return numeric.Logistic(logOdds)
}
