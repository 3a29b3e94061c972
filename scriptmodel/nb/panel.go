package nb

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// A panel is the drawing of one setting's fit, as far as it has come.
type panel struct {
	Status, Scores, Verdict string
	Pictures                []picture

	cfg  scriptmodel.Config
	text string
	done bool
	// unfinished lets a fit go on after a message that changed none of its settings.
	unfinished *scriptmodel.Sampler
}

type picture struct {
	Name          string
	Source        template.URL
	Width, Height int
}

func newPanel(cfg scriptmodel.Config, r *scriptmodel.Result) panel {
	p := panel{cfg: cfg, text: r.String(), done: r.Sweeps() == cfg.Iterations, Scores: scores(r)}
	if events := r.Events().Nrow(); p.done {
		p.Status, p.Verdict = fmt.Sprintf("%d events after %d sweeps", events, r.Sweeps()), r.Verdict()
	} else {
		p.Status = fmt.Sprintf("%d events at sweep %d of %d …", events, r.Sweeps(), cfg.Iterations)
	}
	p.add("script", plots.Script(r))
	p.add("trace", plots.Trace(r))
	return p
}

// failedPanel says why a setting cannot be fitted, and leaves the sliders alive.
func failedPanel(cfg scriptmodel.Config, err error) panel {
	status := "Cannot fit this: " + err.Error()
	return panel{cfg: cfg, Status: status, text: status, done: true}
}

func (p *panel) add(name string, f figure) {
	svg, err := f.SVG()
	if err != nil {
		p.Verdict += fmt.Sprintf(" No %s: %v.", name, err)
		return
	}
	width, height := svgSize(svg)
	source := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	p.Pictures = append(p.Pictures, picture{name, template.URL(source), width, height})
}

func scores(r *scriptmodel.Result) string {
	metrics := r.Metrics()
	if metrics.Nrow() == 0 {
		return "No scores: the corpus has no gold labels."
	}
	tasks := metrics.Col("task").Records()
	for i, f1 := range metrics.Col("f1").Float() {
		tasks[i] += fmt.Sprintf("\u00a0%.2f", f1)
	}
	return "F1: " + strings.Join(tasks, ", ")
}

// sideBySide draws the current setting beside the pinned one.
func sideBySide(current, pinned panel) output {
	type column struct {
		Role, Heading, Changes string
		Panel                  panel
	}
	columns := []column{
		{"current", "Current", changes(current.cfg, pinned.cfg), current},
		{"pinned", "Pinned", changes(pinned.cfg, current.cfg), pinned},
	}
	if current.cfg == pinned.cfg {
		columns[1].Panel = panel{Status: "The same settings. After a move, their fit stays here to compare with."}
	}
	return output{text: current.text, html: fill("view", columns)}
}
