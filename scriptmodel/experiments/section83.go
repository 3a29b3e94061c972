package experiments

import (
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

func (l *lab) coffeeTrial() []trial   { return []trial{{subject: l.coffee, system: full}} }
func (l *lab) fastFoodTrial() []trial { return []trial{{subject: l.fastFood, system: full}} }

func (l *lab) microwaveTrials() []trial {
	return []trial{{subject: l.microwave, system: noCovar}, {subject: l.microwave, system: noGMM}}
}

// clustersOf lists the words of each event that some trials found.
func clustersOf(name, title string, trials func(*lab) []trial, note string) recipe {
	return recipe{name, title, func(l *lab) (Item, error) { return l.clusters(trials(l), note), nil }, trials}
}

func (l *lab) clusters(trials []trial, note string) Item {
	const mostWords = 12 // more would swamp a printed table
	rows := table.New(table.Text("system"), table.Int("cluster"), table.Int("steps"), table.Text("words"))
	for _, t := range trials {
		for e, event := range script.Of(l.outcomes[t].result).Events {
			var words []string
			for _, word := range event.Words[:min(mostWords, len(event.Words))] {
				words = append(words, word.Word)
			}
			rows.Add(string(t.system), e+1, event.Steps, strings.Join(words, " "))
		}
	}
	return Item{Table: frame(rows), Data: l.dataOf(trials[0].subject), Note: "Each event's commonest predicate words, from one seed. " + note}
}
