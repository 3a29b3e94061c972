package english_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"pgregory.net/rapid"
)

// outline writes a step's words with a letter for their class, and a tilde
// before those of a subordinate clause.
func outline(step english.Step) string {
	marks := map[english.Class]string{
		english.MainVerb: "/V", english.OtherVerb: "/v", english.LightVerb: "/l", english.Head: "/N", english.Modifier: "/n",
		english.Adjective: "/a", english.Adverb: "/r", english.Particle: "/P", english.Preposition: "/p", english.Number: "/#",
	}
	words := make([]string, len(step.Words))
	for i, w := range step.Words {
		words[i] = w.Lemma + marks[w.Class]
		if w.Subordinate {
			words[i] = "~" + words[i]
		}
	}
	return strings.Join(words, " ")
}

var grammar = []struct{ name, text, want string }{
	{"verb as noun", "press start", "press/V start/N"},
	{"noun as verb", "Iron shirt.", "iron/V shirt/N"},
	{"subject", "The kettle whistles", "kettle/N whistle/V"},
	{"bare subject", "vet weighs puppies", "vet/N weigh/V puppy/N"},
	{"first person", "I took my keys and locked the door.", "take/V key/N and lock/v door/N"},
	{"second person", "Then you'll need to sign the forms", "then/r will/l need/l to sign/V form/N"},
	{"negation", "Don't feed the goats", "do/l not/r feed/V goat/N"},
	{"negation without its apostrophe", "Food isnt hot", "food/N be/V not/r hot/a"},
	{"passive", "your parcel is weighed", "parcel/N be/l weigh/V"},
	{"gerund", "Sweeping the porch", "sweep/V porch/N"},
	{"leading adverb", "first gently fold the map", "first/r gently/r fold/V map/N"},
	{"leading clause", "When the light changes, cross the road", "~when ~light/N ~change/v cross/V road/N"},
	{"leading clause, no comma", "when the glue dries sand the edges", "~when ~glue/N ~dry/v sand/V edge/N"},
	{"trailing clause", "stir until it thickens", "stir/V ~until ~thicken/v"},
	{"purpose", "kneel to tie your laces", "kneel/V to tie/v lace/N"},
	{"purpose after object", "climb the ladder to reach the gutter", "climb/V ladder/N ~to ~reach/v ~gutter/N"},
	{"relative", "choose a stamp you like", "choose/V stamp/N ~like/v"},
	{"brackets", "tip the porter (cash only)", "tip/V porter/N ~cash/N ~only/r"},
	{"list", "pack socks, shirts and a hat", "pack/V sock/N shirt/N and hat/N"},
	{"and between verbs", "peel and slice onions", "peel/V and slice/v onion/N"},
	{"and between nouns", "add salt and pepper", "add/V salt/N and pepper/N"},
	{"and after a noun", "add salt and stir", "add/V salt/N and stir/v"},
	{"particle", "take off your skates", "take/V off/P skate/N"},
	{"parted particle", "switch the lamp on", "switch/V lamp/N on/P"},
	{"preposition", "hang it on a hook", "hang/V on/p hook/N"},
	{"place after movement", "sit in the canoe", "sit/V in/p canoe/N"},
	{"to a place", "walk to park", "walk/V to/p park/N"},
	{"compound", "close the garden gate", "close/V garden/n gate/N"},
	{"possessive", "hold the dog's leash", "hold/V dog/n leash/N"},
	{"two objects", "hand waiter money", "hand/V waiter/N money/N"},
	{"adverbial noun", "carry the parcel home", "carry/V parcel/N home/N"},
	{"make sure", "make sure to lock the shed", "make/l sure/l to lock/V shed/N"},
	{"aspect", "start painting the fence", "start/l paint/V fence/N"},
	{"modal as noun", "open the can", "open/V can/N"},
	{"numbering", "3. Wait 2.5 hours", "wait/V 2.5/# hour/N"},
	{"address", "write to ann@example.org", "write/V to/p ann@example.org/#"},
	{"unknown plural", "charge the ebikes", "charge/V ebike/N"},
	{"no verb", "a long nap", "long/a nap/N"},
}

func grammarTexts() []string {
	texts := make([]string, len(grammar))
	for i, c := range grammar {
		texts[i] = c.text
	}
	return texts
}

func TestGrammar(t *testing.T) {
	parser := english.NewParser(nil)
	for _, c := range grammar {
		if got := outline(parser.Parse(c.text)); got != c.want {
			t.Errorf("%s: %q\n got %s\nwant %s", c.name, c.text, got, c.want)
		}
	}
}

func TestCorpusIsEvidence(t *testing.T) {
	for _, c := range []struct {
		name        string
		corpus      []string
		text        string
		alone, want string
	}{
		{"noun or verb", []string{"oil the chain", "oil hinges", "oil it", "oil the lock"},
			"wipe chain and oil", "wipe/V chain/N and oil/N", "wipe/V chain/N and oil/v"},
		{"particle or preposition", []string{"put coins in jar", "drop pebbles in the jar"},
			"put in jar", "put/V in/P jar/N", "put/V in/p jar/N"},
		{"joined", []string{"rinse the teapot", "warm teapot"},
			"fill tea pot", "fill/V tea/n pot/N", "fill/V teapot/N"},
		{"parted", []string{"rinse the tea pot", "warm tea pots"},
			"fill teapot", "fill/V teapot/N", "fill/V tea/n pot/N"},
		{"space left out", []string{"feed the cat"},
			"stroke thecat", "stroke/V thecat/N", "stroke/V cat/N"},
		{"slip", []string{"seal the envelope", "post envelope"},
			"open the envolope", "open/V envolope/N", "open/V envelope/N"},
		{"swapped letters", []string{"seal the envelope", "post the card"},
			"open teh box", "open/V teh/n box/N", "open/V box/N"},
		{"a real word is no slip", []string{"seal the letter", "post letter"},
			"drop the litter", "drop/V litter/N", "drop/V litter/N"},
		{"one use is no evidence", []string{"seal the envelope", "seal the envelope"},
			"open the envolope", "open/V envolope/N", "open/V envolope/N"},
	} {
		if got := outline(english.NewParser(nil).Parse(c.text)); got != c.alone {
			t.Errorf("%s: without a corpus got %s, want %s", c.name, got, c.alone)
		}
		if got := outline(english.NewParser(c.corpus).Parse(c.text)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestVariantsParseAlike(t *testing.T) {
	for _, variants := range [][]string{
		{"preheat the grill", "pre-heat the grill", "Pre heat the grill"},
		{"check out the skis", "check-out the skis", "checkout the skis"},
		{"queue at the checkout", "queue at the check-out", "queue at the check out"},
		{"wear a lifejacket", "wear a life-jacket", "wear a life jacket"},
		{"don't slip", "don’t slip", "DO NOT SLIP!", "ｄｏ ｎｏｔ ｓｌｉｐ"},
	} {
		parser := english.NewParser(variants)
		for _, text := range variants[1:] {
			if got, want := outline(parser.Parse(text)), outline(parser.Parse(variants[0])); got != want {
				t.Errorf("%q gives %s, but %q gives %s", text, got, variants[0], want)
			}
		}
	}
}

func TestOtherLanguagesGivePlainWords(t *testing.T) {
	parser := english.NewParser(grammarTexts())
	for text, want := range map[string][]string{
		"Βράσε το νερό.":             {"βράσε", "το", "νερό"},
		"Wasser in die Tasse gießen": {"wasser", "in", "die", "tasse", "gießen"},
		"把水烧开。":                      {"把水", "水烧", "烧开"},
		"コーヒー2杯":                     {"コー", "ーヒ", "ヒー", "2", "杯"},
		"12 007":                     {"12", "007"},
		"?!":                         nil,
		"":                           nil,
	} {
		step := parser.Parse(text)
		if step.English || !slices.Equal(step.Predicate, want) || outline(step) != strings.Join(want, " ") || step.Mentions != nil {
			t.Errorf("%q: got %+v, want the plain words %q", text, step, want)
		}
	}
}

func TestForeignCorpusIsNotTakenForEnglish(t *testing.T) {
	const doubtful = "in die Küche"
	parser := english.NewParser([]string{doubtful, "Wasser kochen", "Kaffee mahlen", "Tasse holen"})
	if step := parser.Parse(doubtful); step.English {
		t.Errorf("%q was parsed as English: %s", doubtful, outline(step))
	}
	if step := parser.Parse("boil the water"); step.Verb != "boil" {
		t.Errorf("an English step among German ones gave %s", outline(step))
	}
}

func TestFromParse(t *testing.T) {
	step := english.FromParse([]string{"take", "out", "of"}, []string{"Pie", "oven"})
	if got, want := outline(step), "take/V out/P of/p pie/N oven/N"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := []english.Mention{{Head: "pie", Verb: "take"}, {Head: "oven", Verb: "take"}}; !slices.Equal(step.Mentions, want) {
		t.Errorf("got mentions %v, want %v", step.Mentions, want)
	}
}

func TestOrderAndRepeatsOfTheCorpusChangeNothing(t *testing.T) {
	vocabulary := strings.Fields(strings.Join(grammarTexts(), " ") + " tea pot teapot tea-pot laddre laddar")
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 7), func(w []string) string { return strings.Join(w, " ") })
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(text, 1, 20).Draw(t, "texts")
		shuffled := rapid.Permutation(slices.Concat(texts, texts[:1])).Draw(t, "shuffled")
		a, b := english.NewParser(texts), english.NewParser(shuffled)
		for _, text := range texts {
			checkStep(t, a.Parse(text))
			if !reflect.DeepEqual(a.Parse(text), b.Parse(text)) {
				t.Fatalf("%q: %s or %s", text, outline(a.Parse(text)), outline(b.Parse(text)))
			}
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	texts := grammarTexts()
	shared, own := english.NewParser(texts[:10]), english.NewParser(texts[:10])
	var group sync.WaitGroup
	for _, text := range texts {
		want := outline(own.Parse(text))
		for range 3 {
			group.Go(func() {
				if got := outline(shared.Parse(text)); got != want {
					t.Errorf("%q: got %s, want %s", text, got, want)
				}
			})
		}
	}
	group.Wait()
}

// checkStep checks what holds of every step.
func checkStep(t rapid.TB, step english.Step) {
	var verbs, heads, mentioned []string
	for _, w := range step.Words {
		switch {
		case w.Lemma == "":
			t.Fatalf("an empty word in %+v", step)
		case w.Class == english.MainVerb:
			verbs = append(verbs, w.Lemma)
		case w.Class == english.Head:
			heads = append(heads, w.Lemma)
		}
	}
	for _, m := range step.Mentions {
		mentioned = append(mentioned, m.Head)
	}
	if len(verbs) > 1 || strings.Join(verbs, "") != step.Verb || !slices.Equal(heads, mentioned) {
		t.Fatalf("the words disagree with the verb or the mentions: %+v", step)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range append(grammarTexts(), "把水烧开", "\xff-\x00'", "a--b 's n't pre- -ing", "@.", "1.") {
		f.Add(text, "the tea pot")
	}
	f.Fuzz(func(t *testing.T, seen, unseen string) {
		parser := english.NewParser([]string{seen, seen + " again"})
		checkStep(t, parser.Parse(seen))
		checkStep(t, parser.Parse(unseen))
	})
}

// BenchmarkLongStep should show the same bytes per second at each length.
func BenchmarkLongStep(b *testing.B) {
	for _, unit := range []string{"when it boils, slowly pour the water and stir ", "very ", "pan ", "a-", "x", "水"} {
		for _, repeats := range []int{1_000, 100_000} {
			text := "go " + strings.Repeat(unit, repeats)
			b.Run(fmt.Sprintf("%.4s/%d", unit, repeats), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					english.NewParser([]string{text}).Parse(text)
				}
			})
		}
	}
}

// BenchmarkCorpus parses corpora in which no two steps are the same.
func BenchmarkCorpus(b *testing.B) {
	for _, steps := range []int{900, 90_000} {
		texts := make([]string, steps)
		for i := range texts {
			texts[i] = fmt.Sprintf("%s for %d minutes", grammar[i%len(grammar)].text, i)
		}
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			for b.Loop() {
				parser := english.NewParser(texts)
				for _, text := range texts {
					parser.Parse(text)
				}
			}
		})
	}
}
