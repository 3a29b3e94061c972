package experiments

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func (l *lab) paraphraseTask() (Item, error) { return l.pairTask(Paraphrase) }
func (l *lab) orderingTask() (Item, error)   { return l.pairTask(Ordering) }

func (l *lab) pairTask(task Task) (Item, error) {
	lines, err := l.compare([]Task{task}, r10, r10, full)
	if err != nil {
		return Item{}, err
	}
	it := comparisonItem(lines, "BS is the thesis's model, and our R10 is the R10-style system. "+l.pairsNote()+" "+l.runs(), "task")
	it.Figure = comparisonBars(lines, l.ourScenario)
	return it, nil
}

func (l *lab) pairsNote() string {
	var given []string
	for _, s := range l.Scenarios {
		if len(s.Pairs) > 0 {
			given = append(given, s.Name)
		}
	}
	drawn := fmt.Sprintf("%d pooled draws of %d pairs that the R10-style system accepts and %[2]d at random, labelled by the gold events", draws, pairsOfEachKind)
	switch len(given) {
	case 0:
		return "The gold pairs are " + drawn + "."
	case len(l.Scenarios):
		return "The gold pairs were given."
	}
	return "The gold pairs were given for " + strings.Join(given, ", ") + ", and are otherwise " + drawn + "."
}

// lacking names the scenarios without participant labels, if there are any.
func (l *lab) lacking() string {
	var names []string
	for _, sub := range l.scored {
		if !hasGoldParticipants(sub.corpus) {
			names = append(names, sub.name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return " There are no participant labels for " + strings.Join(names, ", ") + ", so nothing that needs them is computed there; docs/thesis.md tells how to give some."
}

func (l *lab) participantTask() (Item, error) {
	lines, err := l.compare([]Task{participantsTask}, r11, r11, full, sameHead)
	if err != nil {
		return Item{}, err
	}
	note := "B-cubed over mentions; our R11 is the R11-style system." + l.lacking() + " " + l.runs() +
		" The published F1 of R11 on Ret. Food is not the harmonic mean of its row, and is quoted as printed. The published average is the mean of the printed rows."
	it := comparisonItem(lines, note, "task", "all_pairs_f1", "all_pairs_sd")
	it.Figure = comparisonBars(lines, l.ourScenario)
	return it, nil
}

// A castShape tells how nouns fall into participant types.
type castShape struct{ nouns, types, singletons, unsplit float64 }

func shapeOf(r *scriptmodel.Result) castShape {
	mentions := r.Participants()
	types := table.Ints(mentions, "participant")
	typesOf, nounsOf := map[string][]int{}, map[int]int{}
	for i, head := range mentions.Col("head").Records() {
		if !slices.Contains(typesOf[head], types[i]) {
			typesOf[head] = append(typesOf[head], types[i])
			nounsOf[types[i]]++
		}
	}
	shape := castShape{nouns: float64(len(typesOf)), types: float64(len(nounsOf))}
	for n := range maps.Values(nounsOf) {
		if n == 1 {
			shape.singletons++
		}
	}
	for of := range maps.Values(typesOf) {
		if len(of) == 1 {
			shape.unsplit++
		}
	}
	return shape
}

// meanShape gives singletons and unsplit as shares.
func (l *lab) meanShape(sub *subject, of system) castShape {
	var nouns, types, singletons, unsplit []float64
	for _, t := range l.repeats(sub, of, 0) {
		s := shapeOf(l.outcomes[t].result)
		nouns, types = append(nouns, s.nouns), append(types, s.types)
		singletons, unsplit = append(singletons, s.singletons/s.types), append(unsplit, s.unsplit/s.nouns)
	}
	return castShape{mean(nouns), mean(types), mean(singletons), mean(unsplit)}
}

func (l *lab) singletons() (Item, error) {
	rows := table.New(table.Text("scenario"), table.Text("system"), table.Int("nouns"), table.Float("types"), table.Float("types_with_one_noun"), table.Float("nouns_with_one_type"))
	for _, sub := range l.scored {
		for _, of := range []system{full, roomyCast} {
			s := l.meanShape(sub, of)
			rows.Add(sub.name, string(of), int(math.Round(s.nouns)), s.types, s.singletons, s.unsplit)
		}
	}
	note := "The thesis reports that each participant type holds all mentions of one noun, which would make both shares 1. " +
		"That cannot be where there are more nouns than P, so one more fit, of one seed, has as many types as nouns. "
	return Item{Table: frame(rows), Note: note + l.runs()}, nil
}

func (l *lab) goldTrials() []trial {
	return slices.DeleteFunc(l.trials(0, full, goldCast), func(t trial) bool { return !hasGoldParticipants(t.subject.corpus) })
}

func (l *lab) goldParticipants() (Item, error) {
	labelled := slices.DeleteFunc(slices.Clone(l.scored), func(sub *subject) bool { return !hasGoldParticipants(sub.corpus) })
	rows := table.New(table.Text("measure"), table.Float("learned_f1"), table.Float("learned_sd"), table.Float("gold_f1"), table.Float("gold_sd"), table.Float("gain"))
	for _, m := range eventMeasures() {
		learned, gold := l.summarize(full, 0, m, labelled...), l.summarize(goldCast, 0, m, labelled...)
		rows.Add(m.String(), learned.F1, learned.spread, gold.F1, gold.spread, gold.F1-learned.F1)
	}
	note := "Means over the scenarios, with participant types learned or given. The thesis reports no gain, and prints no numbers."
	return Item{Table: frame(rows), Note: note + l.lacking() + " " + l.runs()}, nil
}

func eventMeasures() []measure {
	return []measure{{task: eventsTask}, thesisMeasure(Paraphrase), {task: Paraphrase}, thesisMeasure(Ordering), {task: Ordering}}
}
