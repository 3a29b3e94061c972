package experiments

import (
	"math"
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

func allSystems() []system {
	return []system{position, sameHead, sameVerb, r10, r11, noGMM, noCovar, full, extendedModel}
}

const tasksNote = "F1 is B-cubed for events and participants, and over all pairs for the others."

// scoreboard has a row for each system on each group of subjects.
type scoreboard struct {
	*table.Builder
	tasks []Task
}

func newScoreboard(tasks []Task, names ...table.Column) scoreboard {
	var bounds []table.Column
	for _, task := range tasks {
		names = append(names, table.Float(string(task)), table.Float(string(task)+"_sd"))
		bounds = append(bounds, table.Float(string(task)+"_low"), table.Float(string(task)+"_high"))
	}
	return scoreboard{table.New(slices.Concat(names, bounds, []table.Column{table.Text(remarkColumn)})...), tasks}
}

func (b scoreboard) add(l *lab, s system, subjects []*subject, names ...any) {
	var bounds []any
	for _, task := range b.tasks {
		score := l.summarize(s, 0, measure{task: task}, subjects...)
		names, bounds = append(names, score.F1, score.spread), append(bounds, score.low, score.high)
	}
	b.Add(slices.Concat(names, bounds, []any{tuning(subjects, s)})...)
}

func (l *lab) systems() (Item, error) {
	board := newScoreboard([]Task{eventsTask, Paraphrase, Ordering, participantsTask}, table.Text("system"))
	for _, s := range l.withOwn(allSystems()...) {
		board.add(l, s, l.scored, s.ours())
	}
	note := sentences("Means over "+namesOf(l.scored)+".", tasksNote, "The extended model is this toolkit's default, with its own number of sweeps.",
		l.lacking(), l.tuningNote(allSystems()...), l.intervalNote())
	return Item{Table: new(board.Frame()), Data: l.participantData(), Note: note}, nil
}

// differences tests each system against BS, and the user's against every other.
func (l *lab) differences() (Item, error) {
	rows := table.New(table.Text("system"), table.Text("against"), table.Text("task"),
		table.Float("difference"), table.Float("difference_low"), table.Float("difference_high"), table.Float("p"), table.Text(remarkColumn))
	all := l.withOwn(allSystems()...)
	for i, s := range all {
		rivals := []system{full}
		if l.own[s] != nil {
			rivals = all[:i]
		}
		for _, rival := range rivals {
			for _, task := range []Task{eventsTask, Paraphrase, Ordering, participantsTask} {
				if lead := scoring.Mean(l.leads(s, rival, 0, measure{task: task}, l.scored...)...); s != rival && !math.IsNaN(lead.Value) {
					low, high := lead.Interval()
					rows.Add(s.ours(), rival.ours(), string(task), lead.Value, low, high, lead.P(), tuning(l.scored, s, rival))
				}
			}
		}
	}
	note := sentences("Differences in mean F1 over "+namesOf(l.scored)+".", tasksNote,
		"The 95% interval and the two-sided p-value pair the systems on each write-up, and cover "+l.covered()+". They are not corrected for the number of tests.",
		l.lacking(), l.tuningNote(allSystems()...))
	return Item{Table: new(rows.Frame()), Data: l.participantData(), Note: note}, nil
}

func (l *lab) bySeed() (Item, error) {
	rows := table.New(table.Text("scenario"), table.Text("system"), table.Text("seed"), table.Text("measure"),
		table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Float("f1_low"), table.Float("f1_high"), table.Text(remarkColumn))
	for _, s := range l.withOwn(allSystems()...) {
		for _, sub := range l.scored {
			for i, run := range l.runs(sub, s, 0) {
				var seed string
				if l.isSampled(s) {
					seed = strconv.FormatUint(l.Config.Seed+uint64(i), 10)
				}
				for _, m := range append(eventMeasures(), measure{task: participantsTask}) {
					if score, ok := run.scores[m]; ok {
						low, high := scoring.F1(score).ScoreInterval()
						rows.Add(sub.name, s.ours(), seed, m.String(), score.Precision, score.Recall, score.F1, low, high, tuning([]*subject{sub}, s))
					}
				}
			}
		}
	}
	note := "A row for each run and measure, with a 95% interval over write-ups. A system that draws nothing at random has one run and no seed."
	return Item{Table: new(rows.Frame()), Data: l.participantData(), Note: sentences(note, l.pairsNote(), l.lacking())}, nil
}
