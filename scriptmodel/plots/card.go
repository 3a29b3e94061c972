package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A card is the box of one event.
type card struct {
	script.Node
	width vg.Length
	name  []string
	cast  string
}

// The room for the number on a card's left, and for the share on its right.
const cardIndent, shareRoom vg.Length = 28, 31

func newCard(node script.Node, format format) card {
	room := format.cardWidth - cardIndent - shareRoom
	c := card{Node: node, width: format.cardWidth, name: nameText(node).wrap(node.Name, room, 4)}
	if !format.compact {
		c.cast = tinyText.clip(strings.Join(node.Participants, ", "), room)
	}
	return c
}

func nameText(node script.Node) textStyle {
	if node.Optional {
		return bodyText
	}
	return bodyText.bold()
}

func (c card) textHeight() vg.Length {
	height := leading(bodyText) * vg.Length(len(c.name))
	if c.cast != "" {
		height += leading(tinyText)
	}
	return height
}

func (c card) height() vg.Length {
	if c.Free || c.Repeated {
		return max(c.textHeight()+9, 25) // its mark stands under its share
	}
	return c.textHeight() + 9
}

func (c card) paint(f *Figure, p *pen, x, y, height vg.Length) {
	f.frame(p, c.Node, p.roundBox(x, y, c.width, height, 6))
	middle, number := y+height/2, tinyText.bold().centred()
	if c.Optional {
		p.fill(f.shade(hueOf(c.Node), 0.16), p.circle(x+14, middle, 8.5))
		number.color = ink
	} else {
		p.fill(f.shade(hueOf(c.Node), 1), p.circle(x+14, middle, 8.5))
		number.color = inkOn(f.shade(hueOf(c.Node), 0.9))
	}
	p.text(number, x+14, middle, strconv.Itoa(c.Event))
	top, nameHeight := middle-c.textHeight()/2, leading(bodyText)*vg.Length(len(c.name))
	p.lines(nameText(c.Node), x+cardIndent, top+nameHeight/2, c.name)
	p.text(tinyText, x+cardIndent, top+nameHeight+leading(tinyText)/2, c.cast)
	signX := x + c.width - 13
	if c.Free {
		shuffle(f, p, signX, middle+5.5)
		signX -= 12
	}
	if c.Repeated {
		loop(f, p, signX, middle+5.5)
	}
	if c.Free || c.Repeated {
		middle -= 5.5
	}
	p.text(tinyText.right(), x+c.width-7, middle, table.Percent(c.Share))
}

func hueOf(node script.Node) int {
	if node.Free {
		return exceptionHue
	}
	return mainHue
}

// frame draws the outline that tells an event's kind.
func (f *Figure) frame(p *pen, node script.Node, shape vg.Path) {
	border := solid(f.shade(hueOf(node), 1), 1)
	if node.Optional {
		border.Dashes, border.Width = []vg.Length{3, 2.2}, 0.8
	} else {
		p.fill(f.shade(hueOf(node), 0.11), shape)
	}
	p.stroke(border, shape)
}

// shuffle draws arrows up and down, which mark a free event without colour.
func shuffle(f *Figure, p *pen, x, y vg.Length) {
	p.stroke(solid(f.shade(exceptionHue, 1), 1), slices.Concat(
		p.polyline(x-2.6, y+4, x-2.6, y-4), p.polyline(x-4.8, y-1.5, x-2.6, y-4, x-0.4, y-1.5),
		p.polyline(x+2.6, y-4, x+2.6, y+4), p.polyline(x+0.4, y+1.5, x+2.6, y+4, x+4.8, y+1.5)))
}

// loop draws an arrow in a circle, which marks an event that is repeated.
func loop(f *Figure, p *pen, x, y vg.Length) {
	const radius = 3.4
	ring := p.polyline(x, y-radius)
	ring.Arc(p.at(x, y), radius, math.Pi/2, 1.5*math.Pi)
	p.stroke(solid(f.arrowColor(script.Again), 1), slices.Concat(ring, p.polyline(x-2, y-radius-2, x+0.4, y-radius, x-1.6, y-radius+2.2)))
}

func (f *Figure) explainCards(nodes []script.Node) {
	sample := func(node script.Node) func(*pen) {
		return func(p *pen) {
			f.frame(p, node, p.roundBox(0, -6, sampleWidth, 12, 3))
			if node.Free {
				shuffle(f, p, sampleWidth/2, 0)
			}
		}
	}
	f.explain("usual", sample(script.Node{}))
	shown := slices.DeleteFunc(slices.Clone(nodes), func(n script.Node) bool { return n.Rare })
	if slices.ContainsFunc(shown, func(n script.Node) bool { return n.Optional }) {
		f.explain("optional: in under "+table.Percent(script.OptionalBelow), sample(script.Node{Optional: true}))
	}
	if slices.ContainsFunc(shown, func(n script.Node) bool { return n.Free }) {
		f.explain("order varies", sample(script.Node{Free: true}))
	}
	if slices.ContainsFunc(shown, func(n script.Node) bool { return n.Repeated }) {
		f.key = append(f.key, keyEntry{"repeats", func(p *pen) { loop(f, p, 4, 0) }, 8})
	}
}
