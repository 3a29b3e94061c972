// Package note keeps what a note says in general apart from the details that
// are private: write-ups' ids, paths and the names of files. A note stays one
// string, "sentence [details]", so it is stored and printed like any other.
package note

import "strings"

const opening = " ["

// New joins a sentence that anyone may read to its private details.
func New(sentence, details string) string {
	if details == "" {
		return sentence
	}
	return sentence + opening + details + "]"
}

// Public returns the note without its details, for a page that is sent on.
func Public(note string) string {
	sentence, _, _ := strings.Cut(note, opening)
	return sentence
}

// FromVersion1 rewrites a note from version 1 of the model format, where a
// reader's note starts with a file's name and the parser's ends with an id.
func FromVersion1(note string) string {
	if sentence, first, ok := strings.Cut(note, " (first: ESD "); ok && !strings.Contains(sentence, ": ") {
		return New(sentence, "first: ESD "+strings.TrimSuffix(first, ")"))
	}
	if strings.Contains(note, ": ") {
		return New("there is a note on the input", note)
	}
	return note
}
