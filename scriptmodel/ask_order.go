package scriptmodel

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/infer"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
)

// Relate tells how a typed step stands to each of some others, by their words
// alone. It returns a row for each other step:
//
//	step, other
//	same           the probability that they are one event
//	before, after  that they are two, and step comes before, or after, other
//	foreign        that either is no event of the script; the four sum to 1
//	event, name, other_event, other_name  their likeliest events
func (r *Result) Relate(step string, others ...string) (dataframe.DataFrame, error) {
	texts := append([]string{step}, others...)
	c := &corpus.Corpus{ESDs: []corpus.ESD{{ID: "typed"}}}
	for _, text := range texts {
		c.ESDs[0].Steps = append(c.ESDs[0].Steps, corpus.Step{Text: text})
	}
	err := c.Validate()
	if len(others) == 0 {
		err = errors.New("give at least two steps to relate")
	}
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	p := r.predictor()
	_, steps := p.read(c)
	labels := p.alone(steps[0])
	before := p.stepsBefore(labels)

	rows := table.New(table.Text("step"), table.Text("other"), table.Float("same"), table.Float("before"), table.Float("after"), table.Float("foreign"),
		table.Int("event"), table.Text("name"), table.Int("other_event"), table.Text("other_name"))
	a := labels.RawRowView(0)
	for j := 1; j < len(texts); j++ {
		b := labels.RawRowView(j)
		foreign := 1 - (1-a[infer.Foreign])*(1-b[infer.Foreign])
		e, other := floats.MaxIdx(a), floats.MaxIdx(b)
		rows.Add(step, texts[j], floats.Dot(a[1:], b[1:]), before.At(0, j), before.At(j, 0), foreign, e, r.script.name(e), other, r.script.name(other))
	}
	return rows.Frame(), nil
}

// Reorder puts the steps of each ESD in the order that the script expects,
// whatever order they are given in: esd, position, text, event, name, given.
// Given is the position that the step had, and event its likeliest by its words.
func (r *Result) Reorder(src corpus.Source) (dataframe.DataFrame, error) {
	c, err := reading.Load(src)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	p := r.predictor()
	_, esds := p.read(c)
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("event"), table.Text("name"), table.Int("given"))
	for d, esd := range c.ESDs {
		// Ties go by the alphabet, so that the given order decides nothing.
		given := upTo(len(esd.Steps))
		slices.SortStableFunc(given, func(i, j int) int { return strings.Compare(esd.Steps[i].Text, esd.Steps[j].Text) })
		steps := make([]infer.Step, len(given))
		for i, j := range given {
			steps[i] = esds[d][j]
		}
		labels := p.alone(steps)
		for place, i := range infer.Arrange(p.stepsBefore(labels)) {
			e := floats.MaxIdx(labels.RawRowView(i))
			rows.Add(esd.ID, place+1, esd.Steps[given[i]].Text, e, r.script.name(e), given[i]+1)
		}
	}
	return rows.Frame(), nil
}

// alone returns a row for each step with the probability of each label.
func (p *predictor) alone(steps []infer.Step) *mat.Dense {
	labels := mat.NewDense(len(steps), len(p.tally.steps)+1, nil)
	for i, step := range steps {
		labels.SetRow(i, p.model.Alone(step))
	}
	return labels
}

// stepsBefore returns, for every two steps, the probability that they have
// different events and the one comes before the other.
func (p *predictor) stepsBefore(labels *mat.Dense) *mat.Dense {
	var before mat.Dense
	before.Product(labels, p.before, labels.T())
	return &before
}
