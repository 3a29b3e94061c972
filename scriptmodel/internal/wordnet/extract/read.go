package main

import (
	"slices"
	"strings"
)

// The files' formats are those of wndb(5WN) and cntlist(5WN).

// A synset is one of nouns or of verbs.
type synset struct {
	pos, category, count int
	hypernyms            []int
	instance             string // "1" for a particular person, place or thing
}

type sense struct {
	lemma       string
	pos, number int
}

func read(dir string) (words table, synsets []synset, irregular table) {
	words, irregular = table{}, table{}
	counts := map[sense]int{}
	for _, fields := range records(dir, "cntlist.rev") {
		lemma, key, _ := strings.Cut(fields[0], "%")
		pos := []int{0, 1, 2, 3, 2}[key[0]-'1'] // The fifth kind is a satellite adjective.
		counts[sense{lemma, pos, integer(fields[1], 10)}] += integer(fields[2], 10)
	}
	for pos, name := range []string{"noun", "verb", "adj", "adv"} {
		ids := map[string]int{}
		if name == "noun" || name == "verb" {
			synsets = appendSynsets(synsets, records(dir, "data."+name), pos, ids)
		}
		for _, fields := range records(dir, "index."+name) {
			numbers := []int{0} // the word's count, and its synsets
			for i, offset := range fields[len(fields)-integer(fields[2], 10):] {
				count := counts[sense{fields[0], pos, i + 1}]
				numbers[0] += count
				if id, ok := ids[offset]; ok {
					numbers = append(numbers, id)
					synsets[id].count += count
				}
			}
			if strings.Count(fields[0], "_") < 2 { // Nothing looks up a phrase of three words or more.
				words.set(fields[0], pos, cell(numbers...))
			}
		}
		for _, fields := range records(dir, name+".exc") {
			known := irregular[fields[0]][pos] // a form may have several lines
			irregular.set(fields[0], pos, strings.TrimSpace(known+" "+strings.Join(fields[1:], " ")))
		}
	}
	return words, synsets, irregular
}

// appendSynsets also gives ids the index of each by its offset in the data file.
func appendSynsets(synsets []synset, lines [][]string, pos int, ids map[string]int) []synset {
	for i, fields := range lines {
		ids[fields[0]] = len(synsets) + i
	}
	for _, fields := range lines {
		s := synset{pos: pos, category: integer(fields[1], 10)}
		pointers := fields[4+2*integer(fields[3], 16):]
		for pointer := range slices.Chunk(pointers[1:1+4*integer(pointers[0], 10)], 4) {
			if pointer[0] == "@" || pointer[0] == "@i" {
				s.hypernyms = append(s.hypernyms, ids[pointer[1]])
			}
			if pointer[0] == "@i" {
				s.instance = "1"
			}
		}
		synsets = append(synsets, s)
	}
	return synsets
}
