package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func graphOf(writeUps ...string) script.Graph { return scriptOf(writeUps...).Graph() }

// scriptOf takes write-ups such as "ab.c", where a letter is an event and a dot
// is none. A capital is its letter's event in other words. Steps are a minute apart.
func scriptOf(writeUps ...string) *script.Script {
	c := &corpus.Corpus{}
	var labels []int
	for d, letters := range writeUps {
		esd := corpus.ESD{ID: strconv.Itoa(d)}
		for i, letter := range letters {
			esd.Steps = append(esd.Steps, corpus.Step{Text: fmt.Sprint("step ", letter), Time: time.Unix(int64(60*i), 0)})
			labels = append(labels, strings.IndexRune("abcdefghijklmnopqrstuvwxyz", letter|' ')+1)
		}
		c.ESDs = append(c.ESDs, esd)
	}
	return script.Estimate(must(text.Read(c, text.ContentWords)), script.Labels{Events: labels, Priors: script.Priors{Word: 0.1}})
}

func times(n int, writeUps ...string) []string { return slices.Repeat(writeUps, n) }

// spell writes a plain arrow as ab, and others as a~b (either order), a|b (one or the other) and a<b (again).
func spell(g script.Graph) string {
	signs := map[script.Kind]string{script.EitherOrder: "~", script.OneOrTheOther: "|", script.Again: "<"}
	var arrows []string
	for _, a := range g.Arrows {
		arrows = append(arrows, fmt.Sprintf("%c%s%c", 'a'+a.From-1, signs[a.Kind], 'a'+a.To-1))
	}
	return strings.Join(arrows, " ")
}

func TestGraphTellsTheKindsApart(t *testing.T) {
	for name, c := range map[string]struct {
		writeUps []string
		want     string
	}{
		"one write-up":     {[]string{"abc"}, "ab bc"},
		"a list":           {times(9, "abcd"), "ab bc cd"},
		"asides":           {times(9, ".a..b.c."), "ab bc"},
		"one slip":         {append(times(9, "abcd"), "acbd"), "ab bc cd"},
		"an optional step": {times(5, "abc", "ac"), "ab ac bc"},
		"either order":     {times(5, "abcd", "acbd"), "ab ac b~c bd c~b cd"},
		"a fork":           {times(5, "abd", "acd"), "a|b a|c bd cd"},
		"two methods":      {times(5, "abe", "cde"), "ab be cd de"},
		"a loop":           {times(5, "abd", "abcbd", "abcbcbd"), "ab bc bd c<b"},
		"a rare step":      {append(times(20, "abd"), "abcd"), "ab bd"},
		"a stray step":     {append(times(10, "abcd"), "aebcd", "abced"), "ab bc cd"},
		"an uncommon fork": {append(times(17, "abd"), times(3, "acd")...), "a|b a|c bd cd"},
		"a far branch":     {slices.Concat(times(40, "ab"), times(4, "acd", "ace")), "a|b a|c c|d c|e"},
	} {
		if got := spell(graphOf(c.writeUps...)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestGraphCountsWriteUpsAndWaits(t *testing.T) {
	g := graphOf("ab", "a.b", "a..babab", "ac", "ac")
	if a := g.Arrows[0]; a.ESDs != 3 || a.Share != 0.6 || a.Wait != 60 || a.Probability < 0.8 {
		t.Errorf("the first arrow is %+v", a)
	}
}

func TestGraphKnowsAlternativesAndRepeats(t *testing.T) {
	g := graphOf(times(8, "aAbee", "cde")...)
	if !slices.Equal(g.Nodes[0].Instead, []int{3}) || g.Nodes[0].Repeated || !g.Nodes[4].Repeated {
		t.Errorf("the nodes are %+v", g.Nodes)
	}
	if got := []string{g.Relation(2, 4), g.Relation(1, 5), g.Relation(5, 1)}; !slices.Equal(got, []string{"one or the other", "before", "after"}) {
		t.Errorf("the relations are %q", got)
	}
}

func TestEveryArrowIsAWayThatWriteUpsGo(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		writeUps := []string{"abcdefgh"}
		for range random.IntN(40) {
			letters := []byte{'a'}
			for at := 0; at < 8; at = max(0, at+random.IntN(4)-1) {
				letters = append(letters, []byte{'a' + byte(at), '.'}[:1+random.IntN(2)]...)
			}
			writeUps = append(writeUps, string(letters))
		}
		g := graphOf(writeUps...)
		for _, a := range g.Arrows {
			going := 0
			for _, letters := range writeUps {
				if strings.Contains(strings.ReplaceAll(letters, ".", ""), fmt.Sprintf("%c%c", 'a'+a.From-1, 'a'+a.To-1)) {
					going++
				}
			}
			if going == 0 || going != a.ESDs || a.From == a.To || g.Nodes[a.From-1].Rare || g.Nodes[a.To-1].Rare {
				t.Fatalf("seed %d: %+v, which %d write-ups take", seed, a, going)
			}
		}
	}
}

func TestLessDetailPassesOverTheRarerEvents(t *testing.T) {
	s := scriptOf(slices.Concat(times(6, "abcdefghijk", "abcefgijk"), times(3, "abcefijk"))...)
	if got := spell(s.Picture(1)); got != "ab bc ce ef fi ij jk" {
		t.Errorf("the main path is %s", got)
	}
	if a := s.Picture(1).Arrows[2]; a.Share != 1 || s.Picture(script.AutoDetail).Detail != script.TableDetail {
		t.Errorf("the arrow over d is %+v, and the chosen graph %s", a, spell(s.Picture(script.AutoDetail)))
	}
}

func TestEveryPictureHasAStartAndAnEndAndTheChosenIsNoTangle(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 3))
		writeUps := []string{"abcdefghijklmnopqrstuvwxyz"}
		for range 40 {
			var letters []byte
			for at := random.IntN(3); at < 26; at = max(0, at+[]int{1, 3, -2}[random.IntN(3)]) {
				letters = append(letters, 'a'+byte(at))
			}
			writeUps = append(writeUps, string(letters))
		}
		s := scriptOf(writeUps...)
		for detail := range script.MostDetail + 1 {
			g := s.Picture(detail)
			if len(g.Borders) < 2 || g.Borders[0].From != script.Start || !slices.ContainsFunc(g.Borders, func(a script.Arrow) bool { return a.To == script.End }) {
				t.Fatalf("seed %d, detail %d: the borders are %+v", seed, detail, g.Borders)
			}
			reached := map[int]bool{script.Start: true}
			for _, a := range slices.Repeat(slices.Concat(g.Borders, g.Arrows), len(g.Nodes)) {
				reached[a.To] = reached[a.To] || reached[a.From]
			}
			if slices.ContainsFunc(g.Drawn(), func(n script.Node) bool { return !reached[n.Event] }) {
				t.Fatalf("seed %d, detail %d: only %v can be reached", seed, detail, reached)
			}
		}
		if all, chosen := len(s.Picture(script.TableDetail).Arrows), len(s.Picture(script.AutoDetail).Arrows); all < 50 || chosen > 37 {
			t.Errorf("seed %d: %d of %d arrows are drawn", seed, chosen, all)
		}
	}
}

func TestAScriptOfRareEventsStillHasAGraph(t *testing.T) {
	var writeUps []string
	for first := 'a'; first < 'z'; first += 2 {
		writeUps = append(writeUps, string([]rune{first, first + 1}))
	}
	if got := spell(graphOf(writeUps...)); !strings.HasPrefix(got, "ab cd ef") {
		t.Errorf("the arrows are %q", got)
	}
}

func TestOnlyAPictureHasTheFaintWayIntoAnOptionalEvent(t *testing.T) {
	s := scriptOf(append(times(17, "ac"), times(3, "abc")...)...)
	if table, picture := spell(s.Graph()), spell(s.Picture(script.TableDetail)); table != "ac bc" || picture != "ab ac bc" {
		t.Errorf("the table has %s, and the picture %s", table, picture)
	}
}
