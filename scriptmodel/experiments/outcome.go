package experiments

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A measure is a task scored on the gold standard of pairs, or else on every
// labelled step or mention.
type measure struct {
	task    Task
	onPairs bool
}

// thesisMeasure is how chapter 8 scores a task.
func thesisMeasure(task Task) measure { return measure{task, task == Paraphrase || task == Ordering} }

func (m measure) String() string {
	switch {
	case m.onPairs:
		return string(m.task) + ", gold pairs"
	case thesisMeasure(m.task).onPairs:
		return string(m.task) + ", all pairs"
	}
	return string(m.task) + ", B-cubed"
}

type outcome struct {
	result *scriptmodel.Result
	scores map[measure]metrics.Score
}

func newOutcome(r *scriptmodel.Result, pairs []Pair) (outcome, error) {
	o := outcome{r, map[measure]metrics.Score{}}
	df := r.Metrics()
	precision, recall, f1 := df.Col("precision").Float(), df.Col("recall").Float(), df.Col("f1").Float()
	for i, task := range df.Col("task").Records() {
		o.scores[measure{task: Task(task)}] = metrics.Score{Precision: precision[i], Recall: recall[i], F1: f1[i]}
	}
	scores, err := describe(r).score(pairs)
	for task, s := range scores {
		o.scores[measure{task, true}] = s.Score
	}
	return o, err
}

// A summary holds means over seeds and subjects. The spread is the standard
// deviation over seeds of the mean F1. What cannot be had is NaN.
type summary struct {
	metrics.Score
	spread float64
}

func noScore() metrics.Score {
	return metrics.Score{Precision: math.NaN(), Recall: math.NaN(), F1: math.NaN()}
}

// summarize leaves out the subjects that lack the measure's labels.
func (l *lab) summarize(s system, esds int, m measure, subjects ...*subject) summary {
	var precision, recall []float64
	bySeed := make([][]float64, l.Seeds)
	for _, sub := range subjects {
		for _, t := range l.repeats(sub, s, esds) {
			if score, ok := l.outcomes[t].scores[m]; ok {
				precision, recall = append(precision, score.Precision), append(recall, score.Recall)
				bySeed[t.seed] = append(bySeed[t.seed], score.F1)
			}
		}
	}
	if len(precision) == 0 {
		return summary{noScore(), math.NaN()}
	}
	var f1 []float64
	for _, scores := range bySeed {
		if len(scores) > 0 {
			f1 = append(f1, mean(scores))
		}
	}
	return summary{metrics.Score{Precision: mean(precision), Recall: mean(recall), F1: mean(f1)}, stat.StdDev(f1, nil)}
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

// gains returns, for each subject that has the labels, how much higher one
// system's mean F1 is than another's.
func (l *lab) gains(of, over system, esds int, m measure) []float64 {
	var gains []float64
	for _, sub := range l.scored {
		gains = append(gains, l.summarize(of, esds, m, sub).F1-l.summarize(over, esds, m, sub).F1)
	}
	return slices.DeleteFunc(gains, math.IsNaN)
}
