package nb

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// A panel is the drawing of one setting's fit, as far as it has come.
type panel struct {
	Status, Score, GoldScores string
	Pictures                  []picture
	Remarks                   []string

	cfg  scriptmodel.Config
	text string
	done bool
	// script and score are set once the fit is complete.
	script *script.Script
	score  sweep.Score
}

func newPanel(cfg scriptmodel.Config, r *scriptmodel.Result) panel {
	p := panel{cfg: cfg, text: resultText(r), done: r.Sweeps() == cfg.Iterations, GoldScores: goldScores(r)}
	events := len(fitting.ScriptOf(r).Events)
	if p.done {
		p.Status = fmt.Sprintf("%d events after %d sweeps", events, r.Sweeps())
		p.Remarks = []string{inGoTerms(r.Verdict())}
		for _, note := range r.Notes() {
			p.Remarks = append(p.Remarks, inGoTerms(note))
		}
		p.script, p.score = fitting.ScriptOf(r), sweep.ScoreOf(r)
		p.Score = fmt.Sprintf("%.3f", p.score.Value) // its own error would mislead: see comparison
	} else {
		p.Status = fmt.Sprintf("%d events at sweep %d of %d", events, r.Sweeps(), cfg.Iterations)
	}
	p.addScript(r)
	p.add("trace", "The chains' trace over the sweeps", plots.Trace(r))
	return p
}

// failedPanel says why a setting cannot be fitted, and leaves the sliders alive.
func failedPanel(cfg scriptmodel.Config, err error) panel {
	status := "Cannot fit this: " + inGoTerms(err.Error())
	return panel{cfg: cfg, Status: status, text: status, done: true}
}

func (p panel) drawn() bool { return p.Status != "" }

func (p panel) isFitOf(cfg scriptmodel.Config) bool { return p.done && p.cfg == cfg }

// summary is the complete fit in words.
func (p panel) summary(pinned panel) string {
	if p.script == nil {
		return p.Status
	}
	return fmt.Sprintf("%s. Score without labels: %s. %s", p.Status, p.Score, comparison(p, pinned))
}

// comparison is empty unless there are two complete fits. Two fits of one corpus
// share most of their errors, so it goes by the error of their difference.
func comparison(current, pinned panel) string {
	if current.cfg == pinned.cfg || current.script == nil || pinned.script == nil {
		return ""
	}
	return judgement(current.score.Compare(pinned.score))
}

// judgement gives the margin that [sweep.Difference.Clear] holds the difference against.
func judgement(d sweep.Difference) string {
	if math.IsNaN(d.Value) {
		return "The two fits cut the write-ups into different steps, so their scores cannot be compared."
	}
	verdict := "within the noise"
	if d.Clear() && d.Value > 0 {
		verdict = "better"
	} else if d.Clear() {
		verdict = "worse"
	}
	return fmt.Sprintf("Against the pin: %s. The score changes by %+.4f, and chance explains up to %.4f (two standard errors of the change).", verdict, d.Value, 2*d.Noise)
}

// columnWidth is about half a notebook's, so that a picture's text is not shrunk.
const columnWidth = 4.5 * vg.Inch

func (p *panel) addScript(r *scriptmodel.Result) {
	p.add("script", "The script: "+strings.Join(r.Events().Col("name").Records(), "; "), plots.Script(r))
}

func (p *panel) add(name, description string, f *plots.Figure) {
	f.Width = columnWidth
	svg, err := f.SVG()
	if err != nil {
		p.Remarks = append(p.Remarks, fmt.Sprintf("No %s: %v.", name, err))
		return
	}
	p.Pictures = append(p.Pictures, newPicture(name, description, svg))
}

// goldScores is empty for a corpus without gold labels.
func goldScores(r *scriptmodel.Result) string {
	var tasks []string
	for _, s := range scoring.Of(fitting.ScriptOf(r)) {
		tasks = append(tasks, fmt.Sprintf("%s\u00a0%.2f", s.Task, s.F1))
	}
	if len(tasks) == 0 {
		return ""
	}
	return "F1: " + strings.Join(tasks, ", ")
}

// sideBySide draws the current setting beside the pinned one. Once the
// exploration has ended, a fit that is not complete will stay so.
func sideBySide(current, pinned panel, ended bool) string {
	type column struct {
		Role, Heading, Changes string
		Panel                  panel
	}
	var view struct {
		Columns    []column
		Moved      *movement
		Comparison string
	}
	view.Columns = []column{
		{"current", "Current", changes(current.cfg, pinned.cfg), current.withProgress(ended)},
		{"pinned", "Pinned", changes(pinned.cfg, current.cfg), pinned.withProgress(ended)},
	}
	switch {
	case current.cfg == pinned.cfg:
		view.Columns[1].Panel = panel{Status: "The same settings. After a move, their fit stays here to compare with."}
	case current.script != nil && pinned.script != nil:
		view.Comparison, view.Moved = comparison(current, pinned), movedSteps(pinned.script, current.script)
	case !ended:
		view.Comparison = "The two fits are compared when both are complete."
	}
	return fill("view", view)
}

func (p panel) withProgress(ended bool) panel {
	switch {
	case p.done:
	case !p.drawn():
		p.Status = "Not fitted yet."
	case ended:
		p.Status = "Stopped early: " + p.Status + "."
	default:
		p.Status += " …"
	}
	return p
}
