package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// unknownConfidence stands in where the labels' maker gave none.
const unknownConfidence = 0.7

// A draft is a script's labels while they are edited. Its events keep their
// numbers, even when they are left without steps, and new ones come last.
type draft struct {
	from     *script.Script
	text     *text.Text
	features *text.Features
	steps    []text.At
	events   []event // from script.None on

	// These are by step. A checked step has its event from a user or a reader.
	labels     []int
	confidence []float64
	checked    []bool
	readers    map[int]script.Reader
	// groups are the labels as they would be without answers. The learner starts
	// from them each time, so that it does not learn from its own guesses.
	groups   []int
	answered bool
	memory   memory

	index *index // see draft.find
}

type event struct {
	name, description    string
	named                bool
	namedBy, describedBy script.Reader
	source               source
	// into is the event that it was merged into, if any.
	into int
}

func (e event) namedByPerson() bool { return e.named && !e.namedBy.Model }

// A source is a speaker, or else the exact activities. No edit joins steps of two.
type source struct {
	speaker  string
	activity bool
}

func (s source) String() string {
	if s.activity {
		return "a tool or a log"
	}
	return cmp.Or(s.speaker, "no speaker")
}

func newDraft(s *script.Script) *draft {
	d := &draft{
		from: s, text: s.Text, features: s.Text.Features(), steps: slices.Collect(s.Text.All()), events: make([]event, 1),
		labels: slices.Clone(s.Assigned), confidence: slices.Clone(s.Confidence), checked: make([]bool, len(s.Assigned)),
		groups: slices.Clone(s.Grouped), answered: s.Grouped != nil, memory: memory{map[int]answerName{}, map[answerName][]int{}, map[int]bool{}},
	}
	if d.confidence == nil {
		d.confidence = slices.Repeat([]float64{unknownConfidence}, len(d.labels))
	}
	if !d.answered {
		d.groups = slices.Clone(d.labels)
	}
	d.readers = map[int]script.Reader{}
	maps.Copy(d.readers, s.Readers)
	for k, steps := range members(d.labels, len(s.Events)+1)[1:] {
		e := s.Events[k]
		d.events = append(d.events, event{e.Name, e.Description, e.Named, e.NamedBy, e.DescribedBy, commonest(steps, d.source), script.None})
	}
	for _, i := range s.Checked {
		if d.checked[i] = true; s.Confidence == nil {
			d.confidence[i] = 1
		}
	}
	return d
}

func (d *draft) source(step int) source {
	if d.features.Steps[step].Activity {
		return source{activity: true}
	}
	return source{speaker: d.text.Speaker(d.steps[step].Step)}
}

// admits reports whether a step may be put in an event.
func (d *draft) admits(e, step int) bool {
	return e == script.None || e == d.labels[step] || d.events[e].source == d.source(step)
}

// isFree reports whether a step may be moved without a user's word for it.
func (d *draft) isFree(step int) bool { return !d.checked[step] && !d.features.Steps[step].Activity }

func (d *draft) label(step int) int { return d.labels[step] }

// put gives a step the event that a user says it has.
func (d *draft) put(step, e int, by script.Reader) {
	d.labels[step], d.confidence[step], d.checked[step], d.readers[step] = e, 1, true, by
	if by == (script.Reader{}) {
		delete(d.readers, step)
	}
}

// add makes an event for a step and its like. The name may be empty.
func (d *draft) add(name string, step int) int {
	d.events = append(d.events, event{name: name, named: name != "", source: d.source(step)})
	return len(d.events) - 1
}

// join makes one event of two, and returns which is kept: the one that a person
// named, or a model, or else the larger.
func (d *draft) join(a, b int) (kept int) {
	steps, first, second := d.members(), d.events[a], d.events[b]
	if !first.namedByPerson() && second.namedByPerson() || !first.named && (second.named || len(steps[b]) > len(steps[a])) {
		a, b = b, a
	}
	for _, i := range steps[b] {
		d.labels[i] = a
	}
	d.events[b].into = a
	d.regroup(a)
	return a
}

// regroup makes a group of each event that a user has shaped.
func (d *draft) regroup(events ...int) {
	first := slices.Max(d.groups) + 1
	for i, e := range d.labels {
		if k := slices.Index(events, e); k >= 0 && e != script.None {
			d.groups[i] = first + k
		}
	}
}

// current follows an event through its mergers.
func (d *draft) current(e int) int {
	for d.events[e].into != script.None {
		e = d.events[e].into
	}
	return e
}

func (d *draft) members() [][]int { return members(d.labels, len(d.events)) }

// members lists the steps of each label below n.
func members(labels []int, n int) [][]int {
	steps := make([][]int, n)
	for i, e := range labels {
		steps[e] = append(steps[e], i)
	}
	return steps
}

func (d *draft) checkedSteps() (steps []int) {
	for i, checked := range d.checked {
		if checked {
			steps = append(steps, i)
		}
	}
	return steps
}

// only returns the steps that pass a test.
func only(steps []int, test func(step int) bool) []int {
	return slices.DeleteFunc(slices.Clone(steps), func(i int) bool { return !test(i) })
}

// commonest returns the value that most of some steps have. Of equals it takes the first to get there.
func commonest[T comparable](steps []int, value func(step int) T) (best T) {
	counts := map[T]int{}
	for _, i := range steps {
		v := value(i)
		if counts[v]++; counts[v] > counts[best] {
			best = v
		}
	}
	return best
}

// changedShare is that of the steps whose event is another. An event is the same
// before and after if each has more steps of the other than of any third.
func changedShare(before, after []int) float64 {
	now, same := members(after, slices.Max(after)+1), 0
	for e, steps := range members(before, slices.Max(before)+1) {
		heir := script.None
		if e != script.None {
			heir = commonest(steps, func(i int) int { return after[i] })
		}
		if e == script.None || heir != script.None && commonest(now[heir], func(i int) int { return before[i] }) == e {
			same += len(only(steps, func(i int) bool { return after[i] == heir }))
		}
	}
	return float64(len(before)-same) / float64(len(before))
}

// inUse lists the events that have steps.
func (d *draft) inUse() []int {
	_, events := script.Renumber(d.labels)
	return events
}

// script estimates the edited script. If no step has moved, its estimates stay.
func (d *draft) script() (*script.Script, error) {
	l, old := d.from.Labels(), d.inUse()
	if err := d.check(old); err != nil {
		return nil, err
	}
	if slices.Equal(d.labels, d.from.Assigned) {
		l.Given = slices.Clone(d.from.Events)
	} else {
		l.Events, old = script.InOrder(d.text, d.labels)
		l.Given, l.PartialOrder = make([]script.Event, len(old)), nil
		if l.CoAssignment != nil {
			l.CoAssignment = d.coAssignment(old)
		}
	}
	if l.Confidence != nil {
		l.Confidence = d.confidence
	}
	l.Checked = d.checkedSteps()
	for k, name := range d.keptNames(old) {
		l.Given[k].Name = name
	}
	s := script.Estimate(d.text, l)
	s.Readers = d.readers
	if groups, _ := script.Renumber(d.groups); d.answered {
		s.Grouped = groups
	}
	for k, e := range old {
		to, from := &s.Events[k], d.events[e]
		to.Named, to.NamedBy, to.Description, to.DescribedBy = from.named, from.namedBy, from.description, from.describedBy
	}
	return s, nil
}

func (d *draft) check(events []int) error {
	switch {
	case len(events) == 0 && len(d.from.Events) > 0:
		return errors.New("the edits would leave no event")
	case len(events) > script.MaxEvents:
		return fmt.Errorf("the edits would make %d events, over the limit of %d", len(events), script.MaxEvents)
	}
	taken := map[string]bool{}
	for _, e := range events {
		if e := d.events[e]; e.named {
			if taken[text.Key(e.name)] {
				return fmt.Errorf("two events would be named %q: merge them, or choose another name", e.name)
			}
			taken[text.Key(e.name)] = true
		}
	}
	return nil
}

// keptNames leaves a name empty, to be found anew, if the event has lost the
// steps that it was named after or a user has given the name to another.
func (d *draft) keptNames(events []int) []string {
	holds, taken := make([]bool, len(d.events)), map[string]bool{}
	for at := range d.text.All() {
		if e := d.labels[at.Index]; e != script.None && e == d.from.Assigned[at.Index] && !holds[e] {
			examples := d.from.Events[e-1].Examples
			holds[e] = len(examples) > 0 && text.Key(at.Step.Text) == text.Key(examples[0])
		}
	}
	for _, e := range events {
		if d.events[e].named {
			taken[text.Key(d.events[e].name)] = true
		}
	}
	names := make([]string, len(events))
	for k, e := range events {
		if event := d.events[e]; event.named || holds[e] && !taken[text.Key(event.name)] {
			names[k] = event.name
		}
	}
	return names
}

// coAssignment carries the script's over to some events, by where their steps come from.
func (d *draft) coAssignment(events []int) [][]float64 {
	all, origins := d.members(), make([][]text.Term, len(events))
	for k, e := range events {
		counts := make([]float64, len(d.from.Events)+1)
		for _, i := range all[e] {
			counts[d.from.Assigned[i]]++
		}
		for from, n := range counts[1:] {
			if n > 0 {
				origins[k] = append(origins[k], text.Term{Index: from, Value: n / float64(len(all[e]))})
			}
		}
	}
	shares := numeric.Square[float64](len(events))
	for a, row := range shares {
		for b := range row[:a+1] {
			for _, x := range origins[a] {
				for _, y := range origins[b] {
					row[b] += x.Value * y.Value * d.from.CoAssignment[x.Index][y.Index]
				}
			}
			row[b] = min(row[b], 1)
			shares[b][a] = row[b]
		}
	}
	return shares
}
