package experiments

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

// These items are the figures of docs/results.md that the thesis has no part in.

func (l *lab) defaultModel() (Item, error) {
	board := newScoreboard([]Task{eventsTask, Ordering, participantsTask}, table.Text("command"), table.Text("scenario"))
	for _, sub := range l.scored {
		board.add(l, extendedModel, []*subject{sub}, "fit", sub.name)
	}
	for _, flag := range []string{"", "--meaning=false", "--markov-share=0.75", "--markov-share=0", "--chains=1", "--iterations=400"} {
		board.add(l, system(sentences(string(extendedModel), flag)), l.scored, sentences("fit", flag), average)
	}
	note := sentences(tasksNote, l.lacking(), l.tuningNote(extendedModel), l.intervalNote())
	return Item{Table: new(board.Frame()), Data: l.participantData(), Note: note}, nil
}

const rolesTuning = "The keys and settings were chosen on these same sentences."

func (l *lab) fitRoles(cfg roles.Config, parts ...string) (*roles.Result, error) {
	if l.treebank == nil {
		return nil, errors.New(`it needs the treebank: run "scriptmodel download propbank", and name its folder with --data (OnDeScript)`)
	}
	cfg.Workers = l.Config.Workers
	return roles.Fit(l.ctx, l.treebank(parts...), cfg)
}

func (l *lab) roleScores() (Item, error) {
	with := func(cfg roles.Config, model roles.Model) roles.Config {
		cfg.Model = model
		return cfg
	}
	found := roles.Default()
	found.FindArguments = true
	rows := table.New(table.Text("command"), table.Float("dev_f1"), table.Float("purity"), table.Float("collocation"), table.Float("f1"),
		table.Float("lead"), table.Float("lead_low"), table.Float("lead_high"))
	var usual *roles.Result
	for _, run := range []struct {
		flags string
		cfg   roles.Config
	}{
		{"", roles.Default()},
		{"--model factored", with(roles.Default(), roles.Factored)},
		{"--model unmerged", with(roles.Default(), roles.Unmerged)},
		{"--model rules", with(roles.Default(), roles.Rules)},
		{"--model syntf", with(roles.Default(), roles.SyntF)},
		{"--preset tuned", roles.Tuned()},
		{"--preset tuned --model factored", with(roles.Tuned(), roles.Factored)},
		{"--preset slides", roles.Slides()},
		{"--preset slides --model factored", with(roles.Slides(), roles.Factored)},
		{"--find-arguments", found},
	} {
		dev, err := l.fitRoles(run.cfg, "dev")
		if err != nil {
			return Item{}, err
		}
		both, err := l.fitRoles(run.cfg, "train", "dev")
		if err != nil {
			return Item{}, err
		}
		if usual == nil {
			usual = both
		}
		scores, margins := both.Metrics(), usual.Margins()
		row := []any{sentences("roles", run.flags), first(dev.Metrics(), "f1"), first(scores, "purity"), first(scores, "collocation"), first(scores, "f1"), nil, nil, nil}
		if at := slices.Index(margins.Col("baseline").Records(), string(run.cfg.Model)); at >= 0 {
			row[5], row[6], row[7] = margins.Col("margin").Float()[at], margins.Col("margin_low").Float()[at], margins.Col("margin_high").Float()[at]
		}
		rows.Add(row...)
	}
	train, err := l.fitRoles(roles.Default(), "train")
	if err != nil {
		return Item{}, err
	}
	unseen, err := train.Label(l.treebank("dev"))
	if err != nil {
		return Item{}, err
	}
	rows.Add("roles --using, with a fit to train", first(unseen.Metrics(), "f1"), nil, nil, nil, nil, nil, nil)
	note := "All runs are on gold trees. The first F1 is on dev, and the other columns are on train and dev. " +
		"Lead is the default's over that row, with a 95% interval from a bootstrap over verbs. " + rolesTuning
	return Item{Table: new(rows.Frame()), Data: usual.Origin(), Note: note}, nil
}

// first is the fit's own score, which stands above those of the baselines.
func first(scores dataframe.DataFrame, column string) float64 {
	if scores.Nrow() == 0 {
		return math.NaN()
	}
	return scores.Col(column).Float()[0]
}

func (l *lab) rolePairs() (Item, error) {
	// shown is deep enough to tell an alternation that is found from one that is not.
	const shown = 100
	var it Item
	for _, preset := range []string{"tuned", "default"} {
		cfg, err := roles.Preset(preset)
		if err != nil {
			return Item{}, err
		}
		r, err := l.fitRoles(cfg, "train", "dev")
		if err != nil {
			return Item{}, err
		}
		pairs, ranks := r.Pairs(shown), table.New(table.Text("preset"), table.Int("rank"))
		for i := range pairs.Nrow() {
			ranks.Add(preset, i+1)
		}
		if pairs = ranks.Frame().CBind(pairs); it.Table != nil {
			pairs = it.Table.RBind(pairs)
		}
		it.Table, it.Data = &pairs, r.Origin()
	}
	it.Note = "The pairs of keys that the shared graph joins most strongly, on train and dev. " + rolesTuning
	return it, nil
}
