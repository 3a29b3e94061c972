package experiments

import (
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

const tinyData = "a tiny model-written corpus of four ESDs about making tea"

// tinySampler starts the thesis's sampler on a corpus small enough to follow by eye.
func (l *lab) tinySampler() (*scriptmodel.Sampler, error) {
	tea, err := corpus.FromSlices([][]string{
		{"boil water", "add a teabag", "pour the water", "drink the tea"},
		{"add a teabag", "boil water", "pour the water", "drink the tea"},
		{"boil water", "pour the water", "drink the tea"},
		{"boil water", "add a teabag", "drink the tea"},
	})
	if err != nil {
		return nil, err
	}
	cfg := scriptmodel.Thesis()
	cfg.EventTypes, cfg.ParticipantTypes, cfg.NoCovar, cfg.Seed = 4, 3, true, l.Config.Seed
	return scriptmodel.NewSampler(tea, cfg)
}

func (l *lab) gibbsSteps() (Item, error) {
	s, err := l.tinySampler()
	if err != nil {
		return Item{}, err
	}
	rows := table.New(table.Int("sweep"), table.Text("esd"), table.Text("resampled"), table.Text("steps_and_types"), table.Text("inversions"), table.Float("log_joint"))
	record := func(sweep int, esd, what string) {
		steps, inversions := where(s.Assignments(), "esd", esd), where(s.Inversions(), "esd", esd)
		labelled := steps.Col("text").Records()
		for j, kind := range table.Ints(steps, "type") {
			labelled[j] = fmt.Sprintf("%s: %d", strings.Fields(labelled[j])[0], kind)
		}
		rows.Add(sweep, esd, what, strings.Join(labelled, ", "), strings.Join(inversions.Col("inversions").Records(), " "), s.LogJoint())
	}
	esds := numeric.Distinct(s.Assignments().Col("esd").Records())
	f, err := conditionals(s, esds[2])
	if err != nil {
		return Item{}, err
	}
	for _, esd := range esds {
		record(0, esd, "start")
	}
	for sweep := 1; sweep <= 2; sweep++ {
		for _, esd := range esds {
			for _, move := range []scriptmodel.Move{scriptmodel.MoveEvents, scriptmodel.MoveInversions, scriptmodel.MoveParticipants} {
				if err := s.Move(move, esd); err != nil {
					return Item{}, err
				}
				record(sweep, esd, string(move))
			}
		}
		if err := s.Move(scriptmodel.MoveRho, ""); err != nil {
			return Item{}, err
		}
		rows.Add(sweep, "all", string(scriptmodel.MoveRho), "", "", s.LogJoint())
	}
	note := "Each row draws one kind of variable given all the others, and shows the ESD afterwards, each step by its verb. The log joint may fall: this is sampling, not search."
	return Item{Table: new(rows.Frame()), Figure: f, Data: tinyData, Note: note}, nil
}

// conditionals draws what the sampler would choose from next.
func conditionals(s *scriptmodel.Sampler, esd string) (*plots.Figure, error) {
	rows := table.New(table.Text("type"), table.Text("step"), table.Float("probability"))
	for j, text := range where(s.Assignments(), "esd", esd).Col("text").Records() {
		weights, err := s.Conditional(esd, j+1)
		if err != nil {
			return nil, err
		}
		for e, probability := range weights.Col("probability").Float() {
			rows.Add(fmt.Sprintf("type %d", e+1), text, probability)
		}
	}
	f := plots.HeatMap(rows.Frame(), "type", "step", "probability")
	f.Subtitle = fmt.Sprintf("At the start: the probability of each type for each step of ESD %s, given everything else.", esd)
	return f, nil
}
