package roles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/reading"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// stepSample returns a use for each step that is in an event. Its verb is the
// event's number, and its arguments are the participants of the main verb.
func stepSample(script *scriptmodel.Result) *sample {
	c := script.Corpus()
	parser, types := reading.NewParser(c), participantTypes(script)
	events, s := table.Ints(script.Assignments(), "event"), &sample{}
	for _, esd := range c.ESDs {
		for i, step := range esd.Steps {
			if events[0] != 0 {
				s.Uses = append(s.Uses, stepUse(events[0], reading.Parse(parser, &step), types[stepID{esd.ID, i + 1}]))
			}
			events = events[1:]
		}
	}
	return s
}

func stepUse(event int, step english.Step, types map[string]string) use {
	u := use{Verb: strconv.Itoa(event)}
	for _, m := range step.Mentions {
		participant, ok := types[m.Head]
		if !ok || step.Verb == "" || m.Verb != step.Verb {
			continue
		}
		// "Add milk and sugar" has one argument. The model would read two as a
		// sign that roles recur.
		key := phrasalVerb(step) + " " + question(m)
		if !slices.ContainsFunc(u.Arguments, func(a argument) bool { return a.Key == key }) {
			u.Arguments = append(u.Arguments, argument{Key: key, Relation: question(m), Lemma: participant, Filler: participant})
		}
	}
	return u
}

// phrasalVerb returns the main verb, with its particle if it has one.
func phrasalVerb(step english.Step) string {
	afterVerb := false
	for _, word := range step.Words {
		if word.Class == english.Particle && afterVerb {
			return step.Verb + " " + word.Lemma
		}
		if word.Class == english.MainVerb || word.Class == english.OtherVerb {
			afterVerb = word.Class == english.MainVerb
		}
	}
	return step.Verb
}

// question asks for a mention: "who", "whom", "what", "with what", "to whom".
// Telling people from things keeps apart the two objects of "pay".
func question(m english.Mention) string {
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

type stepID struct {
	esd      string
	position int
}

// participantTypes returns, for each step, the name of each head noun's type.
func participantTypes(script *scriptmodel.Result) map[stepID]map[string]string {
	mentions := script.Participants()
	esds, heads, names := mentions.Col("esd").Records(), mentions.Col("head").Records(), mentions.Col("participant_name").Records()
	types := map[stepID]map[string]string{}
	for row, position := range table.Ints(mentions, "position") {
		id := stepID{esds[row], position}
		if types[id] == nil {
			types[id] = map[string]string{}
		}
		types[id][heads[row]] = names[row]
	}
	return types
}
