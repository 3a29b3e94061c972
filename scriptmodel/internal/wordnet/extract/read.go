package main

import "strings"

// The files' formats are those of wndb(5WN) and cntlist(5WN).

type database struct {
	words     []word
	synsets   []synset // of nouns and verbs only
	irregular table
}

type word struct {
	lemma      string
	pos, count int
	senses     []int
}

type synset struct {
	pos, category, count int
	hypernyms            []int
	instance             bool // a particular person, place or thing
}

type wordKey struct {
	lemma string
	pos   int
}

func read(dir string) *database {
	db := &database{irregular: table{}}
	counts := senseCounts(records(dir, "cntlist.rev"))
	for pos, name := range []string{"noun", "verb", "adj", "adv"} {
		var ids map[string]int
		if name == "noun" || name == "verb" {
			ids = db.addSynsets(records(dir, "data."+name), pos)
		}
		for _, fields := range records(dir, "index."+name) {
			db.addWord(fields, pos, ids, counts[wordKey{fields[0], pos}])
		}
		for _, fields := range records(dir, name+".exc") {
			known := db.irregular[fields[0]][pos] // a form may have several lines
			db.irregular.set(fields[0], pos, strings.TrimSpace(known+" "+strings.Join(fields[1:], " ")))
		}
	}
	return db
}

// senseCounts gives each word's counts by sense number.
func senseCounts(lines [][]string) map[wordKey]map[int]int {
	counts := map[wordKey]map[int]int{}
	for _, fields := range lines {
		lemma, rest, _ := strings.Cut(fields[0], "%")
		key := wordKey{lemma, int(rest[0] - '1')}
		if rest[0] == '5' { // a satellite adjective
			key.pos = 2
		}
		if counts[key] == nil {
			counts[key] = map[int]int{}
		}
		counts[key][integer(fields[1], 10)] += integer(fields[2], 10)
	}
	return counts
}

// addSynsets numbers a data file's synsets and returns the numbers by offset.
func (db *database) addSynsets(lines [][]string, pos int) map[string]int {
	ids := map[string]int{}
	for i, fields := range lines {
		ids[fields[0]] = len(db.synsets) + i
	}
	for _, fields := range lines {
		s := synset{pos: pos, category: integer(fields[1], 10)}
		pointers := fields[4+2*integer(fields[3], 16):]
		for i := range integer(pointers[0], 10) {
			if symbol := pointers[1+4*i]; symbol == "@" || symbol == "@i" {
				s.hypernyms = append(s.hypernyms, ids[pointers[2+4*i]])
				s.instance = s.instance || symbol == "@i"
			}
		}
		db.synsets = append(db.synsets, s)
	}
	return ids
}

func (db *database) addWord(fields []string, pos int, ids map[string]int, counts map[int]int) {
	w := word{lemma: fields[0], pos: pos}
	for i, offset := range fields[len(fields)-integer(fields[2], 10):] {
		w.count += counts[i+1]
		if id, ok := ids[offset]; ok {
			w.senses = append(w.senses, id)
			db.synsets[id].count += counts[i+1]
		}
	}
	db.words = append(db.words, w)
}
