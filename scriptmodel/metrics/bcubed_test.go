package metrics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// clusters reads "a bc" as the mentions a, b and c in two clusters.
func clusters(spec string) map[rune]int {
	of := map[rune]int{}
	for k, cluster := range strings.Fields(spec) {
		for _, mention := range cluster {
			of[mention] = k
		}
	}
	return of
}

func checkScore(t *testing.T, name string, got metrics.Score, precision, recall float64) {
	t.Helper()
	f1 := 0.0
	if precision+recall > 0 {
		f1 = 2 * precision * recall / (precision + recall)
	}
	if off := math.Abs(got.Precision-precision) + math.Abs(got.Recall-recall) + math.Abs(got.F1-f1); !(off < 1e-12) {
		t.Errorf("%s: got %+v, want precision %v, recall %v, F1 %v", name, got, precision, recall, f1)
	}
}

type reference struct {
	name, gold, system string
	precision, recall  float64
}

// The values are published with conll/reference-coreference-scorers (f49f3f8),
// and the last two, from Luo (2005), with neleval's tests.
func TestBCubedMatchesTheCoNLLScorer(t *testing.T) {
	for _, c := range []reference{
		{"A1", "a bc def", "a bc def", 1, 1},
		{"A10", "a bc def", "a b c d e f", 1, 1. / 2},
		{"A11", "a bc def", "abcdef", 7. / 18, 1},
		{"D1", "abcde fg hijkl", "abcde fghijkl", 16. / 21, 1},
		{"E1", "abcde fg hijkl", "abcdehijkl fg", 7. / 12, 1},
		{"M1", "abcdef", "abcdef", 1, 1},
		{"one cluster", "abcde fg hijkl", "abcdefghijkl", 3. / 8, 1},
		{"singletons", "abcde fg hijkl", "a b c d e f g h i j k l", 1, 1. / 4},
	} {
		gold, system := clusters(c.gold), clusters(c.system)
		var g, s []int
		for mention := range gold {
			g, s = append(g, gold[mention]), append(s, system[mention])
		}
		checkScore(t, c.name, metrics.BCubedLabels(g, s), c.precision, c.recall)
	}
}

func TestNothingScoresZero(t *testing.T) {
	var none []int
	checkScore(t, "BCubedLabels", metrics.BCubedLabels(none, none), 0, 0)
	if purity, collocation := metrics.Purity(none, none); purity != 0 || collocation != 0 {
		t.Errorf("Purity = %v, %v", purity, collocation)
	}
}
