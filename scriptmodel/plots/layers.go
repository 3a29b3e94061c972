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
	// maxAbreast keeps a script with little order narrow enough to read.
	maxAbreast = 4
)

// arrange places the events that are not rare. Each is cardWidth wide.
func arrange(o outline.Outline, cardWidth vg.Length) layers {
	slots := make([]*slot, len(o.Nodes)+1)
	for i := range o.Nodes {
		slots[i+1] = &slot{node: &o.Nodes[i], width: cardWidth}
	}
	assignLayers(o, slots)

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

// assignLayers puts each event in the first layer with room under all that lead
// to it. Then those that nothing leads to sink towards what they lead to.
func assignLayers(o outline.Outline, slots []*slot) {
	abreast := map[int]int{}
	from, to := make([][]*slot, len(slots)), make([][]*slot, len(slots))
	for _, a := range o.Arrows {
		from[a.To], to[a.From] = append(from[a.To], slots[a.From]), append(to[a.From], slots[a.To])
	}
	for e := 1; e < len(slots); e++ { // arrows lead to higher numbers
		s := slots[e]
		if s.node.Rare {
			continue
		}
		for _, earlier := range from[e] {
			s.layer = max(s.layer, earlier.layer+1)
		}
		for abreast[s.layer] == maxAbreast {
			s.layer++
		}
		abreast[s.layer]++
	}
	for e := 1; e < len(slots); e++ {
		if len(from[e]) > 0 || len(to[e]) == 0 {
			continue
		}
		s, next := slots[e], slices.MinFunc(to[e], func(a, b *slot) int { return a.layer - b.layer })
		abreast[s.layer]--
		for s.layer = next.layer - 1; abreast[s.layer] == maxAbreast; {
			s.layer--
		}
		abreast[s.layer]++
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
