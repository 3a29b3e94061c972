package edit

import (
	"cmp"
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
	for k, steps := range numeric.Members(d.labels, len(s.Events)+1)[1:] {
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

// clone copies all that an edit may change.
func (d *draft) clone() *draft {
	c := *d
	c.events, c.labels, c.groups = slices.Clone(d.events), slices.Clone(d.labels), slices.Clone(d.groups)
	c.confidence, c.checked, c.readers = slices.Clone(d.confidence), slices.Clone(d.checked), maps.Clone(d.readers)
	c.memory = memory{maps.Clone(d.memory.latest), maps.Clone(d.memory.steps), maps.Clone(d.memory.firm)}
	return &c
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

func (d *draft) members() [][]int { return numeric.Members(d.labels, len(d.events)) }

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
	now, same := numeric.Members(after, slices.Max(after)+1), 0
	for e, steps := range numeric.Members(before, slices.Max(before)+1) {
		successor := script.None
		if e != script.None {
			successor = commonest(steps, func(i int) int { return after[i] })
		}
		if e == script.None || successor != script.None && commonest(now[successor], func(i int) int { return before[i] }) == e {
			same += len(only(steps, func(i int) bool { return after[i] == successor }))
		}
	}
	return float64(len(before)-same) / float64(len(before))
}

// inUse lists the events that have steps.
func (d *draft) inUse() []int {
	_, events := script.Renumber(d.labels)
	return events
}
