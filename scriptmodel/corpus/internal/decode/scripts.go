package decode

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/orisano/gosax"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A scriptReader reads <script> elements of <item> elements, as DeScript and the
// thesis's segmented data have them, and DeScript's <label> elements.
type scriptReader struct {
	steps, scripts  grid.Table
	scenario, event string
	// These are of the open <item>.
	original, predicate, content string
	participants                 []string
	slot                         int
	// segmented is set if the file has a <ptcp>, which makes an item's text
	// attribute its predicate.
	segmented bool
}

func scripts(text string, _ columns.Want) (*grid.Table, error) {
	x := &scriptReader{segmented: strings.Contains(text, "<ptcp")}
	if err := walkXML(strings.NewReader(text), x.visit); err != nil {
		return nil, err
	}
	t := &x.steps
	if len(t.Rows) == 0 || t.IsGold && t.Starts != nil {
		return nil, errors.New(`no steps found: expected <script> elements that hold <item original="..."/>, or else only <label> elements`)
	}
	t.Format, t.Text = "XML", t.Column("text", "", "")
	if outer := t.Adopt(x.scripts.Columns); len(outer) > 0 {
		t.ID = outer[0]
	}
	return t, nil
}

func (x *scriptReader) visit(n *node) error {
	within := func(name string) bool {
		return slices.ContainsFunc(n.path[:len(n.path)-1], func(open string) bool { return strings.EqualFold(open, name) })
	}
	t := &x.steps
	switch name := strings.ToLower(n.name()); {
	case n.kind == gosax.EventText && (name == "item" || within("item")):
		x.content += unescape(n.data)
	case n.kind == gosax.EventEnd && name == "item" && within("script"):
		x.closeItem()
	case n.kind != gosax.EventStart:
	case name == "scripts":
		x.scenario = n.attribute("scenario")
	case name == "script" && !within("script"):
		t.Open(n.at)
		x.scripts.Start(n.at)
		x.scripts.Put("id", scriptID(n, "id"))
		if x.slot = 0; cmp.Or(n.attribute("scenario"), x.scenario) != "" {
			x.scripts.Put("scenario", cmp.Or(n.attribute("scenario"), x.scenario))
		}
	case name == "label":
		x.event = n.attribute("event")
	case name == "item" && !within("item") && (within("script") || within("label")):
		var err error
		if x.slot, err = strconv.Atoi(cmp.Or(n.attribute("slot"), strconv.Itoa(x.slot+1))); err != nil {
			return n.at.Errorf("the slot %q is not a whole number", n.attribute("slot"))
		}
		t.Start(n.at)
		t.Put("slot", strconv.Itoa(x.slot))
		x.original, x.predicate, x.content, x.participants = n.attribute("original"), n.attribute("text"), "", nil
		if !within("script") {
			t.IsGold = true
			t.Put("script", scriptID(n, "script"))
			t.Put("event", x.event)
		}
	case name == "ptcp" && within("item"):
		x.participants = append(x.participants, n.attribute("text"))
	case name == "script", name == "item", name == "ptcp":
		return n.at.Errorf("this <%s> is out of place: a <script> holds <item>s, which hold <ptcp>s", name)
	}
	return t.Err
}

func (x *scriptReader) closeItem() {
	t := &x.steps
	if !x.segmented || x.predicate == "" && len(x.participants) == 0 {
		t.Put("text", cmp.Or(x.original, x.predicate, x.content))
		return
	}
	// The text may spell out the whole step, participants and all.
	words, mentioned := strings.Fields(x.predicate), strings.Fields(strings.Join(x.participants, " "))
	if len(words) > 1 {
		if rest := slices.DeleteFunc(slices.Clone(words[1:]), func(w string) bool { return slices.Contains(mentioned, w) }); len(rest) < len(words)-1 {
			words, x.original = append(words[:1], rest...), cmp.Or(x.original, x.predicate)
		}
	}
	predicate, _ := json.Marshal(append([]string{}, words...)) // Strings always marshal.
	participants, _ := json.Marshal(append([]string{}, x.participants...))
	t.Put("text", x.original)
	t.Put("predicate", string(predicate))
	t.Put("participants", string(participants))
}

// scriptID joins source and id, as DeScript's ids repeat between sources.
func scriptID(n *node, key string) string {
	if source, id := n.attribute("source"), n.attribute(key); source != "" && id != "" {
		return source + "-" + id
	}
	return n.attribute(key)
}
