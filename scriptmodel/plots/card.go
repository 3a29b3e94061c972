package plots

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

// A card is the box of one event.
type card struct {
	outline.Node
	name []string
	cast string
}

const (
	cardIndent vg.Length = 28
	cardText             = cardWidth - cardIndent - 31
)

func newCard(node outline.Node) card {
	return card{node, nameText(node).wrap(node.Name, cardText, 3), tinyText.clip(strings.Join(node.Participants, ", "), cardText)}
}

func nameText(node outline.Node) textStyle {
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

func (c card) height() vg.Length { return max(c.textHeight()+9, 25) }

func (c card) paint(f *Figure, p *pen, x, y, height vg.Length) {
	f.frame(p, c.Node, p.roundBox(x, y, cardWidth, height, 6))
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
	if c.Free {
		shuffle(f, p, x+cardWidth-16, middle+5.5)
		middle -= 5.5
	}
	p.text(tinyText.right(), x+cardWidth-7, middle, percent(c.Share))
}

func hueOf(node outline.Node) int {
	if node.Free {
		return exceptionHue
	}
	return mainHue
}

// frame draws the outline that tells an event's kind.
func (f *Figure) frame(p *pen, node outline.Node, shape vg.Path) {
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

func (f *Figure) explainCards(o outline.Outline) {
	sample := func(node outline.Node) func(*pen) {
		return func(p *pen) {
			f.frame(p, node, p.roundBox(0, -6, sampleWidth, 12, 3))
			if node.Free {
				shuffle(f, p, sampleWidth/2, 0)
			}
		}
	}
	f.explain("usual", sample(outline.Node{}))
	f.explain("optional: in under "+percent(outline.OptionalBelow), sample(outline.Node{Optional: true}))
	f.explain("order varies", sample(outline.Node{Free: true}))
	if len(o.Arrows) > 0 {
		f.key = append(f.key, keyEntry{"usually comes before", func(p *pen) {
			p.stroke(solid(muted, 1), p.polyline(3, -6, 3, 2))
			p.fill(muted, arrowHead(p, 3, 6))
		}, 6})
	}
}
