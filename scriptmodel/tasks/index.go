package tasks

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
)

// An outcome is all that is kept of a task, so that memory does not grow with their steps.
type outcome struct {
	Task    string `json:"task"`
	Folder  string `json:"folder"`
	Error   string `json:"error,omitempty"`
	figures `json:"-"`

	source corpus.Source
}

// figures are what a task's result says.
type figures struct {
	Verdict             string
	ESDs, Steps, Events int
	// Usual names the events that most write-ups have, in the script's order.
	Usual []string

	f1       any // nil without gold labels
	notes    []string
	writeUps strings.Builder // as CSV
}

func (o *figures) describe(r *scriptmodel.Result) error {
	s := fitting.ScriptOf(r)
	o.ESDs, o.Steps, o.Events = len(s.Text.Corpus.ESDs), len(s.Assigned), len(s.Events)
	o.Verdict, o.notes = r.Verdict(), r.Notes()
	for _, event := range s.Events {
		if 2*event.ESDs >= o.ESDs {
			o.Usual = append(o.Usual, event.Name)
		}
	}
	for _, row := range r.Metrics().Maps() {
		if row["task"] == "events" {
			o.f1 = row["f1"]
		}
	}
	return pile.WriteUps(s).ForFile().WriteCSV(&o.writeUps)
}

func tabulate(outcomes []*outcome) dataframe.DataFrame {
	rows := table.New(table.Text("task"), table.Text("folder"), table.Int("esds"), table.Int("steps"), table.Int("events"),
		table.Text("verdict"), table.Float("events_f1"), table.Text("notes"), table.Text("error"))
	for _, o := range outcomes {
		if o.Error != "" {
			rows.Add(o.Task, "", nil, nil, nil, "", nil, "", o.Error)
			continue
		}
		rows.Add(o.Task, o.Folder, o.ESDs, o.Steps, o.Events, o.Verdict, o.f1, strings.Join(o.notes, "\n"), "")
	}
	return rows.Frame()
}

const indexFile = "index.html"

//go:embed index.html.tmpl
var indexTemplate string

// indexScript gives the links the query of the page's own address. Jupyter puts a
// token there for "Open in New Browser Tab", and refuses any file without it.
const indexScript = `for (const link of document.links) link.href = link.getAttribute("href") + location.search;`

// writeIndex leaves notes and errors out of the page, since they can name write-ups and files.
func (l listing) writeIndex(dir string) error {
	hash := sha256.Sum256([]byte(indexScript))
	index, err := template.New("index").Funcs(template.FuncMap{
		"count":      note.Count,
		"script":     func() template.JS { return indexScript },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(hash[:]) },
	}).Parse(indexTemplate)
	if err != nil {
		return err
	}
	return errors.Join(
		disk.Stream(filepath.Join(dir, indexFile), func(w io.Writer) error { return index.Execute(w, l.Tasks) }),
		table.SaveCSV(filepath.Join(dir, "tasks.csv"), tabulate(l.Tasks)),
		disk.Stream(filepath.Join(dir, "write-ups.csv"), l.stackWriteUps),
	)
}

func (l listing) stackWriteUps(w io.Writer) error {
	var parts []table.Part
	add := func(task, rows string) {
		if rows != "" {
			parts = append(parts, table.Part{Task: task, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(rows)), nil }})
		}
	}
	for _, o := range l.Tasks {
		add(o.Task, o.writeUps.String())
	}
	add("", l.Strays)
	return table.Stack(w, parts, true)
}
