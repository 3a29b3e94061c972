package text

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	// Up to fewActivities texts that recur are a closed set even if whole
	// write-ups recur too, as a log's cases do. More may be a corpus given twice.
	fewActivities = 60
	// A text of one write-up is rare. A closed set has at most these shares of
	// them, among its texts and among its steps.
	rareTexts, rareSteps = 0.25, 0.05
)

// Activities numbers the steps by their texts, from 0, if those are the names of
// a log's activities: at most so many, nearly all of which recur. Otherwise it
// returns nil.
func (t *Text) Activities(most uint8) []uint8 {
	var names Vocabulary
	activities := make([]uint8, len(t.Steps))
	for at := range t.All() {
		if activities[at.Index] = uint8(names.Add(activityName(at.Step.Text))); len(names.Values) > int(most) || at.Step.Sentence > 0 {
			return nil
		}
	}
	if hasWordings(names.Values) {
		return nil
	}
	cases := ByESD(t, activities)
	if len(names.Values) > fewActivities {
		cases = distinct(cases)
	}
	uses, last, steps := make([]int, len(names.Values)), make([]int, len(names.Values)), 0
	for d, sequence := range cases {
		steps += len(sequence)
		for _, a := range sequence {
			if last[a] != d+1 {
				uses[a], last[a] = uses[a]+1, d+1
			}
		}
	}
	rare := 0.0
	for _, n := range uses {
		if n == 1 {
			rare++
		}
	}
	if rare > rareTexts*float64(len(uses)) || rare > max(rareSteps*float64(steps), 1) {
		return nil
	}
	return activities
}

// hasWordings reports whether two texts differ in their articles alone. People
// write so, and no program names its activities so.
func hasWordings(texts []string) bool {
	articles := regexp.MustCompile(`\b(the|an?|some|my|your) `)
	var bare Vocabulary
	for _, text := range texts {
		bare.Add(articles.ReplaceAllString(text, ""))
	}
	return len(bare.Values) < len(texts)
}

// activityName ignores spacing, and letter case in all but a short code.
func activityName(text string) string {
	const longestCode = 2
	if text = oneLine(text); utf8.RuneCountInString(text) > longestCode {
		return strings.ToLower(text)
	}
	return text
}

// Variants counts the write-ups that are no copy of an earlier one.
func (t *Text) Variants() int {
	var names Vocabulary
	texts := make([]int, len(t.Steps))
	for at := range t.All() {
		texts[at.Index] = names.Add(activityName(at.Step.Text))
	}
	return len(distinct(ByESD(t, texts)))
}

func distinct[T any](sequences [][]T) (kept [][]T) {
	var seen Vocabulary
	for _, sequence := range sequences {
		if seen.Add(fmt.Sprint(sequence)) == len(kept) {
			kept = append(kept, sequence)
		}
	}
	return kept
}
