package experiments

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

const r10Note = "BS is the thesis's model, and our R10 is our own system in the style of Regneri et al. (2010)."

func (l *lab) paraphraseTask() (Item, error) {
	return l.compare([]Task{Paraphrase}, r10, l.withOwn(r10, full), r10Note, l.pairsNote())
}

func (l *lab) orderingTask() (Item, error) {
	return l.compare([]Task{Ordering}, r10, l.withOwn(position, r10, full), r10Note,
		"Position is the floor: it reads no word, and cuts each write-up into equal parts.", l.pairsNote())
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

func (l *lab) participantTask() (Item, error) {
	return l.compare([]Task{participantsTask}, r11, l.withOwn(r11, full, sameHead),
		"B-cubed over mentions; our R11 is our own system in the style of Regneri et al. (2011).", l.lacking(),
		"The published F1 of R11 on Ret. Food is not the harmonic mean of its row, and is quoted as printed. The published average is the mean of the printed rows.")
}

// A castShape tells how nouns fall into participant types. Singletons is the share
// of types with one noun, and unsplit that of nouns with one type.
type castShape struct{ nouns, types, singletons, unsplit float64 }

func (l *lab) meanShape(sub *subject, of system) castShape {
	var nouns, types, singletons, unsplit []float64
	for _, run := range l.runs(sub, of, 0) {
		var sizes []int
		typesOf := map[string]int{}
		for _, p := range fitting.ScriptOf(run.result).Participants {
			sizes = append(sizes, len(p.Heads))
			for _, head := range p.Heads {
				typesOf[head.Word]++
			}
		}
		nouns, types = append(nouns, float64(len(typesOf))), append(types, float64(len(sizes)))
		singletons, unsplit = append(singletons, shareOfOnes(sizes)), append(unsplit, shareOfOnes(slices.Collect(maps.Values(typesOf))))
	}
	return castShape{mean(nouns), mean(types), mean(singletons), mean(unsplit)}
}

func shareOfOnes(counts []int) float64 {
	ones := slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n != 1 })
	return float64(len(ones)) / float64(len(counts))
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
		"That cannot be where there are more nouns than P, so one more fit, of one seed, has as many types as nouns."
	return Item{Table: new(rows.Frame()), Note: note}, nil
}

func (l *lab) goldParticipants() (Item, error) {
	labelled := having(l.scored, hasGoldParticipants)
	rows := table.New(table.Text("measure"), table.Float("learned_f1"), table.Float("learned_sd"), table.Float("gold_f1"), table.Float("gold_sd"),
		table.Float("gain"), table.Float("gain_low"), table.Float("gain_high"))
	for _, m := range eventMeasures() {
		learned, gold := l.summarize(full, 0, m, labelled...), l.summarize(goldCast, 0, m, labelled...)
		gain := scoring.Mean(l.leads(goldCast, full, 0, m, labelled...)...)
		low, high := gain.Interval()
		rows.Add(m.String(), learned.F1, learned.spread, gold.F1, gold.spread, gain.Value, low, high)
	}
	note := "Means over the scenarios, with participant types learned or given. The thesis reports no gain, and prints no numbers."
	return Item{Table: new(rows.Frame()), Data: l.participantData(), Note: sentences(note, l.lacking(), l.intervalNote())}, nil
}
