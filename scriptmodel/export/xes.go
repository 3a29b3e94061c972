package export

import (
	"encoding/xml"
	"math"
	"strconv"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// XES writes the labelled steps as an event log (IEEE 1849-2016) for
// process-mining tools. An ESD is a trace, and a step is an event whose
// concept:name is the number and name of its event in the script. A step also
// has the attributes position, text, event, name and confidence.
//
// Write-ups have no times, so the log has none: its order is the steps' order.
func XES(r *scriptmodel.Result, path string) error { return save(r, path, renderXES) }

type xesLog struct {
	XMLName    xml.Name `xml:"log"`
	Namespace  string   `xml:"xmlns,attr"`
	Version    string   `xml:"xes.version,attr"`
	Features   string   `xml:"xes.features,attr"`
	Heading    string   `xml:",innerxml"`
	Attributes []xesAttribute
	Traces     []xesTrace `xml:"trace"`
}

const xesHeading = `
 <extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
 <global scope="trace"><string key="concept:name" value=""/></global>
 <global scope="event"><string key="concept:name" value=""/></global>
 <classifier name="Event" keys="concept:name"/>`

type xesTrace struct {
	ID     xesAttribute
	Events []xesEvent `xml:"event"`
}

type xesEvent struct{ Attributes []xesAttribute }

// An xesAttribute is an element named after its type.
type xesAttribute struct {
	XMLName xml.Name
	Key     string `xml:"key,attr"`
	Value   string `xml:"value,attr"`
}

func attribute(kind, key, value string) xesAttribute {
	return xesAttribute{xml.Name{Local: kind}, key, value}
}

func renderXES(r *scriptmodel.Result) ([]byte, error) {
	c := r.Corpus()
	log := xesLog{Namespace: "http://www.xes-standard.org/", Version: "1849.2016", Heading: xesHeading, Attributes: []xesAttribute{
		attribute("string", "concept:name", title(c)),
		attribute("string", "source", c.Origin),
	}}
	steps := r.Assignments()
	events, names, confidences := table.Ints(steps, "event"), steps.Col("name").Records(), steps.Col("confidence").Float()
	row := 0
	for _, esd := range c.ESDs {
		trace := xesTrace{ID: attribute("string", "concept:name", esd.ID)}
		for i, step := range esd.Steps {
			attributes := []xesAttribute{
				attribute("string", "concept:name", eventLabel(events[row], names[row])),
				attribute("int", "position", strconv.Itoa(i+1)),
				attribute("string", "text", step.Text),
				attribute("int", "event", strconv.Itoa(events[row])),
				attribute("string", "name", names[row]),
			}
			if !math.IsNaN(confidences[row]) {
				attributes = append(attributes, attribute("float", "confidence", strconv.FormatFloat(confidences[row], 'g', -1, 64)))
			}
			trace.Events = append(trace.Events, xesEvent{attributes})
			row++
		}
		log.Traces = append(log.Traces, trace)
	}
	body, err := xml.MarshalIndent(log, "", " ")
	return []byte(xml.Header + string(body) + "\n"), err
}
