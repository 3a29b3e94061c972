package grid

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A Log is an event log as two tables.
type Log struct {
	Traces, Events Records
	// Starts has the row of each trace's first event.
	Starts []int

	// open holds the names of the elements around the next one.
	open []string
	// values shares the strings that a log repeats in every trace.
	values map[string]string
	used   budget
}

// XES reads an event log (IEEE 1849) as a stream, keeping only its attributes.
func XES(r io.Reader) (*Log, error) {
	log := &Log{values: map[string]string{}}
	if err := WalkXML(bufio.NewReader(r), math.MaxInt, log.visit); err != nil {
		return nil, err
	}
	if len(log.Events.Rows) == 0 {
		return nil, errors.New("no steps found: expected a <log> of <trace> elements that hold <event>s")
	}
	log.values = nil
	return log, nil
}

func (l *Log) visit(token xml.Token, at message.Place) (err error) {
	switch token := token.(type) {
	case xml.EndElement:
		l.open = l.open[:len(l.open)-1]
	case xml.StartElement:
		err = l.add(token, at)
		l.open = append(l.open, token.Name.Local)
	}
	return err
}

func (l *Log) add(element xml.StartElement, at message.Place) error {
	inTrace := len(l.open) > 1 && l.open[0] == "log" && l.open[1] == "trace"
	switch name := element.Name.Local; {
	case name == "trace" && len(l.open) == 1:
		l.Starts = append(l.Starts, len(l.Events.Rows))
		return l.Traces.Start(at)
	case inTrace && len(l.open) == 2 && name == "event":
		return l.Events.Start(at)
	case inTrace && len(l.open) == 2:
		return l.set(&l.Traces, element, at)
	case inTrace && len(l.open) == 3 && l.open[2] == "event":
		return l.set(&l.Events, element, at)
	}
	return nil
}

func (l *Log) set(table *Records, element xml.StartElement, at message.Place) error {
	value := Attribute(element, "value")
	if shared, ok := l.values[value]; ok {
		value = shared
	} else if err := l.used.spend(at, 0, len(value)); err != nil {
		return err
	} else if len(l.values) < mostShared {
		l.values[value] = value
	}
	key := Attribute(element, "key")
	if column, ok := table.columns[key]; ok && table.Rows[len(table.Rows)-1].Cell(column) != "" {
		return nil // Some programs write an attribute twice.
	}
	return table.Set(key, value)
}

// mostShared keeps the table of shared strings small where all values differ.
const mostShared = 200_000
