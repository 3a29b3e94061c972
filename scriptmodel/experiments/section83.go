package experiments

import (
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
)

func (l *lab) coffeeClusters() (Item, error) {
	return l.clusters(l.coffee, "The thesis's table is of making coffee.", full)
}

func (l *lab) fastFoodClusters() (Item, error) {
	return l.clusters(l.fastFood, "The thesis's table, of eating fast food, has 16 clusters.", full)
}

func (l *lab) microwaveClusters() (Item, error) {
	return l.clusters(l.microwave, "The thesis's table, of cooking in a microwave, has 8 clusters for -COVAR and 14 for -GMM.", noCovar, noGMM)
}

// clusters lists the words of each event that the systems find.
func (l *lab) clusters(sub *subject, note string, systems ...system) (Item, error) {
	const mostWords = 12 // more would swamp a printed table
	rows := table.New(table.Text("system"), table.Int("cluster"), table.Int("steps"), table.Text("words"))
	for _, s := range systems {
		for _, run := range l.runs(sub, s, 0) {
			for e, event := range fitting.ScriptOf(run.result).Events {
				var words []string
				for _, word := range event.Words[:min(mostWords, len(event.Words))] {
					words = append(words, word.Word)
				}
				rows.Add(string(s), e+1, event.Steps, strings.Join(words, " "))
			}
		}
	}
	return Item{Table: new(rows.Frame()), Data: l.dataOf(sub), Note: "Each event's commonest predicate words, from one seed. " + note}, nil
}
