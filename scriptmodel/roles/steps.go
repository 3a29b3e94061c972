package roles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// stepSample returns a use for each step that is in an event. Its verb is the
// event's number, and its arguments are the participants of the main verb.
func stepSample(r *scriptmodel.Result) *sample {
	learned, s := script.Of(r), &sample{}
	people := peopleOf(learned.Text)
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
		asked := question(m, people[m.Head])
		// "Add milk and sugar" has one argument. The model would read two as a
		// sign that roles recur.
		key := strings.TrimSpace(step.Verb+" "+step.Particle) + " " + asked
		if !slices.ContainsFunc(u.Arguments, func(a argument) bool { return a.Key == key }) {
			u.Arguments = append(u.Arguments, argument{Key: key, Relation: asked, Lemma: s.PartName(i, k), Filler: participant})
		}
	}
	return u
}

// peopleOf tells which nouns name people. WordNet lists a person first for
// maker, washer and batter too, so a noun that something goes into is a thing.
func peopleOf(t *text.Text) map[string]bool {
	people := map[string]bool{}
	for _, step := range t.Steps {
		for _, m := range step.Mentions {
			if slices.Contains([]string{"in", "into", "inside", "onto", "through"}, m.Preposition) {
				people[m.Head] = false
			} else if _, seen := people[m.Head]; !seen {
				people[m.Head] = wordnet.CategoryOf(m.Head) == wordnet.Person
			}
		}
	}
	return people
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
