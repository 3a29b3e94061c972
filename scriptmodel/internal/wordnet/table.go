package wordnet

import (
	_ "embed"
	"strconv"
	"strings"
)

// The command in ./extract writes these tables and describes their columns.
var (
	//go:embed data/words.tsv
	wordTable string
	//go:embed data/synsets.tsv
	synsetTable string
	//go:embed data/irregular.tsv
	irregularTable string
)

// find returns what follows the key in its row of a sorted table, or "".
func find(table, key string) string {
	for table != "" {
		start := strings.LastIndexByte(table[:len(table)/2], '\n') + 1
		row, after, _ := strings.Cut(table[start:], "\n")
		rowKey, rest, _ := strings.Cut(row, "\t")
		switch {
		case key == rowKey:
			return rest
		case key < rowKey:
			table = table[:start]
		default:
			table = after
		}
	}
	return ""
}

// column returns a row's nth column. Rows omit empty columns at their end.
func column(row string, n int) string {
	for range n {
		_, row, _ = strings.Cut(row, "\t")
	}
	cell, _, _ := strings.Cut(row, "\t")
	return cell
}

// numbers reads a cell of integers, which the tables write in base 36.
func numbers(cell string) []int32 {
	var list []int32
	for field := range strings.FieldsSeq(cell) {
		list = append(list, number(field))
	}
	return list
}

func number(field string) int32 {
	n, _ := strconv.ParseInt(field, 36, 32) // a test reads every number of the tables
	return int32(n)
}
