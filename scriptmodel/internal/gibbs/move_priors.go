package gibbs

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/mcmc"
)

const (
	// ellipticalPeriod spreads the types' updates over so many sweeps. An
	// update of all of them costs as much as several sweeps of the labels.
	ellipticalPeriod = 5
	// fullUpdatePeriod is that of section 7.2.
	fullUpdatePeriod = 100
	// leastShare keeps a pseudo-count from underflowing.
	leastShare = 1e-40
)

// priorWork is the working space of the updates of eta.
type priorWork struct {
	draw, candidate []float64
	used            []int     // the words that the type at hand has
	logDensity      []float64 // of each type's eta
}

func newPriorWork(size, types int) priorWork {
	return priorWork{
		draw:       make([]float64, size),
		candidate:  make([]float64, size),
		used:       make([]int, 0, size),
		logDensity: make([]float64, types),
	}
}

func (l *lexicon) etaOf(t int) []float64 { return l.eta[t*l.size : (t+1)*l.size] }

// applyEta sets type t's pseudo-counts to k softmax(eta) (Eq. 6.2).
func (l *lexicon) applyEta(t int) {
	eta := l.etaOf(t)
	top, sum := softmaxTerms(eta)
	for word, value := range eta {
		l.setPrior(word, t, l.pseudoCount(value-top, sum))
	}
	l.work.logDensity[t] = math.NaN()
}

func softmaxTerms(eta []float64) (top, sum float64) {
	top = slices.Max(eta)
	for _, value := range eta {
		sum += math.Exp(value - top)
	}
	return top, sum
}

func (l *lexicon) pseudoCount(eta, sum float64) float64 {
	return l.Scale * max(math.Exp(eta)/sum, leastShare)
}

// logPrior is the log density of all vectors eta, up to a constant.
func (l *lexicon) logPrior() float64 {
	sum := 0.0
	for t := range l.work.logDensity {
		if math.IsNaN(l.work.logDensity[t]) {
			l.work.logDensity[t] = l.Gaussian.logDensity(l.etaOf(t))
		}
		sum += l.work.logDensity[t]
	}
	return sum
}

func (l *lexicon) findUsed(t int) {
	l.work.used = l.work.used[:0]
	for word := range l.size {
		if l.count[word*l.types+t] > 0 {
			l.work.used = append(l.work.used, word)
		}
	}
}

// logEvidence is the log of Eq. 6.3 for type t. The pseudo-counts always sum to
// k, so only the words that the type has matter.
func (l *lexicon) logEvidence(t int, eta []float64, top, sum float64) float64 {
	product := newLogProduct()
	for _, word := range l.work.used {
		product.rising(l.pseudoCount(eta[word]-top, sum), int(l.count[word*l.types+t]))
	}
	return product.log()
}

// drawPriors makes the updates that are due after the given sweep.
func (l *lexicon) drawPriors(rng *rand.Rand, sweep int) {
	switch {
	case l.Gaussian == nil:
	case !l.followsLabels():
		for t := sweep % ellipticalPeriod; t < l.types; t += ellipticalPeriod {
			l.drawElliptical(rng, t)
		}
	case sweep%fullUpdatePeriod == 0:
		l.drawAllPriors(rng)
	}
}

// drawAllPriors updates every component of every type's eta (Eq. 6.1).
func (l *lexicon) drawAllPriors(rng *rand.Rand) {
	if l.Gaussian == nil {
		return
	}
	for t := range l.types {
		if !l.followsLabels() {
			l.drawElliptical(rng, t)
			continue
		}
		l.findUsed(t)
		for word := range l.size {
			l.drawComponent(rng, t, word)
		}
		l.applyEta(t)
	}
}

// drawElliptical updates a whole vector by elliptical slice sampling (Murray,
// Adams and MacKay 2010), which is exact. The thesis does not use it.
func (l *lexicon) drawElliptical(rng *rand.Rand, t int) {
	l.findUsed(t)
	logLikelihood := func(eta []float64) float64 {
		top, sum := softmaxTerms(eta)
		return l.logEvidence(t, eta, top, sum)
	}
	eta := l.etaOf(t)
	l.Gaussian.draw(rng, l.work.draw)
	mcmc.Elliptical(rng, eta, l.work.draw, l.work.candidate, logLikelihood, logLikelihood(eta))
	l.applyEta(t)
}

// followsLabels reports whether a change of label triggers updates of eta.
func (l *lexicon) followsLabels() bool { return l.Gaussian != nil && l.Gaussian.simSets != nil }

// relabelled updates the components of a word's simSet in its old and its new
// type (section 6.3.1). Choosing updates by the last change is a heuristic: it
// does not keep the posterior, although each update on its own does.
func (l *lexicon) relabelled(rng *rand.Rand, word, from, to int) {
	if from == to {
		return
	}
	for _, t := range [...]int{from, to} {
		l.findUsed(t)
		for _, similar := range l.Gaussian.simSets[word] {
			l.drawComponent(rng, t, similar)
		}
		l.applyEta(t)
	}
}

// drawComponent slice-samples one component of type t's eta given the others.
func (l *lexicon) drawComponent(rng *rand.Rand, t, word int) {
	eta := l.etaOf(t)
	mean, precision := l.Gaussian.conditional(eta, word)
	current := eta[word]
	eta[word] = mean // a stand-in that does not depend on the current value
	top, others := slices.Max(eta), 0.0
	for other, value := range eta {
		if other != word {
			others += math.Exp(value - top)
		}
	}
	eta[word] = mcmc.Slice(rng, func(value float64) float64 {
		eta[word] = value
		return l.logEvidence(t, eta, top, others+math.Exp(value-top)) - precision*(value-mean)*(value-mean)/2
	}, current, 2/math.Sqrt(precision))
}
