package experiments

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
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
			rows.Add(string(task), s.Precision, s.Recall, s.F1, s.Items)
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
	text string
	// esd is the write-up that it goes with when they are resampled: the
	// first that labels it, or else the first that has it.
	esd   int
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
	s := fitting.ScriptOf(r)
	for at := range s.Text.All() {
		step := at.Step
		d := ds.byKey[text.Key(step.Text)]
		if d == nil {
			d = &description{text: step.Text, esd: at.ESD}
			ds.byKey[text.Key(step.Text)], ds.all = d, append(ds.all, d)
		}
		d.event.vote(s.Assigned[at.Index])
		if step.Gold != "" {
			if d.gold.value == "" {
				d.esd = at.ESD
			}
			d.gold.vote(step.Gold)
		}
	}
	return ds
}

// accepts is the result's answer to a task.
func (ds descriptions) accepts(task Task, a, b *description) bool {
	if task == Ordering {
		return ds.result.Before(a.event.value, b.event.value)
	}
	return a.event.value != 0 && a.event.value == b.event.value
}

func (ds descriptions) score(pairs []Pair) (map[Task]scoring.Score, error) {
	questions := map[Task][]scoring.Question{}
	for i, p := range pairs {
		if p.Task != Paraphrase && p.Task != Ordering {
			return nil, fmt.Errorf("pair %d has the task %q, which is neither %s nor %s", i+1, p.Task, Paraphrase, Ordering)
		}
		var both [2]*description
		for k, typed := range []string{p.First, p.Second} {
			if both[k] = ds.byKey[text.Key(typed)]; both[k] == nil {
				return nil, fmt.Errorf("pair %d: no step of the corpus reads %.80q", i+1, typed)
			}
		}
		questions[p.Task] = append(questions[p.Task], scoring.Question{
			ESDs: [2]int{both[0].esd, both[1].esd}, Gold: p.Label, System: ds.accepts(p.Task, both[0], both[1]),
		})
	}
	scores := map[Task]scoring.Score{}
	for task, asked := range questions {
		scores[task] = scoring.Answers(asked)
	}
	return scores, nil
}
