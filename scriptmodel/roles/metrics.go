package roles

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// Metrics scores the fit in its first row, and the baselines below it. Without
// gold roles it has no rows.
//
//	model, purity, collocation, f1, arguments, found_precision, found_recall
//
// Purity and collocation are taken within each verb, and weighted by its
// arguments. If the arguments were found by rule, they are over the right ones
// only, and the last two columns say how well the rule did.
func (r *Result) Metrics() dataframe.DataFrame { return r.labelling.metrics() }

// VerbMetrics scores the fit for each verb with gold roles, commonest first.
//
//	lemma, purity, collocation, f1, arguments
func (r *Result) VerbMetrics() dataframe.DataFrame {
	b := table.New(table.Text("lemma"), table.Float("purity"), table.Float("collocation"), table.Float("f1"), table.Int("arguments"))
	scores := r.labelling.systems()[0].verbs
	slices.SortStableFunc(scores, func(a, b score) int { return cmp.Compare(b.arguments, a.arguments) })
	for _, s := range scores {
		b.Add(s.verb, s.purity(), s.collocation(), s.f1(), s.arguments)
	}
	return b.Frame()
}

// Margins returns the fit's lead in F1 over each baseline, with a 95% interval
// from a paired bootstrap over verbs. Without gold roles it has no rows.
//
//	baseline, margin, margin_low, margin_high
func (r *Result) Margins() dataframe.DataFrame {
	b := table.New(table.Text("baseline"), table.Float("margin"), table.Float("margin_low"), table.Float("margin_high"))
	systems := r.labelling.systems()
	if fit := systems[0]; len(fit.verbs) > 0 {
		for _, baseline := range systems[1:] {
			low, high := bootstrap(fit.verbs, baseline.verbs)
			b.Add(string(baseline.model), fit.total.f1()-baseline.total.f1(), low, high)
		}
	}
	return b.Frame()
}

// bootstrap resamples whole verbs, because the scores are sums over verbs but
// not over sentences.
func bootstrap(a, b []score) (low, high float64) {
	const draws = 2000 // 50 fall in each tail, which steadies the interval's ends
	rng := rand.New(rand.NewPCG(1, 1))
	margins := make([]float64, draws)
	for i := range margins {
		var sumA, sumB score
		for range a {
			verb := rng.IntN(len(a))
			sumA.add(a[verb])
			sumB.add(b[verb])
		}
		margins[i] = sumA.f1() - sumB.f1()
	}
	slices.Sort(margins)
	return stat.Quantile(0.025, stat.Empirical, margins, nil), stat.Quantile(0.975, stat.Empirical, margins, nil)
}

// A score counts the arguments that purity and collocation give credit for.
type score struct {
	verb             string
	arguments        int
	pure, collocated float64
}

func (s *score) add(other score) {
	s.arguments += other.arguments
	s.pure += other.pure
	s.collocated += other.collocated
}

func (s score) purity() float64      { return s.pure / float64(s.arguments) }
func (s score) collocation() float64 { return s.collocated / float64(s.arguments) }
func (s score) f1() float64          { return 2 / (1/s.purity() + 1/s.collocation()) }

// A system is a model's score for each verb that has gold roles, and for all of them.
type system struct {
	model Model
	verbs []score
	total score
}

// systems scores the fit, and then the baselines.
func (l labelling) systems() []system {
	cfg := l.fitted.Config
	systems := []system{l.score(cfg.Model, l.name)}
	for _, m := range []Model{Unmerged, Rules, SyntF} {
		if m != cfg.Model && (m != Unmerged || cfg.learns()) {
			key := baselineKey(m, l.fitted.Sample)
			systems = append(systems, l.score(m, func(_ use, a argument) string { return key(a) }))
		}
	}
	return systems
}

func (l labelling) score(m Model, role func(use, argument) string) system {
	gold, induced := map[string][]string{}, map[string][]string{}
	for u, a := range l.sample.all {
		if a.Gold != "" {
			gold[u.Verb] = append(gold[u.Verb], a.Gold)
			induced[u.Verb] = append(induced[u.Verb], role(u, a))
		}
	}
	s := system{model: m}
	for _, verb := range slices.Sorted(maps.Keys(gold)) {
		n := len(gold[verb])
		purity, collocation := metrics.Purity(gold[verb], induced[verb])
		s.verbs = append(s.verbs, score{verb, n, math.Round(purity * float64(n)), math.Round(collocation * float64(n))})
		s.total.add(s.verbs[len(s.verbs)-1])
	}
	return s
}

// precision and recall are NaN if no argument was looked for.
func (f finding) precision() float64 { return float64(f.Both) / float64(f.Found) }
func (f finding) recall() float64    { return float64(f.Both) / float64(f.Marked) }

// Scores implements [rolefit.Fit].
func (l labelling) Scores() (scores []rolefit.Score) {
	for _, s := range l.systems() {
		if t := s.total; t.arguments > 0 {
			scores = append(scores, rolefit.Score{Model: string(s.model), Purity: t.purity(), Collocation: t.collocation(), F1: t.f1(), Arguments: t.arguments})
		}
	}
	return scores
}

func (l labelling) metrics() dataframe.DataFrame {
	b := table.New(table.Text("model"), table.Float("purity"), table.Float("collocation"), table.Float("f1"),
		table.Int("arguments"), table.Float("found_precision"), table.Float("found_recall"))
	for _, s := range l.Scores() {
		b.Add(s.Model, s.Purity, s.Collocation, s.F1, s.Arguments, l.sample.Finding.precision(), l.sample.Finding.recall())
	}
	return b.Frame()
}

// summary returns the scores as text, or "" without gold roles.
func (l labelling) summary() string {
	scores := l.Scores()
	if len(scores) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\nAgainst gold  purity  collocation     F1\n")
	for _, s := range scores {
		fmt.Fprintf(&out, "  %-10s %7.3f %12.3f %6.3f\n", s.Model, s.Purity, s.Collocation, s.F1)
	}
	if f := l.sample.Finding; f.Found > 0 {
		fmt.Fprintf(&out, "Arguments found by rule: precision %.3f, recall %.3f\n", f.precision(), f.recall())
	}
	return out.String()
}
