package experiments

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/internal/textfile"
)

const (
	maxPairBytes = 16 << 20
	// headerWithin is how many rows a title and notes may push the header down.
	headerWithin = 20
)

func pairColumns() []string { return []string{"task", "first", "second", "label"} }

// ReadPairs reads labelled pairs from a CSV or TSV file of at most 16 MiB:
//
//	task,first,second,label
//	paraphrase,pay,pay the bill,yes
//	ordering,eat,order the meal,no
//
// The columns may come in any order and among others. A label is yes, true or
// 1, or no, false or 0.
func ReadPairs(path string) ([]Pair, error) {
	text, err := textfile.Read(path, maxPairBytes)
	if err != nil {
		return nil, err
	}
	pairs, err := parsePairs(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return pairs, nil
}

func parsePairs(text string) ([]Pair, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, delimiter := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
		if header := findHeader(reader); header != nil {
			return readRows(reader, header)
		}
	}
	return nil, fmt.Errorf("no header row names the columns %s", strings.Join(pairColumns(), ", "))
}

// findHeader reads up to the row that names every column, and returns its names.
func findHeader(reader *csv.Reader) []string {
	for range headerWithin {
		names, _ := reader.Read() // A row that cannot be read is not the header.
		for i, name := range names {
			names[i] = strings.ToLower(strings.TrimSpace(name))
		}
		if !slices.ContainsFunc(pairColumns(), func(name string) bool { return !slices.Contains(names, name) }) {
			return names
		}
	}
	return nil
}

func readRows(reader *csv.Reader, header []string) ([]Pair, error) {
	for _, name := range pairColumns() {
		if slices.Contains(header[slices.Index(header, name)+1:], name) {
			return nil, fmt.Errorf("the header names the column %s twice", name)
		}
	}
	var pairs []Pair
	for {
		cells, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(pairs) == 0:
			return nil, errors.New("there are no pairs below the header")
		case errors.Is(err, io.EOF):
			return pairs, nil
		case err != nil:
			return nil, err
		case isBlank(cells):
			continue
		}
		p, err := parsePair(cells, header)
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		pairs = append(pairs, p)
	}
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

func parsePair(cells, header []string) (Pair, error) {
	if !isBlank(cells[min(len(header), len(cells)):]) {
		return Pair{}, fmt.Errorf("it has %d cells but the header has %d: put text that holds the delimiter in quotes", len(cells), len(header))
	}
	cell := map[string]string{}
	for i, name := range header[:min(len(header), len(cells))] {
		cell[name] = table.Unguard(strings.TrimSpace(cells[i]))
	}
	for _, name := range pairColumns() {
		if cell[name] == "" {
			return Pair{}, fmt.Errorf("the column %s is empty", name)
		}
	}
	p := Pair{Task: Task(strings.ToLower(cell["task"])), First: cell["first"], Second: cell["second"]}
	if p.Task != Paraphrase && p.Task != Ordering {
		return Pair{}, fmt.Errorf("the task is %.40q: write %s or %s", cell["task"], Paraphrase, Ordering)
	}
	switch strings.ToLower(cell["label"]) {
	case "yes", "y", "true", "1":
		p.Label = true
	case "no", "n", "false", "0":
	default:
		return Pair{}, fmt.Errorf("the label is %.40q: write yes or no", cell["label"])
	}
	return p, nil
}
