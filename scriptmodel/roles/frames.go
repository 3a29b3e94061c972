package roles

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

// Frames shows each event of a script as a frame, with a row for each role:
//
//	event, name, role, question, share, participants, keys
//
// The event stands where a verb would, so that all its paraphrases share their
// roles, and participant types are the fillers. A key is a verb with a question,
// and the Factored model groups the keys: "pour what" and "fill with what" can
// be one role. The question is that of the role's commonest key, share is the
// part of the event's steps that have the role, and participants are the types
// that fill it, commonest first. Steps in no event are left out.
func Frames(ctx context.Context, fit *scriptmodel.Result) (dataframe.DataFrame, error) {
	if fit == nil {
		return failed(errors.New("no script was given"))
	}
	sample := stepSample(fit)
	if sample.numArguments() == 0 {
		return failed(errors.New("no step of an event has a verb with a participant, so there are no frames"))
	}
	search, err := newSearch(sample, frameConfig())
	if err != nil {
		return failed(err)
	}
	if err := search.Run(ctx, nil); err != nil {
		return failed(err)
	}
	questions := map[string]string{}
	for _, a := range sample.all {
		questions[a.Key] = a.Relation
	}
	profiles := search.Result().labelling.profiles()
	b := table.New(table.Int("event"), table.Text("name"), table.Int("role"), table.Text("question"),
		table.Float("share"), table.Text("participants"), table.Text("keys"))
	for e, event := range fitting.ScriptOf(fit).Events {
		for i, p := range profiles[strconv.Itoa(e+1)] {
			b.Add(e+1, event.Name, i+1, questions[p.keys[0]], p.share,
				strings.Join(p.fillers.ranked(), ", "), strings.Join(p.keys, ", "))
		}
	}
	return b.Frame(), nil
}

// frameConfig trusts fillers far more than Default does, since a scenario has
// tens of participant types where a treebank has thousands of nouns.
func frameConfig() Config {
	cfg := Tuned()
	cfg.Model, cfg.Alpha, cfg.Beta = Factored, 1, 1
	return cfg
}

func failed(err error) (dataframe.DataFrame, error) { return dataframe.DataFrame{Err: err}, err }
