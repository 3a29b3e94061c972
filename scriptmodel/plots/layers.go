package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

// A slot is a place in a layer: an event, or a gap that a long arrow passes through.
type slot struct {
	// node is nil in a gap.
	node         *outline.Node
	layer        int
	x, width     vg.Length
	above, below []*slot
}

// layers is a drawing of a graph by the method of Sugiyama, Tagawa and Toda:
// every arrow goes from one layer down to the next.
type layers [][]*slot

const (
	slotGap  vg.Length = 12
	gapWidth vg.Length = 2
	passes             = 12
)

// arrange places the events that are not rare. Each is cardWidth wide.
func arrange(o outline.Outline, cardWidth vg.Length) layers {
	slots := make([]*slot, len(o.Nodes)+1)
	for i := range o.Nodes {
		slots[i+1] = &slot{node: &o.Nodes[i], width: cardWidth}
	}
	// Arrows are sorted and lead to higher numbers, so one pass finds the longest paths.
	for _, a := range o.Arrows {
		slots[a.To].layer = max(slots[a.To].layer, slots[a.From].layer+1)
	}
	sinkSources(o, slots)

	var l layers
	for _, s := range slots[1:] {
		if !s.node.Rare {
			l.add(s)
		}
	}
	for _, a := range o.Arrows {
		from, to := slots[a.From], slots[a.To]
		for from.layer < to.layer {
			next := to
			if from.layer+1 < to.layer {
				next = &slot{layer: from.layer + 1, width: gapWidth}
				l.add(next)
			}
			from.below, next.above = append(from.below, next), append(next.above, from)
			from = next
		}
	}
	l.untangle()
	l.straighten()
	return l
}

// sinkSources moves each event that no arrow leads to down to just above its successors.
func sinkSources(o outline.Outline, slots []*slot) {
	for _, s := range slots[1:] {
		var next []int
		for _, a := range o.Arrows {
			if a.From == s.node.Event {
				next = append(next, slots[a.To].layer)
			}
		}
		if s.layer == 0 && len(next) > 0 {
			s.layer = slices.Min(next) - 1
		}
	}
}

func (l *layers) add(s *slot) {
	for len(*l) <= s.layer {
		*l = append(*l, nil)
	}
	s.x = vg.Length(len((*l)[s.layer]))
	(*l)[s.layer] = append((*l)[s.layer], s)
}

// untangle sorts each layer by where its neighbours are, downwards and upwards
// in turn, and keeps the order with the fewest crossings. Meanwhile x is a rank.
func (l layers) untangle() {
	best, fewest := l.clone(), l.crossings()
	for pass := 0; pass < passes && fewest > 0; pass++ {
		for i := range l {
			layer, neighbours := l[i], func(s *slot) []*slot { return s.above }
			if pass%2 == 1 {
				layer, neighbours = l[len(l)-1-i], func(s *slot) []*slot { return s.below }
			}
			slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Compare(a.pull(neighbours(a)), b.pull(neighbours(b))) })
			for rank, s := range layer {
				s.x = vg.Length(rank)
			}
		}
		if n := l.crossings(); n < fewest {
			best, fewest = l.clone(), n
		}
	}
	copy(l, best)
}

func (l layers) clone() layers {
	c := make(layers, len(l))
	for i, layer := range l {
		c[i] = slices.Clone(layer)
	}
	return c
}

func (l layers) crossings() int {
	n := 0
	for _, layer := range l {
		var ends []vg.Length // of the arrows from further left
		for _, s := range layer {
			for _, to := range s.below {
				for _, end := range ends {
					if end > to.x {
						n++
					}
				}
			}
			for _, to := range s.below {
				ends = append(ends, to.x)
			}
		}
	}
	return n
}

// pull is the mean place of some neighbours, or the slot's own if there are none.
func (s *slot) pull(neighbours []*slot) vg.Length {
	if len(neighbours) == 0 {
		return s.x
	}
	var sum vg.Length
	for _, n := range neighbours {
		sum += n.x
	}
	return sum / vg.Length(len(neighbours))
}

// straighten puts each slot as nearly under those that lead to it as its layer
// has room for. An event alone in its layer returns to x = 0, so that a plain
// sequence is one straight line.
func (l layers) straighten() {
	for _, layer := range l {
		for _, s := range layer {
			s.x = 0
			if len(layer) > 1 {
				s.x = s.pull(s.above)
			}
		}
		separate(layer)
	}
}

// separate moves overlapping slots apart by the least squared distance, by
// pooling neighbours into blocks that move as one.
func separate(layer []*slot) {
	type block struct {
		first      int
		sum, count vg.Length
	}
	var blocks []block
	offsets := make([]vg.Length, len(layer)) // the slots' places if all touched
	for i, s := range layer {
		if i > 0 {
			offsets[i] = offsets[i-1] + (layer[i-1].width+s.width)/2 + slotGap
		}
		b := block{i, s.x - offsets[i], 1}
		for n := len(blocks) - 1; n >= 0 && blocks[n].sum/blocks[n].count > b.sum/b.count; n-- {
			b, blocks = block{blocks[n].first, blocks[n].sum + b.sum, blocks[n].count + b.count}, blocks[:n]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		for i := b.first; i < b.first+int(b.count); i++ {
			layer[i].x = b.sum/b.count + offsets[i]
		}
	}
}

// bounds returns the left and right edges of the drawing.
func (l layers) bounds() (left, right vg.Length) {
	for _, layer := range l {
		for _, s := range layer {
			left, right = min(left, s.x-s.width/2), max(right, s.x+s.width/2)
		}
	}
	return left, right
}
