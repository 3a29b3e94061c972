package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

const (
	defaultBudget, maxBudget = 200, 10_000
	// The script learns after each round, and then chooses the next one's steps.
	// A request has fewer, to suit the context of a small local model.
	stepsPerRound, itemsPerRequest = 50, 25
)

// Options say whom [Run] asks, and how much.
type Options struct {
	// URL is the server's, such as http://localhost:11434/v1, and Model its name
	// for the model. Neither has a default. The key, if any, is read from the
	// environment variable OPENAI_API_KEY.
	URL, Model string
	// Budget is the most steps to ask about, or 0 for 200.
	Budget int
	// Cache, if not empty, is a file that keeps each answer as it arrives, so
	// that a run after an interrupt or a failure does not pay for it again.
	Cache string
	// Progress, if not nil, is told what goes where before anything is sent,
	// and then of each request, with the tokens so far, and each round.
	Progress func(line string)
}

// Run asks a model about the steps that tell most, in rounds of 50, and then for
// a name and a description of each event. It returns the fit with those edits.
// If a round's replies cannot be used or do no better than chance, it fails.
func Run(ctx context.Context, fit *scriptmodel.Result, opts Options) (*scriptmodel.Result, error) {
	say := func(format string, args ...any) {
		if opts.Progress != nil {
			opts.Progress(fmt.Sprintf(format, args...))
		}
	}
	budget, err := checkBudget(fit, opts.Budget)
	if err != nil {
		return nil, err
	}
	s := &session{}
	if s.client, err = newClient(opts.URL, opts.Model, say); err != nil {
		return nil, err
	}
	if len(fit.Questions(1)) == 0 {
		return nil, errNoQuestions
	}
	if s.cache, err = openCache(opts.Cache); err != nil {
		return nil, err
	}
	say("Sending up to %s, their neighbours, and the events' names and examples to %s, for the model %s. No id or other column is sent.",
		note.Count(budget, "step"), s.address(), s.model)
	if s.key != "" {
		say("The key in %s goes with them.", keyVariable)
	}
	if fit, err = s.label(ctx, fit, budget); err != nil {
		return nil, err
	}
	return s.describe(ctx, fit)
}

func checkBudget(fit *scriptmodel.Result, budget int) (int, error) {
	switch {
	case fit == nil:
		return 0, errors.New("the fit to ask about is missing")
	case budget < 0 || budget > maxBudget:
		return 0, fmt.Errorf("the budget is %d steps: it must be from 1 to %d", budget, maxBudget)
	}
	return cmp.Or(budget, defaultBudget), nil
}

// A session is one call of Run.
type session struct {
	*client
	*cache
}

func (s *session) label(ctx context.Context, fit *scriptmodel.Result, budget int) (*scriptmodel.Result, error) {
	seen := map[string]bool{} // A step whose answer was not used is not asked again.
	keyOf := func(q scriptmodel.Question) string { return cacheKey(s.model, q.Steps, q.Index) }
	for asked, unused := 0, 0; asked < budget; {
		n := budget - asked
		if 2*n >= 3*stepsPerRound { // A last round of a few steps could not be told from chance.
			n = stepsPerRound
		}
		questions := slices.DeleteFunc(fit.Questions(n+unused), func(q scriptmodel.Question) bool { return seen[keyOf(q)] })
		if questions = questions[:min(n, len(questions))]; len(questions) == 0 {
			break
		}
		steps, keys := stepItems(questions), make([]string, len(questions))
		for i, q := range questions {
			keys[i] = keyOf(q)
			seen[keys[i]] = true
		}
		err := s.gather(ctx, steps, keys, asName, func(batch []item) string {
			return fmt.Sprintf(labelPrompt, lines(s.withAnswers(draft(fit), steps, keys)), lines(batch), "")
		})
		if err != nil && !errors.Is(err, errUnusable) {
			return nil, err
		}
		learned, refused := learn(fit, s.model, questions, s.lookUp(keys))
		if fit, err = learned, cmp.Or(err, refused); refused != nil {
			for _, key := range keys { // Kept, they would fail every later run.
				delete(s.answers, key)
			}
			if asked > 0 {
				err = fmt.Errorf("%w (a budget of %d uses only the earlier answers, which were good)", err, asked)
			}
			return nil, errors.Join(err, s.save())
		}
		round := fit.Edits()[len(fit.Edits())-1]
		asked, unused = asked+len(questions), unused+len(questions)-len(round.Answers)
		s.say("Asked about %d of %d steps, and used %d answers. The last round changed the event of %.1f%% of all steps.", asked, budget, asked-unused, 100*round.Changed)
	}
	return fit, nil
}

// withAnswers settles the names that the round's earlier requests got, so that the next uses them too.
func (s *session) withAnswers(events, steps []item, keys []string) []item {
	for i, key := range keys {
		name := s.answers[key]
		if at := slices.IndexFunc(events, func(event item) bool { return strings.EqualFold(event.Name, name) }); at >= 0 {
			events[at].Settled = true
		} else if name != "" && !strings.EqualFold(name, "none") {
			events = append(events, item{Name: name, Settled: true, Examples: []string{steps[i].Step}})
		}
	}
	return events
}

func (s *session) describe(ctx context.Context, fit *scriptmodel.Result) (*scriptmodel.Result, error) {
	var events []item
	var keys []string
	taken := map[string]bool{"none": true}
	for _, event := range fitting.ScriptOf(fit).Events {
		it := item{Name: event.Name, Examples: eventItem(event).Examples}
		events, keys, taken[text.Key(event.Name)] = append(events, it), append(keys, cacheKey(s.model, it)), true
	}
	err := s.gather(ctx, events, keys, strings.TrimSpace, func(batch []item) string { return fmt.Sprintf(describePrompt, lines(batch)) })
	if errors.Is(err, errUnusable) { // That is no reason to throw the labels away.
		s.say("The events have no descriptions, since %v.", err)
		return fit, nil
	} else if err != nil {
		return nil, err
	}
	var edits []scriptmodel.Edit
	for e, answer := range s.lookUp(keys) {
		name, sentence, both := strings.Cut(answer, "|")
		if !both {
			name, sentence = "", answer
		}
		// Two events of one name would be one to every later answer.
		if name = asName(name); taken[text.Key(name)] && name != events[e].Name {
			name = ""
		}
		if taken[text.Key(name)] = true; name != "" || strings.TrimSpace(sentence) != "" {
			edits = append(edits, scriptmodel.Describe(scriptmodel.Reader{Name: s.model, Model: true}, e+1, name, strings.TrimSpace(sentence)))
		}
	}
	s.say("Described %d of %s. In all, %d tokens were sent and %d received.", len(edits), note.Count(len(events), "event"), s.sent, s.received)
	return fit.Edit(edits...)
}

var errUnusable = errors.New("the model's replies cannot be used")

// gather puts each item's answer in the cache, as clean leaves it, or "" for none.
// It asks only for those that are not there. After a cut reply it asks for the rest, and
// after one without an answer for half as many, so that one step which the model
// refuses is left out alone.
func (s *session) gather(ctx context.Context, items []item, keys []string, clean func(string) string, prompt func(batch []item) string) error {
	// patience is enough to halve a request down to one item. A reply of no use,
	// with no reason given, takes half of it.
	const patience = 7
	var pending []int
	for i, key := range keys {
		if _, paid := s.answers[key]; !paid {
			pending = append(pending, i)
		}
	}
	for size, failures := itemsPerRequest, 0; len(pending) > 0; {
		size = min(size, len(pending))
		batch, numbers := numbered(numeric.Pick(items, pending[:size]))
		reply, err := s.complete(ctx, prompt(batch), numbers)
		if err != nil {
			return err
		}
		answers := parse(reply, size)
		for j := range answers {
			answers[j] = clean(answers[j])
		}
		got := len(slices.DeleteFunc(slices.Clone(answers), func(answer string) bool { return answer == "" }))
		// What a whole reply passes over, or the model refuses on its own, has had its turn.
		final, waiting := reply.trouble == "" && got > 0 || size == 1, []int{}
		for j, answer := range answers {
			if answer != "" || final {
				s.answers[keys[pending[j]]] = answer
			} else {
				waiting = append(waiting, pending[j])
			}
		}
		if err := s.save(); err != nil {
			return err
		}
		s.say("Got %d of %d answers; %d tokens sent and %d received so far%s.", got, size, s.sent, s.received, strings.TrimSuffix("; "+reply.trouble, "; "))
		pending = append(waiting, pending[size:]...)
		if got > 0 {
			size, failures = min(2*size, itemsPerRequest), 0
			continue
		}
		if size, failures = (size+1)/2, failures+1; reply.trouble == "" {
			failures += patience / 2
		}
		if failures > patience {
			return fmt.Errorf("%w: %s", errUnusable, cmp.Or(reply.trouble, fmt.Sprintf("the last was %q", clipped(reply.text, longestName))))
		}
	}
	return nil
}
