package corpus

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/order"
)

// An xmlReader reads <script> elements of <item> elements, as DeScript and the
// thesis's segmented data have them, and DeScript's <label> elements.
type xmlReader struct {
	*part
	scenario string
	script   *draft
	event    string // of the open <label>
	item     *xmlItem
	// segmented is set if the file has a <ptcp>, which makes an item's text
	// attribute its predicate.
	segmented bool
}

type xmlItem struct {
	draftStep
	predicate    string
	content      []byte
	participants []string
}

func (in Input) readXML(p *part, text string) error {
	if err := in.refuseLabels("XML"); err != nil {
		return err
	}
	x := &xmlReader{part: p, segmented: strings.Contains(text, "<ptcp")}
	if err := grid.WalkXML(strings.NewReader(text), limit.Values, x.visit); err != nil {
		return err
	}
	if len(p.drafts) == 0 && len(p.labels) == 0 {
		return errors.New(`no steps found: expected <script> elements that hold <item original="..."/>`)
	}
	return nil
}

func (x *xmlReader) visit(token xml.Token, at message.Place) error {
	switch token := token.(type) {
	case xml.StartElement:
		return x.open(token, at)
	case xml.CharData:
		if x.item != nil {
			x.item.content = append(x.item.content, token...)
		}
	case xml.EndElement:
		return x.close(token, at)
	}
	return nil
}

func (x *xmlReader) open(element xml.StartElement, at message.Place) error {
	switch name := strings.ToLower(element.Name.Local); {
	case name == "scripts":
		x.scenario = grid.Attribute(element, "scenario")
	case name == "script" && x.script == nil:
		x.script = &draft{
			id:       scriptID(grid.Attribute(element, "source"), grid.Attribute(element, "id")),
			scenario: cmp.Or(grid.Attribute(element, "scenario"), x.scenario),
			row:      grid.Row{At: at},
		}
	case name == "label" && x.script == nil:
		x.event = grid.Attribute(element, "event")
	case name == "item" && x.script != nil && x.item == nil:
		return x.openItem(element, at)
	case name == "item" && x.event != "":
		return x.addLabel(element, at)
	case name == "ptcp" && x.item != nil:
		x.item.participants = append(x.item.participants, grid.Attribute(element, "text"))
	case name == "script", name == "item", name == "ptcp":
		return fmt.Errorf("%s: this <%s> is out of place: a <script> holds <item>s, which hold <ptcp>s", at, name)
	}
	return nil
}

func (x *xmlReader) openItem(element xml.StartElement, at message.Place) error {
	x.item = &xmlItem{predicate: grid.Attribute(element, "text")}
	x.item.Text, x.item.at, x.item.position = grid.Attribute(element, "original"), at, 1
	if n := len(x.script.steps); n > 0 {
		x.item.position = x.script.steps[n-1].position + 1
	}
	if grid.Attribute(element, "slot") == "" {
		return nil
	}
	var err error
	x.item.given = true
	x.item.position, err = slot(element, at)
	return err
}

func (x *xmlReader) close(element xml.EndElement, at message.Place) error {
	switch name := strings.ToLower(element.Name.Local); {
	case name == "item" && x.item != nil:
		step := x.item.finish(x.segmented)
		x.item = nil
		return x.add(x.script, step)
	case name == "script" && x.script != nil:
		if len(x.script.steps) == 0 {
			x.note(at, "skipped a script without steps")
		}
		slices.SortStableFunc(x.script.steps, func(a, b draftStep) int { return cmp.Compare(a.position, b.position) })
		x.keep(x.script)
		x.script = nil
	case name == "label":
		x.event = ""
	}
	return nil
}

func (item *xmlItem) finish(segmented bool) draftStep {
	if !segmented || item.predicate == "" && len(item.participants) == 0 {
		item.Text = cmp.Or(item.Text, item.predicate, clean(string(item.content)))
		return item.draftStep
	}
	// The text may spell out the whole step, participants and all.
	words := strings.Fields(item.predicate)
	mentioned := map[string]bool{}
	for _, word := range strings.Fields(strings.Join(item.participants, " ")) {
		mentioned[word] = true
	}
	if len(words) > 1 {
		if rest := slices.DeleteFunc(slices.Clone(words[1:]), func(w string) bool { return mentioned[w] }); len(rest) < len(words)-1 {
			words, item.Text = append(words[:1], rest...), cmp.Or(item.Text, item.predicate)
		}
	}
	item.segment(words, item.participants)
	return item.draftStep
}

// scriptID joins source and id, as DeScript's ids repeat between sources.
func scriptID(source, id string) string {
	if source == "" || id == "" {
		return id
	}
	return source + "-" + id
}

func slot(item xml.StartElement, at message.Place) (int, error) {
	n, ok := order.WholeNumber(grid.Attribute(item, "slot"))
	if !ok {
		return 0, fmt.Errorf("%s: the slot %s is not a whole number", at, quote(grid.Attribute(item, "slot")))
	}
	return n, nil
}
