package gibbs

import "github.com/scriptmodel/toolkit/internal/numeric"

// A lexicon holds the collapsed Dirichlet-multinomial word distributions of
// all event types, or of all participant types. Its matrices are word by word,
// so that the weights of one word under every type lie side by side.
type lexicon struct {
	size, types int
	WordPrior

	count  []int32   // N_w^e
	prior  []float64 // gamma_e^w
	weight []float64 // their sum
	total  []int     // the words of each type
	mass   float64   // the sum of a type's pseudo-counts, the same for all

	eta  []float64 // type by type; empty without a Gaussian
	work priorWork
}

func newLexicon(size, types int, prior WordPrior) *lexicon {
	l := &lexicon{
		size: size, types: types, WordPrior: prior,
		count:  make([]int32, size*types),
		prior:  make([]float64, size*types),
		weight: make([]float64, size*types),
		total:  make([]int, types),
	}
	if size == 0 {
		l.Gaussian = nil
	}
	if l.Gaussian != nil {
		l.eta = make([]float64, size*types)
		l.work = newPriorWork(size, types)
	}
	return l
}

func (l *lexicon) add(word, t, n int) {
	cell := word*l.types + t
	l.count[cell] += int32(n)
	// Adding n to the weight would round differently after a restore.
	l.weight[cell] = float64(l.count[cell]) + l.prior[cell]
	l.total[t] += n
}

// weights returns the word's count plus pseudo-count under each type.
func (l *lexicon) weights(word int) []float64 {
	return l.weight[word*l.types : (word+1)*l.types]
}

func (l *lexicon) setPrior(word, t int, pseudoCount float64) {
	cell := word*l.types + t
	l.prior[cell] = pseudoCount
	l.weight[cell] = float64(l.count[cell]) + pseudoCount
}

func (l *lexicon) refreshPriors() {
	if l.Gaussian != nil {
		l.mass = l.Scale
		for t := range l.types {
			l.applyEta(t)
		}
		return
	}
	l.mass = l.Symmetric * float64(max(l.size, 1))
	for word := range l.size {
		for t := range l.types {
			l.setPrior(word, t, l.Symmetric)
		}
	}
}

// logLikelihood is the log of Eq. 6.3 over all types:
//
//	prod_e prod_w rising(gamma_e^w, N_w^e) / rising(sum_w gamma_e^w, N^e)
func (l *lexicon) logLikelihood() float64 {
	product := newLogProduct()
	for cell, n := range l.count {
		if n > 0 {
			product.rising(l.prior[cell], int(n))
		}
	}
	sum := product.log()
	for _, n := range l.total {
		sum -= numeric.LogRising(l.mass, n)
	}
	return sum
}

// exchange swaps everything that two types own.
func (l *lexicon) exchange(a, b int) {
	for row := 0; row < len(l.count); row += l.types {
		exchange(l.count, row+a, row+b)
		exchange(l.prior, row+a, row+b)
		exchange(l.weight, row+a, row+b)
	}
	exchange(l.total, a, b)
	if l.Gaussian != nil {
		for word := range l.size {
			exchange(l.eta, a*l.size+word, b*l.size+word)
		}
		exchange(l.work.logDensity, a, b)
	}
}

// WordProbability is the predictive probability of a word under event type e.
func (c *Mallows) WordProbability(word, e int) float64 {
	return c.words.weights(word)[e] / (float64(c.words.total[e]) + c.words.mass)
}
