package plots

import "gonum.org/v1/plot/vg"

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
