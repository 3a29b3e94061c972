package grid

import (
	"slices"
	"strings"
)

// Among reports whether a word is one of words, which have spaces between them, and perhaps bars.
func Among(word, words string) bool {
	return word != "|" && strings.Contains(words, word) && slices.Contains(strings.Fields(words), word)
}

// Where returns the items that pass a test.
func Where[T any](items []T, test func(T) bool) (found []T) {
	for _, item := range items {
		if test(item) {
			found = append(found, item)
		}
	}
	return found
}

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// Most reports whether more than half of the items pass a test.
func Most[T any](items []T, test func(T) bool) bool { return 2*Count(items, test) > len(items) }

// All reports whether there are items, and each passes a test.
func All[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && Count(items, test) == len(items)
}
