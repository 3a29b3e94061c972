// Extract writes the tables that package wordnet embeds, from the database
// files of WordNet 3.0 as Debian's wordnet-base installs them.
//
// Each table has a row a line, tabs between columns, and its rows sorted by
// the first column. Numbers are in base 36.
//
//	words.tsv      lemma; then as a noun, verb, adjective and adverb: its count and its synsets
//	synsets.tsv    synset; category; count of it and all below it; hypernyms; 1 if it is an instance
//	irregular.tsv  form; then as a noun, verb, adjective and adverb: its lemmas
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/numeric"
)

func main() {
	from := flag.String("from", "/usr/share/wordnet", "folder of WordNet's database files")
	to := flag.String("to", "data", "folder for the tables")
	flag.Parse()
	log.SetFlags(0)

	words, synsets, irregular := read(*from)
	words.save(filepath.Join(*to, "words.tsv"))
	synsetTable(synsets).save(filepath.Join(*to, "synsets.tsv"))
	irregular.save(filepath.Join(*to, "irregular.tsv"))
}

// A table maps a key to its other columns.
type table map[string][4]string

func (t table) set(key string, column int, cell string) {
	row := t[key]
	row[column] = cell
	t[key] = row
}

func (t table) save(path string) {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(t)) {
		row := t[key]
		text = fmt.Appendln(text, strings.TrimRight(key+"\t"+strings.Join(row[:], "\t"), "\t"))
	}
	if err := disk.Write(path, text); err != nil {
		log.Fatal(err)
	}
}

func synsetTable(synsets []synset) table {
	below := make([]int, len(synsets))
	var totals [2]int
	for id, s := range synsets {
		totals[s.pos] += s.count + 1
		above := []int{id}
		for i := 0; i < len(above); i++ {
			below[above[i]] += s.count + 1
			above = numeric.Distinct(append(above, synsets[above[i]].hypernyms...))
		}
	}
	t := table{"_noun": {1: cell(totals[0])}, "_verb": {1: cell(totals[1])}}
	for id, s := range synsets {
		t[cell(id)] = [4]string{cell(s.category), cell(below[id]), cell(s.hypernyms...), s.instance}
	}
	return t
}

func cell(numbers ...int) string {
	fields := make([]string, len(numbers))
	for i, n := range numbers {
		fields[i] = strconv.FormatInt(int64(n), 36)
	}
	return strings.Join(fields, " ")
}

// records returns the fields of each line of a database file, without the
// licence at its top, whose lines are indented.
func records(dir, name string) [][]string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		log.Fatalf("%v (install Debian's wordnet-base, or set -from)", err)
	}
	var all [][]string
	for line := range strings.Lines(string(text)) {
		if line[0] != ' ' {
			all = append(all, strings.Fields(line))
		}
	}
	return all
}

func integer(field string, base int) int {
	n, err := strconv.ParseInt(field, base, 32)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}
