package gibbs

import (
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// A Bag is one set of words that steps emit, each from its type's distribution:
//
//	prod_e Pol(gamma; words of e) ^ power
//
// It holds the tables that all chains share.
type Bag struct {
	// rows lists for each step the words that other steps have too, and last the
	// row of its length. A word of one step weighs the same under every type.
	rows    [][]int32
	lengths []int // the distinct lengths; lengths[i] has row len(gains)+i
	ones    []float32
	// gains[w][n] is the log weight of word w under a type that has it n times,
	// and losses[n] minus the log denominator of a type's first n words.
	gains  []rising
	losses []float64
}

// A rising holds power * log(1 + n/pseudoCount) for each n, and its sums below n.
type rising struct {
	step []float32
	sum  []float64
}

func newRising(pseudoCount, power float64, most int) rising {
	r := rising{make([]float32, most+1), make([]float64, most+2)}
	for n := range r.step {
		gain := power * math.Log1p(float64(n)/pseudoCount)
		r.step[n], r.sum[n+1] = float32(gain), r.sum[n]+gain
	}
	return r
}

// commonness is the power of its frequency that a word's pseudo-count follows.
// So "the" says less about a step than a rare word does.
const commonness = 0.4

// NewBag returns the bag in which step i has the distinct words steps[i], which
// are numbered from 0 without gaps. Gamma is their mean pseudo-count.
func NewBag(steps [][]int, gamma, power float64) *Bag {
	var frequencies []int
	b, tokens := &Bag{rows: make([][]int32, len(steps))}, 0
	for _, words := range steps {
		for _, word := range words {
			frequencies = append(frequencies, make([]int, max(word+1-len(frequencies), 0))...)
			frequencies[word]++
		}
		if tokens += len(words); !slices.Contains(b.lengths, len(words)) {
			b.lengths = append(b.lengths, len(words))
		}
	}
	mass, shares := gamma*float64(max(len(frequencies), 1)), 0.0
	for _, n := range frequencies {
		shares += math.Pow(float64(n), commonness)
	}
	rowOf, tables := make([]int32, len(frequencies)), map[int]rising{}
	for word, n := range frequencies {
		if n > 1 {
			if tables[n].step == nil {
				tables[n] = newRising(mass*math.Pow(float64(n), commonness)/shares, power, n)
			}
			rowOf[word], b.gains = int32(len(b.gains)), append(b.gains, tables[n])
		}
	}
	for i, words := range steps {
		for _, word := range words {
			if frequencies[word] > 1 {
				b.rows[i] = append(b.rows[i], rowOf[word])
			}
		}
		b.rows[i] = append(b.rows[i], int32(len(b.gains)+slices.Index(b.lengths, len(words))))
	}
	longest := slices.Max(b.lengths)
	b.ones, b.losses = slices.Repeat([]float32{1}, longest+1), newRising(mass, -power, tokens+longest).sum
	return b
}

// Cells counts the weights that a chain holds for each type.
func (b *Bag) Cells() int { return len(b.gains) + len(b.lengths) }

// bagCounts are a chain's counts of a bag. A step stays in them while it is
// weighed, since it seldom moves; only its own type's weight needs mending.
type bagCounts struct {
	stepwise
	*Bag
	width   int
	counts  []int32   // word by word
	weights []float32 // the same, and then length by length
	totals  []int
}

func newBagCounts(bag *Bag, types int) *bagCounts {
	width := lanes.Padded(types)
	b := &bagCounts{
		Bag: bag, width: width, totals: make([]int, types),
		counts: make([]int32, len(bag.gains)*width), weights: make([]float32, bag.Cells()*width),
	}
	for e := range types {
		b.weighLengths(e)
	}
	return b
}

func (b *bagCounts) split(i int) (words []int32, length int) {
	last := len(b.rows[i]) - 1
	return b.rows[i][:last], b.lengths[int(b.rows[i][last])-len(b.gains)]
}

func (b *bagCounts) add(i, e, sign int) {
	words, length := b.split(i)
	if length == 0 {
		return
	}
	for _, word := range words {
		cell := int(word)*b.width + e
		b.counts[cell] += int32(sign)
		b.weights[cell] = b.gains[word].step[b.counts[cell]]
	}
	b.totals[e] += sign * length
	b.weighLengths(e)
}

func (b *bagCounts) weighLengths(e int) {
	losses, weights := b.losses[b.totals[e]:], b.weights[len(b.counts)+e:]
	for k, length := range b.lengths {
		weights[k*b.width] = float32(losses[length] - losses[0])
	}
}

func (b *bagCounts) count(esd *markovESD) {
	for j, e := range esd.events {
		b.add(esd.first+j, int(e), +1)
	}
}

func (b *bagCounts) weigh(row []float32, esd *markovESD, j int) {
	words, length := b.split(esd.first + j)
	if length == 0 {
		return
	}
	own := int(esd.events[j])
	weight := row[own] + float32(b.losses[b.totals[own]]-b.losses[b.totals[own]-length])
	for _, word := range words {
		weight += b.gains[word].step[b.counts[int(word)*b.width+own]-1]
	}
	lanes.Add(row, b.weights, b.rows[esd.first+j], b.ones)
	row[own] = weight
}

func (b *bagCounts) settle(esd *markovESD, j, drawn int) {
	if old := int(esd.events[j]); drawn != old {
		b.add(esd.first+j, old, -1)
		b.add(esd.first+j, drawn, +1)
	}
}

func (b *bagCounts) logValue() (sum float64) {
	for word, gain := range b.gains {
		for _, n := range b.counts[word*b.width:][:len(b.totals)] {
			if n > 1 {
				sum += gain.sum[n]
			}
		}
	}
	for _, n := range b.totals {
		sum += b.losses[n]
	}
	return sum
}
