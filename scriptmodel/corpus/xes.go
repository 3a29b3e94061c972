package corpus

import (
	"encoding/xml"
	"errors"
	"strings"
)

// readXES reads an event log (IEEE 1849): a trace is an ESD and an event is a
// step. Their attributes are found by name, as the keys of JSON are.
func (in Input) readXES(p *part, text string) error {
	var traces []node
	var open []string
	err := walkXML(strings.NewReader(text), maxValues, func(token xml.Token, at place) error {
		switch token := token.(type) {
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.StartElement:
			traces = addToLog(traces, strings.Join(open, "/"), token, int32(at.number))
			open = append(open, token.Name.Local)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(traces) == 0 {
		return errors.New("no steps found: expected a <log> of <trace> elements that hold <event>s")
	}
	return in.readNested(p, traces)
}

// addToLog adds an element that is inside parent. A trace's first child is the
// list of its events.
func addToLog(traces []node, parent string, element xml.StartElement, line int32) []node {
	object := node{kind: '{', line: line}
	if parent == "log" && element.Name.Local == "trace" {
		object.children = []node{{key: "steps", kind: '[', line: line}}
		return append(traces, object)
	}
	if parent != "log/trace" && parent != "log/trace/event" {
		return traces
	}
	trace := &traces[len(traces)-1]
	events := &trace.children[0]
	field := node{key: attribute(element, "key"), text: attribute(element, "value"), line: line}
	switch {
	case parent == "log/trace/event":
		event := &events.children[len(events.children)-1]
		event.children = append(event.children, field)
	case element.Name.Local == "event":
		events.children = append(events.children, object)
	case field.key == "concept:name":
		field.key = "case:concept:name" // As process-mining tools name it in a table.
		fallthrough
	default:
		trace.children = append(trace.children, field)
	}
	return traces
}
