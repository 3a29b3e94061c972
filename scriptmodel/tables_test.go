package scriptmodel_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Users' programs rely on these. A new column goes at the end.
func TestTablesBeginWithThePromisedColumns(t *testing.T) {
	promised := map[string]string{
		"Agreement":        "chain other agreement",
		"Assignments":      "esd position text event name confidence gold gold_status stamp",
		"Cast":             "event name participant participant_name mentions share",
		"CoAssignment":     "event other name other_name probability",
		"Confusion":        "gold event name steps share_of_gold share_of_event",
		"Diagnostics":      "quantity rhat ess_bulk ess_tail",
		"Events":           "event name steps realization rho realization_low realization_high rho_low rho_high flexibility flexibility_low flexibility_high confidence examples order named_by description described_by",
		"GoldScores":       "gold steps event name precision recall f1 wrong confused_with",
		"Inversions":       "esd event inversions",
		"Metrics":          "task measure precision recall f1 items f1_low f1_high",
		"Mistakes":         "esd position text gold event name fault confused_with",
		"Participants":     "esd position head participant participant_name event",
		"ParticipantTypes": "participant name mentions heads",
		"Precedence":       "before after before_name after_name probability esds relation",
		"Arrows":           "from to from_name to_name kind esds share probability wait",
		"Review":           "esd position text event name answer before after confidence gold gold_status stamp",
		"ReviewPairs":      "event other name other_name probability esds",
		"TopWords":         "event name rank word count probability",
		"WriteUps":         "esd variant typicality steps repeats last_event last_name why_odd",
		"Variants":         "variant name esds share marker_names markers",
		"Paths":            "kind esds share names events",
		"Trace":            "chain sweep log_joint events mean_rho inversions",
	}
	for _, r := range everyKindOfResult(t, steeredTea()) {
		for name, df := range tablesOf(r) {
			if got := strings.Join(df.Names(), " "); promised[name] == "" || !strings.HasPrefix(got+" ", promised[name]+" ") {
				t.Errorf("%s has the columns %s, want %s", name, got, promised[name])
			}
		}
	}
}

func TestTablesOfRandomFitsAgree(t *testing.T) {
	variants := []scriptmodel.Config{briefPreset("default"), briefPreset("thesis")}
	for _, change := range []string{"no-gmm=true", "no-covar=false", "fixed-participants=true", "event-types=3", "repeat-plus=0 moves=thesis"} {
		variants = append(variants, with(variants[0], change))
	}
	for _, change := range []string{"no-gmm=true", "no-covar=true", "fixed-participants=true", "moves=thesis prior-update=component"} {
		variants = append(variants, with(variants[1], change))
	}
	for seed := range 4 * len(variants) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng, cfg := rand.New(rand.NewPCG(uint64(seed), 0)), variants[seed%len(variants)]
			cfg.Seed, cfg.Chains, cfg.Iterations = uint64(seed), 1+rng.IntN(3), rng.IntN(16)
			checkTables(t, fit(t, randomCorpus(rng), cfg))
		})
	}
}

// randomCorpus has some steps of a bundled example, a few of them out of place
// or examples of a named event.
func randomCorpus(rng *rand.Rand) *corpus.Corpus {
	examples := datasets.Examples()
	c := surely(scriptmodel.Cut(examples[rng.IntN(len(examples))])).Head(1 + rng.IntN(8))
	for d := range c.ESDs {
		steps := c.ESDs[d].Steps
		i, j := rng.IntN(len(steps)), rng.IntN(len(steps))
		steps[i], steps[j] = steps[j], steps[i]
		if rng.IntN(4) == 0 {
			steps[i].Seed = fmt.Sprint("named ", rng.IntN(2))
		}
		c.ESDs[d].Steps = steps[:1+rng.IntN(len(steps))]
	}
	return c
}

// checkTables tests what holds for any fit.
func checkTables(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	checkRanges(t, r)
	checkIntervals(t, r)
	checkSteps(t, r)
	checkOrder(t, r)
	checkParticipants(t, r)
}

func checkRanges(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	shares := strings.Fields("probability confidence agreement share precision recall f1 realization realization_low realization_high")
	for name, df := range tablesOf(r) {
		for _, column := range df.Names() {
			if !slices.Contains(shares, column) && column != "log_joint" {
				continue
			}
			for _, x := range df.Col(column).Float() {
				if math.IsNaN(x) || math.IsInf(x, 0) || name != "Trace" && (x < 0 || x > 1) {
					t.Errorf("%s has the %s %v", name, column, x)
					break
				}
			}
		}
	}
	words, mass := r.TopWords(math.MaxInt), map[int]float64{}
	events := table.Ints(words, "event")
	for i, p := range words.Col("probability").Float() {
		if mass[events[i]] += p; mass[events[i]] > 1+1e-9 {
			t.Errorf("the words of event %d have probability %v", events[i], mass[events[i]])
		}
	}
}

func checkIntervals(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	events := r.Events()
	for _, name := range []string{"realization", "rho", "flexibility"} {
		low, high := events.Col(name+"_low").Float(), events.Col(name+"_high").Float()
		for e, x := range events.Col(name).Float() {
			missing := math.IsNaN(x) && math.IsNaN(low[e]) && math.IsNaN(high[e])
			if !missing && !(0 <= low[e] && low[e] <= x && x <= high[e] && !math.IsInf(high[e], 0)) {
				t.Errorf("event %d has the %s %v in [%v, %v]", e+1, name, x, low[e], high[e])
			}
			if name == "rho" && !missing && (r.Config().NoGMM || e == len(low)-1) {
				t.Errorf("event %d should have no rho", e+1)
			}
		}
	}
}

func checkSteps(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	place := []string{"esd", "position", "text"}
	assignments, events := r.Assignments(), r.Events()
	wantSame(t, "the steps", asCSV(assignments.Select(place)), asCSV(r.Corpus().Table().Select(place)))
	names, steps := events.Col("name").Records(), table.Ints(events, "steps")
	assignedNames := assignments.Col("name").Records()
	for i, e := range table.Ints(assignments, "event") {
		if e == 0 {
			continue
		}
		if steps[e-1]--; assignedNames[i] != names[e-1] {
			t.Errorf("event %d is called both %q and %q", e, assignedNames[i], names[e-1])
		}
	}
	for i, e := range table.Ints(events, "event") {
		if e != i+1 || steps[i] != 0 || names[i] == "" || slices.Index(names, names[i]) != i {
			t.Errorf("row %d is event %d, %q, whose count of steps is off by %d", i+1, e, names[i], steps[i])
		}
	}
}

// checkOrder counts inversions and meetings again, from the assignments alone.
func checkOrder(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	type occurrence struct {
		esd   string
		event int
	}
	earlier, inversions, meetings := map[string][]int{}, map[occurrence]int{}, map[[2]int]int{}
	assignments := r.Assignments()
	esds := assignments.Col("esd").Records()
	for i, e := range table.Ints(assignments, "event") {
		if e == 0 || slices.Contains(earlier[esds[i]], e) {
			continue
		}
		later := 0
		for _, other := range earlier[esds[i]] {
			meetings[[2]int{min(e, other), max(e, other)}]++
			if r.Before(e, other) {
				later++
			}
		}
		inversions[occurrence{esds[i], e}], earlier[esds[i]] = later, append(earlier[esds[i]], e)
	}
	for _, row := range r.Inversions().Maps() {
		at := occurrence{row["esd"].(string), row["event"].(int)}
		if want, ok := inversions[at]; !ok || row["inversions"] != want {
			t.Errorf("%v, want %d inversions", row, want)
		}
		delete(inversions, at)
	}
	if len(inversions) > 0 {
		t.Errorf("Inversions lacks %v", inversions)
	}

	total := map[[2]int]float64{}
	for _, row := range r.Precedence().Maps() {
		a, b := row["before"].(int), row["after"].(int)
		pair := [2]int{min(a, b), max(a, b)}
		if total[pair] += row["probability"].(float64); row["esds"] != meetings[pair] {
			t.Errorf("%v, want %d ESDs", row, meetings[pair])
		}
	}
	for pair, sum := range total {
		if math.Abs(sum-1) > 1e-9 {
			t.Errorf("the two orders of events %v have probability %v", pair, sum)
		}
	}
	if n := r.Events().Nrow(); len(total) != n*(n-1)/2 {
		t.Errorf("%d pairs of %d events", len(total), n)
	}
}

func checkParticipants(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	mentions := table.Ints(r.ParticipantTypes(), "mentions")
	listed, cast := make([]int, len(mentions)), make([]int, len(mentions))
	for _, row := range r.Participants().Maps() {
		p := row["participant"].(int)
		if listed[p-1]++; row["event"] == 0 {
			cast[p-1]++
		}
	}
	for _, row := range r.Cast().Maps() {
		cast[row["participant"].(int)-1] += row["mentions"].(int)
	}
	if !slices.Equal(listed, mentions) || !slices.Equal(cast, mentions) || !slices.IsSortedFunc(mentions, func(a, b int) int { return b - a }) {
		t.Errorf("the mentions by type are %v, but %v in Participants and %v in Cast", mentions, listed, cast)
	}
}
