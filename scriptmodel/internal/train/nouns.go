package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

// readNouns gives each task the types of its nouns, if a file NAME.tsv in the folder has
// the columns noun and participant, and the task's name starts with NAME, in hyphens.
func readNouns(dir string, tasks []*task) error {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.tsv")) // The pattern is well formed.
	for _, path := range paths {
		rows, err := readRows(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		name, nouns := strings.ReplaceAll(strings.TrimSuffix(filepath.Base(path), ".tsv"), " ", "-"), map[string]string{}
		for _, row := range rows {
			nouns[row["noun"]] = row["participant"]
		}
		for _, t := range tasks {
			if strings.HasPrefix(t.name, name) {
				t.nouns = nouns
			}
		}
	}
	return nil
}

func (t *task) cast() error {
	if t.nouns != nil {
		cast.Participants(t.text, t.settled())
	}
	return nil
}

// nounChoices asks whether two nouns have one type. A pair weighs what joining them
// would gain or lose.
func nounChoices(t *task, examples []weights.Example) (choices []choice) {
	var mentions task
	var nouns text.Vocabulary
	var labels []int
	for _, step := range t.text.Steps {
		for _, m := range step.Mentions {
			if gold := t.nouns[m.Head]; gold != "" {
				mentions.gold, labels = append(mentions.gold, []string{gold}), append(labels, nouns.Add(m.Head))
			}
		}
	}
	if labels == nil {
		return nil
	}
	c := mentions.crosstab(labels)
	for _, e := range examples {
		a, isA := nouns.Find(e.Nouns[e.Event])
		if b, isB := nouns.Find(e.Nouns[e.Other]); isA && isB && a < b {
			gain := c.gain(a, b, 1)
			choices = append(choices, yesOrNo(e.Values, gain > 0, math.Abs(gain)))
		}
	}
	return choices
}

// participantsF1 is B-cubed F1 over the mentions whose noun has a type.
func (t *task) participantsF1() float64 {
	var gold []string
	var found []int
	for i, types := range cast.Participants(t.text, t.settled()) {
		for j, p := range types {
			if label := t.nouns[t.text.Steps[i].Mentions[j].Head]; label != "" {
				gold, found = append(gold, label), append(found, p)
			}
		}
	}
	return metrics.BCubedLabels(gold, found).F1
}
