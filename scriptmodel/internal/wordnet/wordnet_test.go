package wordnet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTablesAreSortedAndSearchable(t *testing.T) {
	for name, table := range map[string]string{"words": wordTable, "synsets": synsetTable, "irregular": irregularTable} {
		rows := strings.Split(strings.TrimSuffix(table, "\n"), "\n")
		previous := ""
		for i, row := range rows {
			key, rest, _ := strings.Cut(row, "\t")
			if key <= previous {
				t.Fatalf("%s: %q follows %q", name, key, previous)
			}
			previous = key
			if (i%50 == 0 || i == len(rows)-1) && (find(table, key) != rest || find(table, key+"\x00") != "") {
				t.Fatalf("%s: searching for %q goes wrong", name, key)
			}
			for field := range strings.FieldsSeq(rest) {
				if _, err := strconv.ParseInt(field, 36, 32); err != nil && name != "irregular" {
					t.Fatalf("%s: row %q: %v", name, row, err)
				}
			}
		}
	}
}

func TestEverySynsetIsThere(t *testing.T) {
	const nouns, verbs = 82_115, 13_767 // the records of data.noun and data.verb
	if got, want := strings.Count(synsetTable, "\n"), nouns+verbs+len(totalKeys); got != want {
		t.Errorf("got %d rows, want %d", got, want)
	}
}

func TestLemma(t *testing.T) {
	for pos, lemmas := range map[POS]map[string]string{
		Noun: {"eggs": "egg", "boxes": "box", "berries": "berry", "knives": "knife", "children": "child", "buses": "bus",
			"instructions": "instruction", "glasses": "glass", "gas": "gas", "boss": "boss", "clothes": "clothes",
			"firemen": "fireman", "blorfs": "blorfs", "s": "s", "": ""},
		Verb: {"went": "go", "is": "be", "saw": "see", "lay": "lay", "seed": "seed", "feed": "feed", "dries": "dry",
			"baked": "bake", "stirring": "stir", "taping": "tape", "tapping": "tap", "singing": "sing", "using": "use",
			"washes": "wash", "ing": "ing"},
		Adjective: {"wider": "wide", "biggest": "big"},
	} {
		for word, want := range lemmas {
			if got := Lemma(word, pos); got != want {
				t.Errorf("Lemma(%q, %d) = %q, want %q", word, pos, got, want)
			}
		}
	}
}

func TestSenses(t *testing.T) {
	if car, automobile := Synsets("car", Noun), Synsets("automobile", Noun); len(car) != 5 || car[0] != automobile[0] {
		t.Errorf("car has the senses %v; want five, and first %v", car, automobile)
	}
	if got, want := Hypernyms(Synsets("car", Noun)[0]), Synsets("motor_vehicle", Noun); !slices.Equal(got, want) {
		t.Errorf("a car is a kind of %v, want %v", got, want)
	}
	if Synsets("into", Noun) != nil || Features("into", Verb) != nil {
		t.Error("a preposition has senses")
	}
	if CategoryOf("waiter") != Person || CategoryOf("spoon") == Person || CategoryOf("blorf") != Unknown {
		t.Error("of waiter, spoon and blorf, only the first should be a person")
	}
	if CategoryOf("burger") != CategoryOf("sandwich") {
		t.Error("a proper name must give way to a common noun")
	}
	if CategoryOf("churchill") != Person {
		t.Error("a noun that is only a name must keep its category")
	}
}

// The counts come from a separate reading of WordNet's database files.
func TestFeatureCounts(t *testing.T) {
	for pos, counts := range map[POS]map[string]int{
		Noun: {"food": 6, "order": 30, "table": 11, "meal": 6},
		Verb: {"eat": 10, "make": 79},
	} {
		for lemma, want := range counts {
			if got := len(Features(lemma, pos)); got != want {
				t.Errorf("%s has %d features, want %d", lemma, got, want)
			}
		}
	}
}

var someVerbs = rapid.SampledFrom(strings.Fields("go walk run make cook bake eat drink pay buy purchase into blorf"))

func TestCovarianceCountsSharedFeatures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lemmas := rapid.SliceOfN(someVerbs, 0, 4).Draw(t, "lemmas")
		for i, row := range Covariance(lemmas, Verb) {
			for j, got := range row {
				other := Features(lemmas[j], Verb)
				shared := slices.DeleteFunc(Features(lemmas[i], Verb), func(f int32) bool { return !slices.Contains(other, f) })
				if got != float64(len(shared)) {
					t.Fatalf("%s and %s: got %v, want %d", lemmas[i], lemmas[j], got, len(shared))
				}
			}
		}
	})
}

// plainLin tries every pair of senses and every common ancestor.
func plainLin(a, b string, pos POS) float64 {
	best := 0.0
	for _, x := range Synsets(a, pos) {
		for _, y := range Synsets(b, pos) {
			for _, common := range ancestors(x) {
				if slices.Contains(ancestors(y), common) {
					best = max(best, 2*information(common, pos)/(information(x, pos)+information(y, pos)))
				}
			}
		}
	}
	return best
}

func TestLinFollowsItsDefinition(t *testing.T) {
	lin := func(a, b string, pos POS) float64 {
		return CommonMeaning(a, pos, math.MaxInt).Lin(CommonMeaning(b, pos, math.MaxInt))
	}
	for pos, lemmas := range map[POS][]string{
		Noun: {"cup", "mug", "spoon", "waiter", "hour", "entity", "blorf"},
		Verb: {"buy", "purchase", "walk", "stroll", "boil", "blorf"},
	} {
		for _, a := range lemmas {
			for _, b := range lemmas {
				want := 1.0
				if a != b {
					want = plainLin(a, b, pos)
				}
				if got := lin(a, b, pos); !(math.Abs(got-want) < 1e-12 && got >= 0 && got <= 1) {
					t.Errorf("Lin(%s, %s) = %v, want %v", a, b, got, want)
				}
			}
		}
	}
	if near, far := lin("cup", "mug", Noun), lin("cup", "waiter", Noun); near <= far {
		t.Errorf("a cup is as like a waiter (%v) as a mug (%v)", far, near)
	}
}

func FuzzLemma(f *testing.F) {
	for _, word := range []string{"", "ies", "taping", "a\tb", "zzz\n", "\xffed"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		for _, pos := range []POS{Noun, Verb, Adjective, Adverb} {
			if lemma := Lemma(word, pos); lemma != word && Frequency(lemma, pos) == 0 {
				t.Errorf("Lemma(%q, %d) = %q, which WordNet lacks", word, pos, lemma)
			}
		}
	})
}
