package scoring

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// An item is a step or a mention, with the numbers of its two clusters.
type item struct{ esd, gold, system int }

// itemsOf puts each step without an event in a cluster of its own: such steps
// are not each other's paraphrases.
func itemsOf(steps []Step) []item {
	var golds numeric.Numbering[string]
	items := make([]item, len(steps))
	for i, step := range steps {
		items[i] = item{step.ESD, golds.Add(step.Gold), step.Event}
		if step.Event == 0 {
			items[i].system = -1 - i
		}
	}
	return items
}

func exchanged(items []item) []item {
	items = slices.Clone(items)
	for i, it := range items {
		items[i].gold, items[i].system = it.system, it.gold
	}
	return items
}

// A measure gives what one cluster adds to a precision, from its size and the
// sum of the squares of its overlaps with the gold clusters.
type measure func(size, squares float64) fraction

// bCubed credits each item with the share of its cluster that has its label.
func bCubed(size, squares float64) fraction {
	return fraction{fraction{squares, size}.value(), size}
}

// pairsWithin credits each two items of a cluster that have one label.
func pairsWithin(size, squares float64) fraction {
	return fraction{(squares - size) / 2, size * (size - 1) / 2}
}

// precision sums a measure over the system's clusters. With the two labellings
// exchanged it is the recall.
func (m measure) precision(items []item, esds int) ledger {
	type cluster struct{ size, squares float64 }
	var systems numeric.Numbering[int]
	clusters, overlaps := make([]cluster, len(items)), map[[2]int]float64{}
	// move adds an item (+1) or takes it out (-1), and returns the change.
	move := func(it item, by float64) fraction {
		c, overlap := &clusters[systems.Add(it.system)], [2]int{it.gold, it.system}
		before := m(c.size, c.squares)
		c.size, c.squares = c.size+by, c.squares+2*by*overlaps[overlap]+1
		overlaps[overlap] += by
		return m(c.size, c.squares).minus(before)
	}
	for _, it := range items {
		move(it, 1)
	}
	l := ledger{lost: make([]fraction, esds)}
	for _, c := range clusters[:len(systems.Values)] {
		l.fraction = l.plus(m(c.size, c.squares))
	}
	for esd, own := range runs(items, func(it item) int { return it.esd }) {
		for _, it := range own {
			l.lost[esd] = l.lost[esd].minus(move(it, -1))
		}
		for _, it := range own {
			move(it, 1)
		}
	}
	return l
}

func (m measure) score(steps []Step) Score {
	items, scored := itemsOf(steps), scoredESDs(steps)
	return newScore(m.precision(items, len(scored)), m.precision(exchanged(items), len(scored)), scored, len(steps))
}

// Events is B-cubed (Bagga and Baldwin 1998).
func Events(steps []Step) Score { return measure(bCubed).score(steps) }

// Paraphrase scores "means the same" over all pairs of steps.
func Paraphrase(steps []Step) Score { return measure(pairsWithin).score(steps) }

// A Mention is a noun that the gold standard or the system takes for a
// participant. Mentions are given in corpus order.
type Mention struct {
	ESD int
	// Gold is its true type, or empty if the mention is spurious.
	Gold string
	// Type is the system's, from 1, or 0 if the system missed the mention.
	Type int
}

// Participants is B-cubed with the adjustment of Cai and Strube (2010). A
// missed mention counts as a system singleton. A spurious one is left out of
// recall, and counts in precision as a gold singleton unless the system left it
// alone too.
func Participants(mentions []Mention) Score {
	steps, sizes := make([]Step, len(mentions)), map[int]int{}
	for i, m := range mentions {
		steps[i] = Step{m.ESD, m.Gold, m.Type}
		sizes[m.Type]++
	}
	var claimed, wanted []item
	for i, it := range itemsOf(steps) {
		if m := mentions[i]; m.Gold != "" {
			claimed, wanted = append(claimed, it), append(wanted, it)
		} else if sizes[m.Type] > 1 {
			claimed = append(claimed, item{it.esd, -1 - i, it.system})
		}
	}
	scored := scoredESDs(steps)
	m := measure(bCubed)
	return newScore(m.precision(claimed, len(scored)), m.precision(exchanged(wanted), len(scored)), scored, len(wanted))
}
