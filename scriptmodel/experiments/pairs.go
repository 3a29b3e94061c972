package experiments

import (
	"fmt"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A Task is a question about two steps.
type Task string

// The pair tasks of section 7.2.
const (
	Paraphrase Task = "paraphrase" // do they describe the same event?
	Ordering   Task = "ordering"   // does the first happen before the second?
)

// The tasks that Result.Metrics scores by B-cubed.
const eventsTask, participantsTask Task = "events", "participants"

// A Pair is a question about two steps' texts, with its true answer.
type Pair struct {
	Task          Task
	First, Second string
	Label         bool
}

// ScorePairs scores a result's answers: task, precision, recall, f1, pairs.
//
// Texts are matched whatever their case, spacing and final stop, and one that
// the corpus lacks is an error. A text that several steps have stands for their
// commonest event. A task without pairs has no row.
func ScorePairs(r *scriptmodel.Result, pairs []Pair) (dataframe.DataFrame, error) {
	scores, err := describe(r).score(pairs)
	if err != nil {
		return dataframe.DataFrame{Err: err}, err
	}
	rows := table.New(table.Text("task"), table.Float("precision"), table.Float("recall"), table.Float("f1"), table.Int("pairs"))
	for _, task := range []Task{Paraphrase, Ordering} {
		if s, ok := scores[task]; ok {
			rows.Add(string(task), s.Precision, s.Recall, s.F1, s.pairs)
		}
	}
	return rows.Frame(), nil
}

// descriptions holds a result's different texts, which is what pairs are made of.
type descriptions struct {
	result *scriptmodel.Result
	all    []*description
	byKey  map[string]*description
}

// A description is a text with the commonest event and gold label of its steps.
type description struct {
	text  string
	event majority[int]
	gold  majority[string]
}

// A majority is the commonest value so far. Of two, it is the one that got there first.
type majority[T comparable] struct {
	value T
	votes map[T]int
}

func (m *majority[T]) vote(value T) {
	if m.votes == nil {
		m.votes = map[T]int{}
	}
	if m.votes[value]++; m.votes[value] > m.votes[m.value] {
		m.value = value
	}
}

func describe(r *scriptmodel.Result) descriptions {
	ds := descriptions{result: r, byKey: map[string]*description{}}
	events := table.Ints(r.Assignments(), "event")
	for _, esd := range r.Corpus().ESDs {
		for _, step := range esd.Steps {
			d := ds.byKey[textKey(step.Text)]
			if d == nil {
				d = &description{text: step.Text}
				ds.byKey[textKey(step.Text)], ds.all = d, append(ds.all, d)
			}
			d.event.vote(events[0])
			events = events[1:]
			if step.Gold != "" {
				d.gold.vote(step.Gold)
			}
		}
	}
	return ds
}

func textKey(text string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(text), " ")), ".! ")
}

// accepts is the result's answer to a task.
func (ds descriptions) accepts(task Task, a, b *description) bool {
	if task == Ordering {
		return ds.result.Before(a.event.value, b.event.value)
	}
	return a.event.value != 0 && a.event.value == b.event.value
}

type pairScore struct {
	metrics.Score
	pairs int
}

func (ds descriptions) score(pairs []Pair) (map[Task]pairScore, error) {
	labels, answers := map[Task][]bool{}, map[Task][]bool{}
	for i, p := range pairs {
		if p.Task != Paraphrase && p.Task != Ordering {
			return nil, fmt.Errorf("pair %d has the task %q, which is neither %s nor %s", i+1, p.Task, Paraphrase, Ordering)
		}
		var both [2]*description
		for k, text := range []string{p.First, p.Second} {
			if both[k] = ds.byKey[textKey(text)]; both[k] == nil {
				return nil, fmt.Errorf("pair %d: no step of the corpus reads %.80q", i+1, text)
			}
		}
		labels[p.Task], answers[p.Task] = append(labels[p.Task], p.Label), append(answers[p.Task], ds.accepts(p.Task, both[0], both[1]))
	}
	scores := map[Task]pairScore{}
	for task := range labels {
		scores[task] = pairScore{metrics.Binary(labels[task], answers[task]), len(labels[task])}
	}
	return scores, nil
}
