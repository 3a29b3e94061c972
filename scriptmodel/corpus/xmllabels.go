package corpus

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A label is one member of a DeScript paraphrase set: a step's gold event.
type label struct {
	step  stepKey
	event string
	at    message.Place
}

type stepKey struct {
	esd  string
	slot int
}

func (x *xmlReader) addLabel(item xml.StartElement, at message.Place) error {
	n, err := slot(item, at)
	if err != nil {
		return err
	}
	esd := scriptID(grid.Attribute(item, "source"), grid.Attribute(item, "script"))
	x.labels = append(x.labels, label{stepKey{esd, n}, x.event, at})
	return nil
}

// isEventType is false for the labels of DeScript that mean "none of these".
func isEventType(event string) bool {
	event = strings.ToLower(event)
	return event != "unrelev" && event != "relnscrev" && !strings.HasPrefix(event, "other_")
}

// applyLabels joins labels to steps by id and slot, as their texts may differ.
func applyLabels(parts []*part) error {
	var steps map[stepKey][]*draftStep
	for _, p := range parts {
		if steps == nil && len(p.labels) > 0 {
			steps = indexSteps(parts)
		}
		for _, l := range p.labels {
			found := steps[l.step]
			if len(found) != 1 {
				return fmt.Errorf("%s: %s: this label is for slot %d of the ESD %s, which the input has %d times: "+
					"give gold labels together with all ESD files of their scenario, and no others",
					p.path, l.at, l.step.slot, quote(l.step.esd), len(found))
			}
			if found[0].GoldNoEvent = found[0].Gold == "" && !isEventType(l.event); isEventType(l.event) {
				found[0].Gold = l.event
			}
		}
	}
	return nil
}

func indexSteps(parts []*part) map[stepKey][]*draftStep {
	steps := map[stepKey][]*draftStep{}
	for _, p := range parts {
		for _, d := range p.drafts {
			for i := range d.steps {
				key := stepKey{d.id, d.steps[i].position}
				steps[key] = append(steps[key], &d.steps[i])
			}
		}
	}
	return steps
}
