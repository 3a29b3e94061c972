package table_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/internal/table"
)

func Example() {
	b := table.New(table.Text("text"), table.Int("n"), table.Float("p"))
	b.Add("007", 1, 1e-9)
	b.Add("=1+1", nil, math.NaN())
	data, _ := table.CSV(b.Frame())
	fmt.Print(string(data))
	// Output:
	// text,n,p
	// 007,1,1e-09
	// '=1+1,,
}

func TestWordsForMissingStayText(t *testing.T) {
	words := []string{"NA", "NaN", "null", "007"}
	b := table.New(table.Text("text"))
	for _, word := range words {
		b.Add(word)
	}
	column := b.Frame().Col("text")
	if got := column.Records(); !slices.Equal(got, words) || column.HasNaN() {
		t.Errorf("got %q with missing values %v", got, column.IsNaN())
	}
}

func TestEmptyTableKeepsItsColumns(t *testing.T) {
	data, err := table.CSV(table.New(table.Text("a"), table.Int("b")).Frame())
	if err != nil || string(data) != "a,b\n" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestGuardIsSafeAndReversible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("'\"=+-@\t\n; a"))).Draw(t, "text")
		guarded := table.Guard(text)
		if strings.IndexAny(strings.TrimLeft(guarded, " "), "=+-@\t") == 0 {
			t.Fatalf("%q starts a formula", guarded)
		}
		for cell := range strings.FieldsFuncSeq(guarded, func(r rune) bool { return strings.ContainsRune(";\t\n", r) }) {
			if strings.IndexAny(strings.TrimLeft(cell, `" `), "=+-@") == 0 {
				t.Fatalf("%q has a formula for a spreadsheet that splits at semicolons or tabs", guarded)
			}
		}
		if got := table.Unguard(guarded); got != text {
			t.Fatalf("read back %q", got)
		}
	})
}

func TestCSVHasTheBytesOfPackageCSV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("'\"=-@\t\r\n;, a1\\.é\u00a0"))).Draw(t, "text")
		var got, want strings.Builder
		lazy := table.Lazy{Rows: 1, Columns: []table.Cells{table.Texts("a", func(int) string { return text }), table.Integers("n", func(int) int { return -3 })}}
		if err := errors.Join(lazy.WriteCSV(&got), csv.NewWriter(&want).WriteAll([][]string{{"a", "n"}, {table.Guard(text), "-3"}})); err != nil || got.String() != want.String() {
			t.Fatalf("got %q, want %q: %v", &got, &want, err)
		}
	})
}
