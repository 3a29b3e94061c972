package experiments

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

const wordNetData = "WordNet 3.0"

func (l *lab) nounCovariance() (Item, error) {
	return covarianceItem(wordnet.Noun, strings.Fields("food order table counter menu drink board meal"), [][]int{
		{13, 0, 3, 0, 3, 3, 3, 2},
		{0, 32, 0, 0, 0, 0, 0, 0},
		{3, 0, 20, 6, 3, 0, 8, 0},
		{0, 0, 6, 22, 0, 0, 0, 0},
		{3, 0, 3, 0, 15, 0, 3, 0},
		{3, 0, 0, 0, 0, 13, 0, 0},
		{3, 0, 8, 0, 3, 0, 25, 0},
		{2, 0, 0, 0, 0, 0, 0, 6},
	}), nil
}

func (l *lab) verbCovariance() (Item, error) {
	return covarianceItem(wordnet.Verb, strings.Fields("eat order pay wait walk go make"), [][]int{
		{26, 0, 5, 0, 0, 0, 0},
		{0, 40, 0, 0, 0, 0, 1},
		{5, 0, 66, 0, 0, 17, 25},
		{0, 0, 0, 19, 0, 10, 0},
		{0, 0, 0, 0, 31, 12, 4},
		{0, 0, 17, 10, 12, 124, 29},
		{0, 1, 25, 0, 4, 29, 202},
	}), nil
}

func covarianceItem(pos wordnet.POS, words []string, published [][]int) Item {
	columns := []table.Column{table.Text("source"), table.Text("word")}
	for _, word := range words {
		columns = append(columns, table.Int(word))
	}
	rows, ours := table.New(columns...), wordnet.Covariance(words, pos)
	add := func(source string, cell func(i, j int) int) {
		for i, word := range words {
			row := []any{source, word}
			for j := range words {
				row = append(row, cell(i, j))
			}
			rows.Add(row...)
		}
	}
	add("ours", func(i, j int) int { return int(ours[i][j]) })
	add("published", func(i, j int) int { return published[i][j] })
	note := "A cell counts the synsets and direct hypernyms that two words share; the model adds 1 to the diagonal. " +
		"The published rows are from Frermann (2013). No reading of its section 6.1.1 that we tried gives them from WordNet 3.0."
	return Item{Table: new(rows.Frame()), Data: wordNetData, Note: note}
}

// A kind of word has its own vocabulary and prior.
type kind struct {
	name string
	pos  wordnet.POS
	// share is the threshold of a simSet.
	share float64
}

func eventWords() kind       { return kind{"event", wordnet.Verb, 0.3} }
func participantWords() kind { return kind{"participant", wordnet.Noun, 0.1} }

func (l *lab) simSets() (Item, error) {
	var verbs []string
	for _, p := range l.fastFood.text.Steps {
		verbs = append(verbs, p.Predicate...)
	}
	rows := table.New(table.Text("vocabulary"), table.Text("term"), table.Text("simset"), table.Text("published_simset"))
	add := func(k kind, vocabulary []string, published ...string) {
		vocabulary = numeric.Distinct(append(vocabulary, strings.Fields(strings.Join(published, " "))...))
		for _, entry := range published {
			term, set, _ := strings.Cut(entry, " ")
			rows.Add(k.name, term, strings.Join(k.simSet(term, vocabulary), " "), set)
		}
	}
	add(eventWords(), verbs, "select decide", "eat consume", "enter want look enter count")
	add(participantWords(), nounsOf(l.fastFood.text), "cup container receptacle", "food table drink menu board meal", "counter table", "garbage trash container tray receptacle")
	note := "The other words that share over 30% of a verb's features, or 10% of a noun's. The vocabulary is the corpus's, with the words of the sets published in Frermann (2013)."
	return Item{Table: new(rows.Frame()), Data: wordNetData + " and " + l.dataOf(l.fastFood), Note: note}, nil
}

func (k kind) simSet(term string, vocabulary []string) []string {
	return slices.DeleteFunc(slices.Clone(vocabulary), func(word string) bool {
		sigma := wordnet.Covariance([]string{term, word}, k.pos)
		return word == term || sigma[0][1] <= k.share*sigma[0][0]
	})
}
