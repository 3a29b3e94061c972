package text

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// MaxActivities is the most distinct activities that a corpus may have.
const MaxActivities = 2000

// IsActivity reports whether a step's text is an exact name, and so an event of its own.
func (t *Text) IsActivity(step *corpus.Step) bool { return t.Log || step.Activity }

// isNewActivity reports whether a text that a log lacks names another activity, and is no
// other wording of a known one. Unless a program wrote it, it does only if its first
// content word, which is mostly its verb, is new too.
func (t *Text) isNewActivity(step *corpus.Step, content []int) bool {
	return step.Activity || !step.Time.IsZero() || t.Corpus.Steps == corpus.StepsActivities || slices.Index(content, Unknown) == 0
}

// activityName ignores spacing, and letter case in all but a short code.
func activityName(text string) string {
	const longestCode = 2
	if text = oneLine(text); utf8.RuneCountInString(text) > longestCode {
		return strings.ToLower(text)
	}
	return text
}

// Activities numbers the steps by their texts, from 0, and returns a text for each number.
// The slices are shared.
func (t *Text) Activities() (numbers []int, texts []string) {
	t.activitiesOnce.Do(func() {
		var names Vocabulary
		known := map[string]int{}
		t.activities = make([]int, len(t.Steps))
		for at := range t.All() {
			number, ok := known[at.Step.Text]
			if !ok {
				if number = names.Add(activityName(at.Step.Text)); number == len(t.activityTexts) {
					t.activityTexts = append(t.activityTexts, at.Step.Text)
				}
				known[at.Step.Text] = number
			}
			t.activities[at.Index] = number
		}
	})
	return t.activities, t.activityTexts
}

// Reading says whether the steps were taken for activities or for free text, unless
// the corpus said which or there could be no doubt.
func (t *Text) Reading() string {
	if t.Corpus.Steps != corpus.StepsAuto {
		return ""
	}
	if t.Log {
		return "the steps were taken for the activities of a log, so each text is an event of its own; to group them, use --steps text"
	}
	sample := t.Sample()
	_, texts := sample.Activities()
	// On average a text of a log recurs many times.
	const recurring = 4
	if first := t.Corpus.ESDs[0].Steps[0]; first.Time.IsZero() && len(sample.Steps) < recurring*len(texts) || t.Roles {
		return ""
	}
	return "the steps were taken for free text, so wordings that mean the same are one event; to keep each text apart, use --steps activities"
}

// IsLog reports whether a fit would take a corpus's steps for the activities of a log.
func IsLog(c *corpus.Corpus) bool {
	log, _ := (&Text{Corpus: c, Steps: make([]*Step, c.NumSteps())}).isLog() // Too many activities are no log.
	return log
}

// isLog reports whether the steps are the activities of a log. Unless the corpus
// says so, they are if their texts recur, and are neither talk nor wordings of each other.
func (t *Text) isLog() (bool, error) {
	if t.Corpus.Steps == corpus.StepsText {
		return false, nil
	}
	numbers, texts := t.Activities()
	timed, exact, prose := 0, map[int]bool{}, false
	for at := range t.All() {
		if prose = prose || at.Step.Sentence > 0 || t.Corpus.ESDs[at.ESD].Paragraph; !at.Step.Time.IsZero() {
			timed++
		}
		if at.Step.Activity || t.Corpus.Steps == corpus.StepsActivities {
			exact[numbers[at.Index]] = true
		}
	}
	switch {
	case len(exact) > MaxActivities:
		return false, fmt.Errorf("there are %d distinct activities, over the limit of %d: if they are free text, use --steps text", len(exact), MaxActivities)
	case len(exact) > 0:
		return len(exact) == len(texts), nil
	case prose || t.isTalk() || len(texts) > MaxActivities:
		return false, nil
	}
	cases, hasTimes := ByESD(t, numbers), 2*timed >= len(numbers)
	// So many texts that recur may be free text that was given twice.
	const fewActivities = 60
	if !hasTimes && len(texts) > fewActivities {
		cases = distinct(cases)
	}
	return recur(cases, len(texts), hasTimes) && !areWordings(cases, texts, hasTimes), nil
}

// isTalk reports whether speakers often ask questions, which a log's activities never do.
func (t *Text) isTalk() bool {
	const often = 0.1
	questions := 0.0
	for at := range t.All() {
		questions += numeric.Indicator(at.Step.Speaker != "" && isQuestion(at.Step.Text))
	}
	return questions > often*float64(len(t.Steps))
}

func isQuestion(text string) bool { return strings.ContainsAny(text, "?？؟") }

// recur reports whether few steps have a text of one write-up only. Steps with times
// were written by a program more often than not, so less is asked of them.
func recur(cases [][]int, texts int, hasTimes bool) bool {
	rare, steps, allowed := 0.0, 0.0, 0.05
	if hasTimes {
		allowed = 0.3
	}
	for _, sequence := range cases {
		steps += float64(len(sequence))
	}
	for _, n := range countESDs(cases, texts) {
		rare += numeric.Indicator(n == 1)
	}
	return rare <= max(allowed*steps, numeric.Indicator(len(cases) > 1))
}

// areWordings weighs two signs that people wrote the texts: that most steps have a text
// for which another could stand, and that two texts differ in their articles alone.
// Either will do, but both are needed where a program is the likelier writer: the steps
// have times, or each text comes very often and none has an article.
func areWordings(cases [][]int, texts []string, hasTimes bool) bool {
	const veryOften = 50
	articles := regexp.MustCompile(`\b(the|an?|some|my|your) `)
	var bare Vocabulary
	for _, text := range texts {
		bare.Add(activityName(articles.ReplaceAllString(text, "")))
	}
	replaceable, differInArticles := make([]bool, len(texts)), len(bare.Values) < len(texts)
	for _, pair := range interchangeable(cases, texts) {
		replaceable[pair[0]], replaceable[pair[1]] = true, true
	}
	steps, replaced := 0, 0
	for _, sequence := range cases {
		for _, a := range sequence {
			if steps++; replaceable[a] {
				replaced++
			}
		}
	}
	if hasTimes || steps >= veryOften*len(texts) && !slices.ContainsFunc(texts, articles.MatchString) {
		return 2*replaced > steps && differInArticles
	}
	return 2*replaced > steps || differInArticles
}

// interchangeable returns the pairs of texts that behave like two wordings of one
// event: they share a word, follow and precede the same texts, and seldom meet.
func interchangeable(cases [][]int, texts []string) (pairs [][2]int) {
	const likeNeighbours, seldom, mostCases = 0.2, 0.25, 1000
	cases = cases[:min(len(cases), mostCases)]
	const edge = -1
	previous, next, in := make([]counts, len(texts)), make([]counts, len(texts)), make([]counts, len(texts))
	stems := make([][]string, len(texts))
	for a, text := range texts {
		previous[a], next[a], in[a], stems[a] = counts{}, counts{}, counts{}, english.Stems(text)
	}
	for d, sequence := range cases {
		padded := slices.Concat([]int{edge}, sequence, []int{edge})
		for j, a := range sequence {
			previous[a][padded[j]]++
			next[a][padded[j+2]]++
			in[a][d] = 1
		}
	}
	for a := range texts {
		for b := range a {
			if slices.ContainsFunc(stems[a], func(stem string) bool { return slices.Contains(stems[b], stem) }) &&
				previous[a].cosine(previous[b]) > likeNeighbours && next[a].cosine(next[b]) > likeNeighbours && in[a].cosine(in[b]) < seldom {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

// counts are whole numbers, so a sum of them is the same in any order.
type counts map[int]int

func (c counts) dot(other counts) (sum int) {
	for key, n := range c {
		sum += n * other[key]
	}
	return sum
}

func (c counts) cosine(other counts) float64 {
	if dot := c.dot(other); dot > 0 {
		return float64(dot) / math.Sqrt(float64(c.dot(c))*float64(other.dot(other)))
	}
	return 0
}

// Variants counts the write-ups that are no copy of an earlier one.
func (t *Text) Variants() int {
	numbers, _ := t.Activities()
	return len(distinct(ByESD(t, numbers)))
}

func distinct(sequences [][]int) (kept [][]int) {
	seen := map[string]bool{}
	var key []byte
	for _, sequence := range sequences {
		if key = numeric.AppendKey(key[:0], sequence); !seen[string(key)] {
			seen[string(key)], kept = true, append(kept, sequence)
		}
	}
	return kept
}
