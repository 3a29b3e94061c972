package export

import (
	"bufio"
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// XES writes the labelled steps as an event log (IEEE 1849-2016) for
// process-mining tools. An ESD is a trace, and a step is an event whose
// concept:name is the number and name of its event in the script. A step also
// has the attributes position, text, event, name and confidence.
//
// Those tools need timestamps. A step has its own if the input gave it one.
// Otherwise the steps of each ESD are a second apart, from the start of 1970.
func XES(r *scriptmodel.Result, path string) error {
	return disk.Stream(path, func(w io.Writer) error { return writeXES(w, r) })
}

const xesHeading = xml.Header + `<log xmlns="http://www.xes-standard.org/" xes.version="1849.2016" xes.features="">
 <extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
 <extension name="Time" prefix="time" uri="http://www.xes-standard.org/time.xesext"/>
 <global scope="trace"><string key="concept:name" value=""/></global>
 <global scope="event"><string key="concept:name" value=""/><date key="time:timestamp" value="1970-01-01T00:00:00.000+00:00"/></global>
 <classifier name="Event" keys="concept:name"/>
`

// An xesWriter writes elements one by one, since a tree of a large log would
// take many times the file's size.
type xesWriter struct{ *bufio.Writer }

// put leaves an error for Flush to report.
func (w xesWriter) put(pieces ...string) {
	for _, piece := range pieces {
		_, _ = w.WriteString(piece)
	}
}

func (w xesWriter) attribute(indent, kind, key, value string) {
	w.put(indent, "<", kind, ` key="`, key, `" value="`)
	_ = xml.EscapeText(w, []byte(value))
	w.put("\"/>\n")
}

func writeXES(out io.Writer, r *scriptmodel.Result) error {
	s := fitting.ScriptOf(r)
	c := s.Text.Corpus
	w := xesWriter{bufio.NewWriter(out)}
	w.put(xesHeading)
	w.attribute(" ", "string", "concept:name", title(c))
	w.attribute(" ", "string", "source", c.Origin)
	row := 0
	for _, esd := range c.ESDs {
		w.put(" <trace>\n")
		w.attribute("  ", "string", "concept:name", esd.ID)
		for i, when := range timestamps(esd) {
			const indent = "   "
			w.put("  <event>\n")
			w.attribute(indent, "string", "concept:name", script.EventLabel(s.Assigned[row], s.Name(s.Assigned[row])))
			w.attribute(indent, "date", "time:timestamp", xesTime(when))
			w.attribute(indent, "int", "position", strconv.Itoa(esd.Position(i)))
			w.attribute(indent, "string", "text", esd.Steps[i].Text)
			w.attribute(indent, "int", "event", strconv.Itoa(s.Assigned[row]))
			w.attribute(indent, "string", "name", s.Name(s.Assigned[row]))
			if s.Confidence != nil {
				w.attribute(indent, "float", "confidence", strconv.FormatFloat(s.Confidence[row], 'g', -1, 64))
			}
			w.put("  </event>\n")
			row++
		}
		w.put(" </trace>\n")
	}
	w.put("</log>\n")
	return w.Flush()
}

// timestamps returns a time for each step. In an ESD that has some, a step
// without one takes that of the step before it, or of the first that has one.
func timestamps(esd corpus.ESD) []time.Time {
	times := make([]time.Time, len(esd.Steps))
	first := slices.IndexFunc(esd.Steps, func(s corpus.Step) bool { return !s.Time.IsZero() })
	for i, step := range esd.Steps {
		switch {
		case first < 0:
			times[i] = time.Unix(int64(i), 0).UTC()
		case i <= first:
			times[i] = esd.Steps[first].Time
		case step.Time.IsZero():
			times[i] = times[i-1]
		default:
			times[i] = step.Time
		}
	}
	return times
}

// xesTime writes milliseconds, as most logs do, and more digits only where they are needed.
func xesTime(t time.Time) string {
	if t.Nanosecond()%int(time.Millisecond) != 0 {
		return t.Format("2006-01-02T15:04:05.000000-07:00")
	}
	return t.Format("2006-01-02T15:04:05.000-07:00")
}
