package english

import (
	"strings"
)

const (
	// longestWord, in bytes, bounds the work spent on the spelling of one word.
	longestWord = 30
	// Among words shorter than this, one wrong letter often makes another word.
	shortestRepair = 4
)

// slips repairs a word that no dictionary knows from a commoner word of the
// corpus that is one keystroke away.
type slips struct {
	entry func(word string) *entry
	uses  map[string]int
	// Two words one keystroke apart share a key: one of them, or what is left
	// of each when a letter is dropped.
	near map[string][]string
}

func newSlips(uses map[string]int, entry func(string) *entry) slips {
	s := slips{entry: entry, uses: uses, near: map[string][]string{}}
	for word, n := range uses {
		if n > 1 && len(word) <= longestWord && !isNumber(word) && entry(word).known() {
			for _, key := range shortenings(word) {
				s.near[key] = append(s.near[key], word)
			}
		}
	}
	return s
}

// shortenings returns a word, and the word without each letter but the first,
// which is seldom mistyped.
func shortenings(word string) []string {
	all := []string{word}
	for i := 1; i < len(word); i++ {
		all = append(all, word[:i]+word[i+1:])
	}
	return all
}

// repair returns the word that was meant, or the word itself.
func (s slips) repair(word string) string {
	if s.entry(word).known() {
		return word
	}
	best := word
	for _, key := range shortenings(word) {
		for _, other := range s.near[key] {
			commoner := s.uses[other] > s.uses[best] || s.uses[other] == s.uses[best] && best != word && other < best
			if commoner && isSlip(word, other) {
				best = other
			}
		}
	}
	return best
}

// isSlip reports whether one letter added, dropped or changed, or two swapped,
// turns a into b.
func isSlip(a, b string) bool {
	long := len(a) >= shortestRepair
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == len(b) && len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:] {
		return true
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	return long && a != "" && (a[1:] == b || len(a) == len(b) && strings.HasSuffix(b, a[1:]))
}
