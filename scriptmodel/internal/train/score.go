package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// A score holds the figures of one task, which docs/results.md defines.
type score struct {
	suite   string
	figures [numFigures]float64
	// participants is 0 for a task whose nouns have no types.
	participants float64
}

const (
	eventsF1 = iota
	size
	honest
	sharp
	agreement
	confidenceGap
	numFigures
)

// wordsOnlySuite gathers the tasks that are fitted without meanings. The mean leaves it out.
const wordsOnlySuite = "(by words alone)"

func scoreAll(tasks []*task, values map[string]map[string]float64) ([]score, error) {
	if err := prepareAll(tasks, values); err != nil {
		return nil, err
	}
	scores := make([]score, len(tasks))
	numeric.InParallel(0, len(tasks), func(i int) { scores[i] = tasks[i].score() })
	return scores, nil
}

func (t *task) score() score {
	labels := t.settled()
	s, c := score{suite: t.suite}, t.crosstab(labels)
	if t.wordsOnly {
		s.suite = wordsOnlySuite
	}
	var gold, found []int
	var confidence, gaps = []float64{}, make([]float64, 10)
	var right []bool
	for i, e := range labels {
		for _, label := range t.eventsOf(i) {
			if gold, found = append(gold, c.golds.Add(label)), append(found, e); e == events.None {
				found[len(found)-1] = -len(found) // a cluster of one
				continue
			}
			isRight := c.isCommonest(e, label)
			confidence, right = append(confidence, t.confidence[i]), append(right, isRight)
			gaps[min(int(10*t.confidence[i]), 9)] += t.confidence[i] - numeric.Indicator(isRight)
		}
	}
	s.figures[eventsF1], s.figures[size] = metrics.BCubedLabels(gold, found).F1, float64(slices.Max(labels))/float64(len(c.golds.Values))
	s.figures[honest], s.figures[sharp] = 1-floats.Norm(gaps, 1)/float64(max(len(right), 1)), 1
	if slices.Contains(right, true) && slices.Contains(right, false) {
		stat.SortWeightedLabeled(confidence, right, nil)
		truePositives, falsePositives, _ := stat.ROC(nil, confidence, right, nil)
		s.figures[sharp] = integrate.Trapezoidal(falsePositives, truePositives)
	}
	for i, again := range t.label(labels) {
		s.figures[agreement] += numeric.Indicator(again.Event == labels[i]) / float64(len(labels))
		s.figures[confidenceGap] += math.Abs(again.Confidence-t.confidence[i]) / float64(len(labels))
	}
	if t.nouns != nil {
		s.participants = t.participantsF1()
	}
	return s
}

// meansBySuite returns the mean figures of each suite's tasks.
func meansBySuite(scores []score) map[string][]float64 {
	means, counts := map[string][]float64{}, map[string]float64{}
	for _, s := range scores {
		if counts[s.suite]++; means[s.suite] == nil {
			means[s.suite] = make([]float64, numFigures)
		}
		floats.Add(means[s.suite], s.figures[:])
	}
	for suite, sums := range means {
		floats.Scale(1/counts[suite], sums)
	}
	return means
}

func summarize(scores []score) string {
	var table strings.Builder
	means, all, suites := meansBySuite(scores), make([]float64, numFigures), 0.0
	fmt.Fprintf(&table, "%-18s %s\n", "suite", " events size honest sharp agree gap")
	for _, suite := range slices.Sorted(maps.Keys(means)) {
		if fmt.Fprintf(&table, "%-18s %.3f\n", suite, means[suite]); suite != wordsOnlySuite {
			floats.Add(all, means[suite])
			suites++
		}
	}
	floats.Scale(1/suites, all)
	fmt.Fprintf(&table, "%-18s %.3f\n", "mean", all)
	bySuite := map[string][]float64{}
	for _, s := range scores {
		if s.participants > 0 {
			bySuite[s.suite] = append(bySuite[s.suite], s.participants)
		}
	}
	for _, suite := range slices.Sorted(maps.Keys(bySuite)) {
		fmt.Fprintf(&table, "participants, %s: %.3f\n", suite, stat.Mean(bySuite[suite], nil))
	}
	return table.String()
}
