package experiments

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/baselines"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// must takes a value and an error, as in must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func labelledTea(t *testing.T) *scriptmodel.Result {
	c := must(corpus.FromSlices([][]string{
		{"boil water", "pour it, slowly", "drink the café au lait"},
		{"heat the water", "boil water", "sing"},
		{"Boil  water!", "hum"},
	}))(t)
	return must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{2, 2, 3}, {1, 1, 0}, {1, 0}}, NoEvent: []int{0}, Before: func(a, b int) bool { return a < b }}))(t)
}

func TestScorePairsOfAFile(t *testing.T) {
	pairs := append(must(ReadPairs("testdata/pairs.csv"))(t), Pair{Paraphrase, "sing", "hum", false})
	got := must(ScorePairs(labelledTea(t), pairs))(t).Records()[1:]
	// "boil water" is mostly event 1, and steps without an event are no paraphrases.
	want := [][]string{{"paraphrase", "1.000000", "0.500000", "0.666667", "4"}, {"ordering", "0.500000", "1.000000", "0.666667", "2"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScorePairsRefusesWhatItCannotAnswer(t *testing.T) {
	for want, p := range map[string]Pair{
		`pair 1: no step of the corpus reads "dance"`: {Ordering, "sing", "dance", true},
		`pair 1 has the task "rhyme"`:                 {"rhyme", "sing", "hum", true},
	} {
		if _, err := ScorePairs(labelledTea(t), []Pair{p}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func pairsIn(t *testing.T, text string) ([]Pair, error) {
	path := filepath.Join(t.TempDir(), "pairs.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadPairs(path)
}

func TestPairsAsPeopleSaveThem(t *testing.T) {
	want := []Pair{{Ordering, "pay", "- leave", true}}
	for _, text := range []string{
		"task\tfirst\tsecond\tlabel\r\nordering\tpay\t- leave\t1\r\n",
		"task,first,second,label\rordering,pay,- leave,yes\r",
		"My \"pairs\"\n\nLabel ;First;note;Second;TASK\n;;;;\nTRUE; pay ;x;'- leave;Ordering;\n",
	} {
		if got := must(pairsIn(t, text))(t); !slices.Equal(got, want) {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func TestBadPairsNameThePlaceAndCause(t *testing.T) {
	const header = "task,first,second,label\n"
	for text, want := range map[string]string{
		"":                                  "the file is empty",
		"task,first,second\nordering,a,b":   `no column "label"`,
		header:                              "no rows",
		"task,first,second,label,first\n":   `2 columns are named "first"`,
		header + "ordering,caf\xe9,b,no":    "line 2 is not UTF-8 text: save the file as UTF-8",
		header + "\norder,a,b,yes":          `line 3: the task is "order"`,
		header + "ordering,a,b,maybe":       `line 2: the label is "maybe"`,
		header + "ordering,a,,yes":          "line 2: the column second is empty",
		header + "ordering,a,b":             "line 2: the column label is empty",
		header + "ordering,a,b,no,yes":      "line 2 has 5 cells",
		header + "ordering,\"a,b,no\nx,y\n": "line 2",
	} {
		if _, err := pairsIn(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := ReadPairs("published_scores.csv"); err == nil || !strings.HasPrefix(err.Error(), "published_scores.csv: ") {
		t.Errorf("the error does not name the file: %v", err)
	}
}

func FuzzPairs(f *testing.F) {
	f.Add(string(must(os.ReadFile("testdata/pairs.csv"))(f)))
	f.Add("x\nlabel;second;first;task\n0;\"a\nb\";c;ordering;;")
	f.Fuzz(func(t *testing.T, text string) {
		pairs, err := pairsIn(t, text)
		if (err == nil) != (len(pairs) > 0) {
			t.Fatalf("%d pairs and the error %v", len(pairs), err)
		}
		for _, p := range pairs {
			if p.First == "" || p.Second == "" || p.Task != Paraphrase && p.Task != Ordering {
				t.Fatalf("read %+v", p)
			}
		}
	})
}

func TestDrawnPairsFollowTheProtocol(t *testing.T) {
	r := must(baselines.SameVerb(datasets.Coffee))(t)
	pairs, ds := must(DrawPairs(r, 30, 1))(t), describe(r)
	if len(numeric.Distinct(pairs)) != 120 || len(pairs) != 120 {
		t.Fatalf("%d pairs, %d of them different", len(pairs), len(numeric.Distinct(pairs)))
	}
	for i, p := range pairs {
		a, b := ds.byKey[text.Key(p.First)], ds.byKey[text.Key(p.Second)]
		if a == b || i%60 < 30 && !ds.accepts(p.Task, a, b) || p.Task != []Task{Paraphrase, Ordering}[i/60] {
			t.Errorf("pair %d is %+v", i, p)
		}
	}
	if !slices.Equal(pairs, must(DrawPairs(r, 30, 1))(t)) || slices.Equal(pairs, must(DrawPairs(r, 30, 2))(t)) {
		t.Error("the seed does not decide the pairs")
	}
}

func TestDrawnLabelsComeFromGoldEvents(t *testing.T) {
	// Stirring and sweetening come in both orders equally often.
	c := must(corpus.FromSlices([][]string{{"boil", "stir", "sweeten"}, {"heat", "sweeten", "stir"}}))(t)
	for d, gold := range [][]string{{"b", "x", "y"}, {"b", "y", "x"}} {
		for j := range gold {
			c.ESDs[d].Steps[j].Gold = gold[j]
		}
	}
	var yes []string
	pairs := must(DrawPairs(must(baselines.Position(c))(t), math.MaxInt, 1))(t)
	for _, p := range pairs {
		if p.Label {
			yes = append(yes, string(p.Task[0])+" "+p.First+" "+p.Second)
		}
	}
	slices.Sort(yes)
	want := []string{"o boil stir", "o boil sweeten", "o heat stir", "o heat sweeten", "p boil heat"}
	if !slices.Equal(yes, want) || len(pairs) != 6+10 {
		t.Errorf("of %d pairs these hold: %q", len(pairs), yes)
	}
	if _, err := DrawPairs(labelledTea(t), 30, 1); err == nil {
		t.Error("drew pairs without gold events")
	}
}
