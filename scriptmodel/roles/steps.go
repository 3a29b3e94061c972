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
	for i, event := range learned.Assigned {
		if event != script.None {
			s.Uses = append(s.Uses, stepUse(learned, i))
		}
	}
	return s
}

func stepUse(s *script.Script, i int) use {
	step, u := s.Text.Steps[i], use{Verb: strconv.Itoa(s.Assigned[i])}
	for k, m := range step.Mentions {
		if step.Verb == "" || m.Verb != step.Verb {
			continue
		}
		participant := s.Participants[s.Mentioned[i][k]-1].Name()
		// "Add milk and sugar" has one argument. The model would read two as a
		// sign that roles recur.
		key := strings.TrimSpace(step.Verb+" "+step.Particle) + " " + question(m)
		if !slices.ContainsFunc(u.Arguments, func(a argument) bool { return a.Key == key }) {
			u.Arguments = append(u.Arguments, argument{Key: key, Relation: question(m), Lemma: s.PartName(i, k), Filler: participant})
		}
	}
	return u
}

// question asks for a mention: "who", "whom", "what", "with what", "to whom".
// Telling people from things keeps apart the two objects of "pay".
func question(m text.Mention) string {
	person := wordnet.CategoryOf(m.Head) == wordnet.Person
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
