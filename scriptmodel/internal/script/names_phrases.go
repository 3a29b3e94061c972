package script

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// A turn of a conversation, or any long step, says more than what its event is
// about. So such an event is named by the phrase that its steps have most in common.

// A word's worth in a phrase starts as the share of the event's steps that have it.
const (
	// wordCost is the share from which a word pays for its room.
	wordCost = 0.2
	// backgroundCost weighs its share of all steps, so that "thank you" does not name every event.
	backgroundCost = 0.7
	// Each name that has a word adds usedShare to that, so that other events are named by what is their own.
	usedShare = 0.2
	// Function words and values count for minorWord of that, and two words that recur as a pair add pairReward.
	minorWord, pairReward = 0.4, 0.3
	// Starting or ending inside a clause costs cutCost, and starting there also lateStart of the rest.
	cutCost, lateStart = 0.5, 0.3
	maxPhraseLength    = 60
)

// wordShares holds the part of some steps that have each word, and each pair of words.
type wordShares map[[2]string]float64

// stem is enough of a word to match "cancel" with "cancelled".
func stem(word string) string { return word[:min(len(word), 6)] }

func (w wordShares) of(word string) float64 { return w[[2]string{stem(word)}] }

func sharesIn(steps []*namedStep) wordShares {
	shares, lastStep := wordShares{}, map[[2]string]*namedStep{}
	for _, step := range steps {
		previous := "^"
		for _, t := range step.tokens {
			for _, key := range [][2]string{{stem(t.text)}, {previous, t.text + " "}} {
				if lastStep[key] != step {
					shares[key], lastStep[key] = shares[key]+1/float64(len(steps)), step
				}
			}
			previous = t.text
		}
	}
	return shares
}

func (w wordShares) ofPair(first, second string) float64 { return w[[2]string{first, second + " "}] }

// A phrase is a run of words in one sentence.
type phrase struct {
	tokens []token
	score  float64
}

// commonPhrases returns the best phrase of each step as a name, the best first. It
// adds the words of that one to the background.
func commonPhrases(steps []*namedStep, background wordShares) []string {
	own := sharesIn(steps)
	var phrases []phrase
	for _, step := range steps {
		phrases = append(phrases, bestPhrase(step.tokens, own, background))
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(b.score, a.score) })
	for _, t := range phrases[0].tokens {
		if isContent(t) {
			background[[2]string{stem(t.text)}] += usedShare
		}
	}
	addAlternatives(phrases[0].tokens, steps, own)
	names, markdown := make([]string, len(phrases)), strings.NewReplacer("*", "", "`", "")
	for i, p := range phrases {
		names[i] = shortened(markdown.Replace(joined(p.tokens)), 2*maxPhraseLength)
	}
	return names
}

func isContent(t token) bool {
	return t.text != "" && !t.masked() && !english.IsFunctionWord(bare(t.text)) && !english.IsFiller(t.text)
}

func bestPhrase(tokens []token, own, background wordShares) phrase {
	words := len(tokens) - 1
	// worth is that of each word, joint that of having the word before it too, and cut the cost of a break before it.
	worth, joint, cut := make([]float64, words), make([]float64, words), make([]float64, words+1)
	denied := make([]bool, words) // Starting there would turn the meaning round.
	for i, t := range tokens[:words] {
		if worth[i] = own.of(t.text) - wordCost - backgroundCost*background.of(t.text); english.IsFiller(t.text) {
			worth[i] = -minorWord * wordCost
		} else if !isContent(t) {
			worth[i] *= minorWord
		} else if own.of(t.text) < wordCost {
			worth[i] -= wordCost - own.of(t.text) // A word that few steps have makes the name untrue of the rest.
		}
		if i > 0 && !english.IsFiller(tokens[i-1].text) {
			joint[i] = pairReward * own.ofPair(tokens[i-1].text, t.text)
			if !t.opens() && !strings.Contains(t.gap, ",") && !english.IsFiller(t.text) {
				cut[i], denied[i] = cutCost, denied[i-1] || english.IsNegation(tokens[i-1].text)
			}
		}
	}
	first, last, top := 0, -1, math.Inf(-1)
	for from := range words {
		score, length := -cut[from]-joint[from], 0
		for to := from; to < words && !denied[from]; to++ {
			if length += utf8.RuneCountInString(tokens[to].text) + 1; to > from && (length > maxPhraseLength || tokens[to].opens()) {
				break
			}
			if slices.ContainsFunc(tokens[from:to], func(t token) bool { return t.text == tokens[to].text }) {
				score -= minorWord * wordCost
			} else {
				score += worth[to] + joint[to]
			}
			ended := score - cut[to+1]
			if english.IsFiller(tokens[to].text) {
				ended -= cutCost
			} else if !isContent(tokens[to]) {
				ended -= cut[to+1]
			}
			if cut[from] > 0 {
				ended -= lateStart * math.Abs(ended)
			}
			if ended > top {
				first, last, top = from, to, ended
			}
		}
	}
	best := append(slices.Clone(tokens[first:last+1]), token{})
	best[0].gap = ""
	switch line, end := joined(best), &best[len(best)-1].gap; {
	case cut[last+1] > 0:
		*end = "…"
	case strings.Count(line, "(") > strings.Count(line, ")"):
		*end = ")"
	case strings.Contains(tokens[last+1].gap, "?"):
		*end = "?"
	}
	return phrase{best, top}
}

// An alternative is in at least this share of an event's steps, and this many of them.
const alternativeShare, alternativeSteps, maxAlternatives = 0.1, 4, 2

// addAlternatives finds a word that most steps lack, and adds those that they
// have in its place: "i need to cancel/change my flight".
func addAlternatives(phrase []token, steps []*namedStep, own wordShares) {
	place, best, most := 0, "", 0
	for i := 2; i < len(phrase)-1; i++ {
		if !isContent(phrase[i]) || own.of(phrase[i].text) >= 0.5 {
			continue
		}
		counts, others, covered := replacements(phrase, i, steps), "", 0
		ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
		for _, other := range ranked[:min(len(ranked), maxAlternatives)] {
			if float64(counts[other]) >= max(alternativeSteps, alternativeShare*float64(len(steps))) {
				others, covered = others+"/"+other, covered+counts[other]
			}
		}
		if covered > most {
			place, best, most = i, others, covered
		}
	}
	phrase[place].text += best
}

// replacements counts the words that steps without phrase[i] have between the same words.
func replacements(phrase []token, i int, steps []*namedStep) map[string]int {
	has := func(tokens []token, word string) bool {
		return slices.ContainsFunc(tokens, func(t token) bool { return stem(t.text) == stem(word) })
	}
	counts := map[string]int{}
	for _, step := range steps {
		for j, t := 2, step.tokens; j < len(t)-1; j++ {
			fits := t[j-1].text == phrase[i-1].text && t[j-2].text == phrase[i-2].text && (i == len(phrase)-2 || t[j+1].text == phrase[i+1].text)
			if fits && isContent(t[j]) && !strings.HasPrefix(phrase[i].text, t[j].text) && !has(t, phrase[i].text) && !has(phrase, t[j].text) {
				counts[t[j].text]++
				break
			}
		}
	}
	return counts
}
