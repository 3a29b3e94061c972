package experiments

import (
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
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

func eventMeasures() []measure {
	return []measure{{task: eventsTask}, thesisMeasure(Paraphrase), {task: Paraphrase}, thesisMeasure(Ordering), {task: Ordering}}
}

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
	scores map[measure]scoring.Score
}

func newOutcome(r *scriptmodel.Result, pairs []Pair) (outcome, error) {
	o := outcome{r, map[measure]scoring.Score{}}
	for _, s := range scoring.Of(fitting.ScriptOf(r)) {
		o.scores[measure{task: Task(s.Task)}] = s.Score
	}
	scores, err := describe(r).score(pairs)
	for task, s := range scores {
		o.scores[measure{task, true}] = s
	}
	return o, err
}

// scores has one for each seed, or none if the subject lacks the measure's labels.
func (l *lab) scores(sub *subject, s system, esds int, m measure) []scoring.Score {
	var runs []scoring.Score
	for _, o := range l.runs(sub, s, esds) {
		if score, ok := o.scores[m]; ok {
			runs = append(runs, score)
		}
	}
	return runs
}

// A summary holds means over seeds and subjects. What cannot be had is NaN.
type summary struct {
	metrics.Score
	// spread is the standard deviation over seeds of the mean F1. Low and high
	// bound the interval of F1 that covers write-ups and seeds.
	spread, low, high float64
	// of are the subjects that have the measure's labels.
	of []*subject
}

func (l *lab) summarize(s system, esds int, m measure, subjects ...*subject) summary {
	var sum summary
	var precision, recall, bySeed []float64
	var f1 []scoring.Estimate
	for _, sub := range subjects {
		runs := l.scores(sub, s, esds, m)
		if len(runs) == 0 {
			continue
		}
		if sum.of, f1 = append(sum.of, sub), append(f1, scoring.F1(runs...)); bySeed == nil {
			bySeed = make([]float64, len(runs))
		}
		for seed, run := range runs {
			precision, recall = append(precision, run.Precision), append(recall, run.Recall)
			bySeed[seed] += run.F1
		}
	}
	estimate := scoring.Mean(f1...)
	sum.Score = metrics.Score{Precision: mean(precision), Recall: mean(recall), F1: estimate.Value}
	sum.low, sum.high = estimate.ScoreInterval()
	sum.spread = stat.StdDev(bySeed, nil) / float64(len(f1))
	return sum
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

// leads returns, for each subject that has the labels, how much higher one
// system's mean F1 is than another's.
func (l *lab) leads(of, over system, esds int, m measure, subjects ...*subject) []scoring.Estimate {
	var leads []scoring.Estimate
	for _, sub := range subjects {
		if a, b := l.scores(sub, of, esds, m), l.scores(sub, over, esds, m); len(a) > 0 && len(b) > 0 {
			leads = append(leads, scoring.Lead(a, b))
		}
	}
	return leads
}
