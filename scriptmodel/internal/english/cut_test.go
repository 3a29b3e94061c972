package english

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

// readProse cuts and parses a paragraph that is its own corpus.
func readProse(paragraph string) (pieces []string, clauses []Clause) {
	parser := NewParser(Sentences(paragraph))
	var sentences [][]string
	for _, sentence := range Sentences(paragraph) {
		sentences = append(sentences, parser.Cut(sentence))
	}
	return slices.Concat(sentences...), parser.ParseProse(sentences)
}

func TestCut(t *testing.T) {
	for _, want := range []string{
		"Peel|and chop the onions,|then fry them.",
		"Add salt and pepper|and stir.",
		"People got on and off the bus|while we drove.",
		"Sometimes people got off the bus.",
		"I rinsed the jar,|dried it|and put it on the shelf.",
		"When the kettle boiled,|I poured the water|and waited.",
		"After paying the clerk|we walked home.",
		"I decided to start painting the fence.",
		"We had been waiting for an hour|when the doctor called us in.",
		"I went to the shed|to fetch a ladder.",
		"I waited|for the paint to dry.",
		"Last Sunday was warm and dry.",
		"When the floor gets dirty,|I mop it.",
		"Let the dough rise for an hour.",
		"It was late,|so my sister and I took a cab.",
		"I opened the box|that I had bought.",
		"Clean the lens|by wiping it gently|instead of rubbing it.",
		"I locked the door;|after that, we left.",
		"I asked Dr. Lee for a note.|She wrote one.",
		"i got the broom.|in the hall i swept the floor",
		"Add 2 tbsp. butter|and mix well.",
		"1. Open the lid.|2. Pour the oil in.",
		"I found my\nkeys|and\tleft.",
		"Ich schäle die Zwiebeln und brate sie.|Dann koche ich die Nudeln.",
		"先烧水，再放面条。|然后加盐。",
	} {
		paragraph := strings.ReplaceAll(strings.ReplaceAll(want, "。|", "。"), "|", " ")
		if pieces, _ := readProse(paragraph); strings.Join(pieces, "|") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(pieces, "|"), want)
		}
	}
}

func TestParseProse(t *testing.T) {
	// Each clause is its verb, particle and heads, and then its gist.
	for paragraph, want := range map[string][]string{
		"Peel and chop the onions, then fry them.": {"peel onion: peel the onions", "chop onion: chop the onions", "fry onion: fry the onions"},
		"I took out a box of nails. Then I carefully put it down, and added glue.": {
			"take out box nail: take out a box of nails", "put down nail: put the nails down", "add glue: add glue",
		},
		"I parked the van, shut the doors and locked it.":           {"park van: park the van", "shut door: shut the doors", "lock van: lock the van"},
		"Finally the train arrived, so we had to pick up our bags.": {"arrive train: the train arrived", "pick up bag: pick up our bags"},
		"We did not light the candles because it was windy.":        {"light candle: We did not light the candles", "be: it was windy"},
	} {
		_, clauses := readProse(paragraph)
		var got []string
		for _, c := range clauses {
			words := strings.Fields(c.Verb + " " + c.Particle)
			for _, m := range c.Mentions {
				words = append(words, m.Head)
			}
			got = append(got, strings.Join(words, " ")+": "+c.Gist)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestGrammar(t *testing.T) {
	_, c := readProse("I wanted to paint the shed because it did not look good. Sand the door and wipe it.")
	if len(c) != 4 {
		t.Fatalf("got %d clauses, want 4", len(c))
	}
	if c[0].Subject != "i" || !slices.Equal(c[0].Helpers, []string{"want"}) || c[0].Imperative {
		t.Errorf("the wish is read as %+v", c[0].Grammar)
	}
	if c[1].Opener != "because" || !c[1].Negated || c[1].Subject != "it" {
		t.Errorf("the reason is read as %+v", c[1].Grammar)
	}
	if !c[2].Imperative || !c[3].Imperative || c[3].Sentence != 1 {
		t.Errorf("the orders are read as %+v and %+v", c[2].Grammar, c[3].Grammar)
	}
}

// checkPieces requires verbatim pieces, in order, with only spaces left out.
func checkPieces(t interface{ Fatalf(string, ...any) }, paragraph string) {
	pieces, clauses := readProse(paragraph)
	rest := paragraph
	for _, piece := range pieces {
		var found bool
		if rest, found = strings.CutPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), piece); !found || strings.TrimSpace(piece) == "" {
			t.Fatalf("%q is not the next piece of %q", piece, paragraph)
		}
	}
	if strings.TrimSpace(rest) != "" || len(clauses) != len(pieces) {
		t.Fatalf("%q gives %d pieces and %d clauses, and loses %q", paragraph, len(pieces), len(clauses), rest)
	}
}

func TestCutLosesNothing(t *testing.T) {
	words := strings.Fields("I we it them the a and or then to for of in by when that which not was had would let make sure started " +
		"wait peel took washing dried onions cup check-out didn't she's Mr. 2. , . ; ( ) - ! “ all order pre cut/chop 水。 é")
	rapid.Check(t, func(t *rapid.T) {
		var paragraph strings.Builder
		for _, word := range rapid.SliceOfN(rapid.SampledFrom(words), 8, 60).Draw(t, "words") {
			paragraph.WriteString(word + rapid.SampledFrom([]string{" ", " ", " ", " ", "", "\n", "\u00a0 "}).Draw(t, "space"))
		}
		checkPieces(t, paragraph.String())
	})
}

func FuzzCut(f *testing.F) {
	f.Add("Peel and chop the onions, then fry them. I'd let it cool (if it was hot) for my wife and I to eat.")
	f.Add("We all waited for the man at the desk to call; he didn't, so we made sure that it was open")
	f.Add("先烧水。\r\n2. ½ ¨ go")
	f.Fuzz(func(t *testing.T, paragraph string) { checkPieces(t, paragraph) })
}
