package experiments

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/mallows"
)

func (l *lab) storySteps() (Item, error) {
	s, err := l.tinySampler()
	if err != nil {
		return Item{}, err
	}
	const sweeps = 1000 // they take milliseconds, and pass the burn-in
	if err := s.Run(context.Background(), sweeps, nil); err != nil {
		return Item{}, err
	}
	st := story{r: s.Result(), rng: l.rng(), rows: table.New(table.Text("esd"), table.Text("line"), table.Text("meaning"), table.Text("value"))}
	events := st.r.Events()
	st.theta, st.order.Rho = events.Col("realization").Float(), events.Col("rho").Float()[:events.Nrow()-1]
	st.rows.Add("all", "e", "the event types", strings.Join(events.Col("name").Records(), ", "))
	st.rows.Add("all", "θ", "how likely each is to occur", fmt.Sprintf("%.2f", st.theta))
	st.rows.Add("all", "ρ", "how firmly each keeps its place", fmt.Sprintf("%.2f", st.order.Rho))
	for _, esd := range []string{"new 1", "new 2"} {
		if err := st.tell(esd); err != nil {
			return Item{}, err
		}
	}
	note := "The parameters are those fitted to the corpus, so that the drawn words make sense. Result.Generate draws whole corpora this way."
	return Item{Table: new(st.rows.Frame()), Data: tinyData, Note: note}, nil
}

// A story draws ESDs from a fitted model, and writes down every draw.
type story struct {
	r     *scriptmodel.Result
	theta []float64
	order mallows.Model
	rng   *rand.Rand
	rows  *table.Builder
}

func (st story) tell(esd string) error {
	realized := make([]int, len(st.theta))
	for e, theta := range st.theta {
		if st.rng.Float64() < theta {
			realized[e] = 1
		}
	}
	st.rows.Add(esd, "τ ∼ Binomial(θ)", "which types occur", fmt.Sprint(realized))
	order := st.order.Rand(st.rng)
	inversions, err := mallows.Inversions(order)
	if err != nil {
		return err
	}
	st.rows.Add(esd, "v ∼ GMM(ρ)", "how many later types come before each", fmt.Sprint(inversions))
	order = slices.DeleteFunc(order, func(e int) bool { return realized[e] == 0 })
	for i := range order {
		order[i]++
	}
	st.rows.Add(esd, "π = sort(v, τ)", "the types that occur, in order", fmt.Sprint(order))
	for _, e := range order {
		st.step(esd, e)
	}
	return nil
}

func (st story) step(esd string, e int) {
	words := where(st.r.TopWords(10), "event", e)
	word := words.Col("word").Records()[int(distuv.NewCategorical(words.Col("probability").Float(), st.rng).Rand())]
	st.rows.Add(esd, "w ∼ Mult(ϑ)", fmt.Sprintf("event %d: its word", e), word)
	cast := where(st.r.Cast(), "event", e)
	var types []int
	var nouns []string
	for i, p := range table.Ints(cast, "participant") {
		if st.rng.Float64() < cast.Col("share").Float()[i] {
			heads := where(st.r.Participants(), "participant", p).Col("head").Records()
			types, nouns = append(types, p), append(nouns, heads[st.rng.IntN(len(heads))])
		}
	}
	st.rows.Add(esd, "κ ∼ Binomial(φ); w ∼ Mult(ϖ)", fmt.Sprintf("event %d: its participant types, and their words", e), fmt.Sprint(types, " ", strings.Join(nouns, " ")))
}

func where(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	return df.Filter(dataframe.F{Colname: column, Comparator: "==", Comparando: value})
}
