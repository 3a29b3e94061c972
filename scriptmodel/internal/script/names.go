package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
)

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

// nameEvents names each event after its most typical step, unless the user has
// named it, and picks its examples. No two events get one name.
func (s *Script) nameEvents() {
	t := s.Text
	steps := make([][]text.At, len(s.Events)+1)
	taken := map[string]bool{}
	for at := range t.All() {
		e := s.Assigned[at.Index]
		steps[e] = append(steps[e], at)
	}
	for _, event := range s.Events {
		taken[event.Name] = event.Named
	}
	// Where two events want one name, the larger gets it.
	bySize := steps[1:]
	slices.SortStableFunc(bySize, func(a, b []text.At) int { return cmp.Compare(len(b), len(a)) })
	for _, members := range bySize {
		event := &s.Events[s.Assigned[members[0].Index]-1]
		wordings := typicalWordings(t, members)
		for _, w := range wordings[:min(len(wordings), maxExamples)] {
			event.Examples = append(event.Examples, w.text)
		}
		if event.Name == "" {
			event.Name = freeName(wordings, taken)
			taken[event.Name] = true
		}
	}
}

func freeName(wordings []*wording, taken map[string]bool) string {
	for _, w := range wordings {
		if w.name != "" && !taken[w.name] {
			return w.name
		}
	}
	for n := 2; ; n++ {
		if name := fmt.Sprintf("%s (%d)", cmp.Or(wordings[0].name, "event"), n); !taken[name] {
			return name
		}
	}
}

// typicalWordings ranks the wordings of an event's steps by their mean overlap
// with all of them, and then by being common and short. A word that the other
// steps lack counts against a wording, since it is often a slip.
func typicalWordings(t *text.Text, members []text.At) []*wording {
	var wordings []*wording
	byName, share, meanTerms := map[string]*wording{}, map[string]float64{}, 0.0
	typed := map[string]float64{}
	for _, at := range members {
		name := asName(t.Wording(at))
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
func doubtGuesses(wordings []*wording, members []text.At) {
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
		if words := lettersOf(rest); !strings.HasSuffix(rest, "…") && slices.ContainsFunc(words, func(word string) bool { return !written[word] }) {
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

// asName tidies a step's text: one line, lower case, no full stop, not too long.
func asName(typed string) string {
	words := strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	name := []rune(strings.TrimRight(strings.Join(words, " "), ".!,;: 。！，、；：،؛।"))
	if len(name) > maxNameLength {
		// Cut between words, unless that loses half of it.
		cut := string(name[:maxNameLength])
		if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
			return strings.TrimRight(cut[:space], ".,;: -") + "…"
		}
		return string(name[:maxNameLength-1]) + "…"
	}
	return string(name)
}
