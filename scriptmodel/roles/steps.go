package roles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// stepSample returns a use for each step that is in an event. Its verb is the
// event's number, and its arguments are the participants of the main verb.
func stepSample(r *scriptmodel.Result) *sample {
	learned, s := fitting.ScriptOf(r), &sample{}
	people := findPeople(learned.Text)
	for i, event := range learned.Assigned {
		if event != script.None {
			s.Uses = append(s.Uses, stepUse(learned, i, people))
		}
	}
	return s
}

func stepUse(s *script.Script, i int, people map[string]bool) use {
	step, u := s.Text.Steps[i], use{Verb: strconv.Itoa(s.Assigned[i])}
	for k, m := range step.Mentions {
		if step.Verb == "" || m.Verb != step.Verb {
			continue
		}
		participant := s.Participants[s.Mentioned[i][k]-1].Name()
		// "Add milk and sugar" has one argument. The model would read two as a
		// sign that roles recur.
		asked := question(m, people[m.Head])
		key := strings.TrimSpace(step.Verb+" "+step.Particle) + " " + asked
		if !slices.ContainsFunc(u.Arguments, func(a argument) bool { return a.Key == key }) {
			u.Arguments = append(u.Arguments, argument{Key: key, Relation: asked, Lemma: s.PartName(i, k), Filler: participant})
		}
	}
	return u
}

// question asks for a mention: "who", "whom", "what", "with what", "to whom".
// Telling people from things keeps apart the two objects of "pay".
func question(m text.Mention, person bool) string {
	switch {
	case m.Subject && person:
		return "who"
	case m.Subject:
		return "what (subject)"
	case person:
		return strings.TrimSpace(m.Preposition + " whom")
	}
	return strings.TrimSpace(m.Preposition + " what")
}

// findPeople returns the nouns that stand for people. WordNet lists a person
// first for washer, batter and taco, so the corpus has a say: people act and are
// given things, and nothing is put into them.
func findPeople(t *text.Text) map[string]bool {
	uses, acts, holds := counter{}, counter{}, counter{}
	for _, step := range t.Steps {
		for _, m := range step.Mentions {
			uses[m.Head]++
			if m.Subject || slices.Contains([]string{"to", "for", "from", "by"}, m.Preposition) {
				acts[m.Head]++
			} else if slices.Contains([]string{"in", "into", "inside", "on", "onto", "through", "under"}, m.Preposition) {
				holds[m.Head]++
			}
		}
	}
	// The order of a noun's senses means something if WordNet counted them this often.
	const counted = 5
	// A doubtful noun must act in over one use in this many, since a thing too may follow "to" or "for".
	const usesPerAct = 5
	people := map[string]bool{}
	for noun, n := range uses {
		asNoun, asVerb := wordnet.Frequency(noun, wordnet.Noun), wordnet.Frequency(noun, wordnet.Verb)
		sure := asNoun >= counted || !wordnet.CanBeThing(noun) && asNoun >= asVerb // fries are what was fried
		people[noun] = wordnet.CategoryOf(noun) == wordnet.Person && holds[noun] <= acts[noun] && (sure || usesPerAct*acts[noun] > n)
	}
	return people
}
