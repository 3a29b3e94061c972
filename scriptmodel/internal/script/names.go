package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// These adjust a wording's overlap with its event's terms, which is at most 1.
const (
	// usesReward prefers a wording that many people typed.
	usesReward = 0.5
	// rareWordCost passes over a wording with a typing mistake, which is a word of its own.
	rareWordCost = 0.1
	// letterCost settles near ties for the shorter wording.
	letterCost = 0.002
	// guessCost puts "drink the milk", made of "drank it", behind a written "drink the tea".
	guessCost = 2
)

const (
	maxNameLength = 48
	maxExamples   = 3
	// An event is named from at most so many of its steps, evenly spread. Those
	// of an activity differ only in case and spacing, unless a user has merged two.
	maxNamingSteps, activitySteps = 300, 15
)

// A namedStep is a step as an event's name may have it.
type namedStep struct {
	text.At
	tokens []token
}

// A wording is one way in which an event's steps are put.
type wording struct {
	text  string // as first typed
	name  string
	terms []string
	uses  int
	score float64
	// mentions is whether it has a participant.
	mentions bool
}

// nameEvents names the events that no user has named, and picks their examples.
// An exact activity is called by its text. Any other event is called by what its
// steps have in common, with values masked. No two events get one name.
func (s *Script) nameEvents() {
	samples, taken := s.namingSteps(), map[string]bool{}
	for _, event := range s.Events {
		taken[text.Key(event.Name)] = true
	}
	background := sync.OnceValue(func() wordShares { return sharesIn(slices.Concat(samples...)) })
	// Where two events want one name, an activity gets it, or else the larger.
	claim := func(e int) int {
		if s.Events[e].Activity {
			return len(s.Assigned) + s.Events[e].Steps
		}
		return s.Events[e].Steps
	}
	for _, e := range slices.SortedStableFunc(slices.Values(upTo(len(s.Events))), func(a, b int) int { return claim(b) - claim(a) }) {
		event, steps := &s.Events[e], samples[e]
		var names []string
		for i, w := range typicalWordings(s.Text, steps) {
			if names = append(names, w.name); i < maxExamples {
				event.Examples = append(event.Examples, w.text)
			}
		}
		switch {
		case event.Name != "":
			continue
		case event.Activity:
			names = []string{singleSpaced(event.Examples[0])}
			// Short codes may differ in case alone.
			if taken[text.Key(names[0])] && !slices.ContainsFunc(s.Events, func(other Event) bool { return other.Name == names[0] }) {
				delete(taken, text.Key(names[0]))
			}
		case event.Speaker != "" || strings.HasSuffix(names[0], "…"):
			names = commonPhrases(steps, background())
		}
		event.Name = freeName(names, taken)
		taken[text.Key(event.Name)] = true
	}
}

// namingSteps returns the steps that each event is named from.
func (s *Script) namingSteps() [][]*namedStep {
	samples, seen, m := make([][]*namedStep, len(s.Events)), make([]int, len(s.Events)), newMasker()
	for at := range s.Text.All() {
		e := s.Assigned[at.Index] - 1
		if e < 0 {
			continue
		}
		most := maxNamingSteps
		if s.Events[e].Activity {
			most = activitySteps
		}
		if seen[e]++; (seen[e]-1)*most < len(samples[e])*s.Events[e].Steps {
			continue
		}
		step := &namedStep{at, []token{{gap: at.Step.Text}}}
		if samples[e] = append(samples[e], step); s.Events[e].Activity {
			continue
		}
		step.tokens = tokenize(at.Step.Text)
		if m.learn(step.tokens); at.Step.Sentence > 0 {
			step.tokens = tokenize(s.Text.Wording(at))
		}
	}
	for e, steps := range samples {
		shares := sharesIn(steps)
		if s.Events[e].ESDs < fixedESDs {
			shares = nil
		}
		for _, step := range steps {
			step.tokens = m.mask(step.tokens, s.Text.Steps[step.Index].Plain, shares)
		}
	}
	return samples
}

func freeName(names []string, taken map[string]bool) string {
	for _, name := range names {
		if name != "" && !taken[text.Key(name)] {
			return name
		}
	}
	for n := 2; ; n++ {
		if name := fmt.Sprintf("%s (%d)", cmp.Or(names[0], "event"), n); !taken[text.Key(name)] {
			return name
		}
	}
}

// typicalWordings ranks the wordings of an event's steps by their mean overlap
// with all of them, and then by being common and short. A word that the other
// steps lack counts against a wording, since it is often a slip.
func typicalWordings(t *text.Text, members []*namedStep) []*wording {
	var wordings []*wording
	byName, share, meanTerms := map[string]*wording{}, map[string]float64{}, 0.0
	typed := map[string]float64{}
	for _, at := range members {
		name := shortened(joined(at.tokens), maxNameLength)
		for word := range strings.FieldsSeq(name) {
			typed[word]++
		}
		w := byName[name]
		if w == nil {
			w = &wording{text: strings.TrimSpace(at.Step.Text), name: name, terms: terms(t, at.Index), mentions: len(t.Steps[at.Index].Mentions) > 0}
			byName[name], wordings = w, append(wordings, w)
		}
		w.uses++
		for _, term := range w.terms {
			share[term] += 1 / float64(len(members))
		}
		meanTerms += float64(len(w.terms)) / float64(len(members))
	}
	for _, w := range wordings {
		for _, term := range w.terms {
			w.score += 2 * share[term] / (float64(len(w.terms)) + meanTerms)
		}
		rarest := float64(len(members))
		for word := range strings.FieldsSeq(w.name) {
			rarest = min(rarest, typed[word])
		}
		w.score += -rareWordCost/rarest + usesReward*float64(w.uses)/float64(len(members)) - letterCost*float64(len([]rune(w.text)))
	}
	doubtGuesses(wordings, members)
	slices.SortStableFunc(wordings, func(a, b *wording) int { return cmp.Compare(b.score, a.score) })
	return wordings
}

// doubtGuesses marks down a wording of prose whose object the parser supplied,
// if no step of the event has that word and one gives the verb another object.
func doubtGuesses(wordings []*wording, members []*namedStep) {
	written := map[string]bool{"the": true}
	for _, at := range members {
		for _, word := range lettersOf(at.Step.Text) {
			written[word] = true
		}
	}
	guesses, stated := map[*wording]string{}, map[string]bool{}
	for _, w := range wordings {
		verb, rest, _ := strings.Cut(w.name, " ")
		// A name that was cut short may end in half a word.
		if words := lettersOf(rest); !strings.ContainsAny(rest, "…[") && slices.ContainsFunc(words, func(word string) bool { return !written[word] }) {
			guesses[w] = verb
		} else if len(words) > 0 {
			stated[verb] = stated[verb] || w.mentions
		}
	}
	for w, verb := range guesses {
		if stated[verb] {
			w.score -= guessCost
		}
	}
}

func lettersOf(typed string) []string {
	return strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return !unicode.IsLetter(r) })
}

// terms returns the step's distinct words and head nouns.
func terms(t *text.Text, step int) []string {
	terms := slices.Clone(t.Words(step))
	for _, m := range t.Steps[step].Mentions {
		terms = append(terms, m.Head)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func singleSpaced(typed string) string {
	return strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// joined puts tokens into one line, without a full stop.
func joined(tokens []token) string {
	var line strings.Builder
	for _, t := range tokens {
		line.WriteString(t.gap)
		line.WriteString(t.text)
	}
	return strings.TrimRight(singleSpaced(line.String()), ".!,;: 。！，、；：،؛।")
}

func shortened(line string, most int) string {
	name := []rune(line)
	if len(name) <= most {
		return line
	}
	// Cut between words, unless that loses half of it.
	cut := string(name[:most])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		return strings.TrimRight(cut[:space], ".,;: -") + "…"
	}
	return string(name[:most-1]) + "…"
}
