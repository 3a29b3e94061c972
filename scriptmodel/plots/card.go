package plots

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A card is the box of one event, or of the start or the end.
type card struct {
	script.Node
	width vg.Length
	name  []string
	// who is its speaker or its participants.
	who string
	hue int
}

const (
	// The room for the number on a card's left, and for the share on its right.
	cardIndent, shareRoom vg.Length = 28, 31
	// The size of the start and the end.
	borderWidth, borderHeight vg.Length = 64, 16
)

// newCards returns those of the nodes, between the start and the end.
func newCards(g script.Graph, nodes []script.Node, width vg.Length, compact bool) []card {
	cards := []card{{Node: script.Node{Event: script.Start, Name: "start"}, width: borderWidth}}
	room := width - cardIndent - shareRoom
	for _, node := range nodes {
		c := card{Node: node, width: width, name: nameText(node).wrap(node.Name, room, 4), hue: g.Hue(node)}
		if !compact || node.Speaker != "" {
			c.who = tinyText.clip(cmp.Or(node.Who(), strings.Join(node.Participants, ", ")), room)
		}
		cards = append(cards, c)
	}
	return append(cards, card{Node: script.Node{Event: script.End, Name: "end"}, width: borderWidth})
}

func nameText(node script.Node) textStyle {
	if node.Optional {
		return bodyText
	}
	return bodyText.bold()
}

func (c card) textHeight() vg.Length {
	height := leading(bodyText) * vg.Length(len(c.name))
	if c.who != "" {
		height += leading(tinyText)
	}
	return height
}

func (c card) height() vg.Length {
	if c.Event < 0 {
		return borderHeight
	}
	if c.Free || c.Repeated {
		return max(c.textHeight()+9, 25) // its mark stands under its share
	}
	return c.textHeight() + 9
}

func (c card) paint(f *Figure, p *pen, x, y, height vg.Length) {
	if c.Event < 0 {
		p.fill(ink, p.roundBox(x, y, c.width, height, height/2))
		p.text(smallText.bold().centred().in(white), x+c.width/2, y+height/2, c.Name)
		return
	}
	f.frame(p, c, p.roundBox(x, y, c.width, height, 6))
	middle, number := y+height/2, tinyText.bold().centred()
	if c.Optional {
		p.fill(f.shade(c.hue, 0.16), p.circle(x+14, middle, 8.5))
		number.color = ink
	} else {
		p.fill(f.shade(c.hue, 1), p.circle(x+14, middle, 8.5))
		number.color = inkOn(f.shade(c.hue, 0.9))
	}
	p.text(number, x+14, middle, strconv.Itoa(c.Event))
	top, nameHeight := middle-c.textHeight()/2, leading(bodyText)*vg.Length(len(c.name))
	p.lines(nameText(c.Node), x+cardIndent, top+nameHeight/2, c.name)
	p.text(tinyText, x+cardIndent, top+nameHeight+leading(tinyText)/2, c.who)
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

// frame draws the outline that tells an event's kind.
func (f *Figure) frame(p *pen, c card, shape vg.Path) {
	border := solid(f.shade(c.hue, 1), 1)
	if c.Optional {
		border.Dashes, border.Width = []vg.Length{3, 2.2}, 0.8
	} else {
		p.fill(f.shade(c.hue, 0.11), shape)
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

func (f *Figure) explainCards(g script.Graph) {
	shown, speakers := g.Drawn(), g.Speakers()
	sample := func(node script.Node) func(*pen) {
		return func(p *pen) {
			f.frame(p, card{Node: node, hue: g.Hue(node)}, p.roundBox(0, -6, sampleWidth, 12, 3))
			if node.Free {
				shuffle(f, p, sampleWidth/2, 0)
			}
		}
	}
	for i, speaker := range speakers[:min(len(speakers), script.Hues)] {
		f.explainFill(speaker, f.shade(i, 1))
	}
	f.explain("usual", sample(script.Node{}))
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
