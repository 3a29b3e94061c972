package table_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/internal/table"
)

func ExamplePlain() {
	t := table.New(table.Text("name"), table.Float("rho"))
	t.Add("boil water", 2.5)
	t.Add("drink", math.NaN())
	fmt.Println(table.Plain(t.Frame()))
	// Output:
	// name        rho
	// boil water  2.500
	// drink       –
}

// read parses the table strictly, so that any stray markup fails.
func read(t rapid.TB, df dataframe.DataFrame) (header, cells []string) {
	var parsed struct {
		Header []string `xml:"thead>tr>th"`
		Cells  []string `xml:"tbody>tr>td"`
	}
	if err := xml.Unmarshal([]byte(table.HTML(df)), &parsed); err != nil {
		t.Fatalf("%v in %s", err, table.HTML(df))
	}
	return parsed.Header, parsed.Cells
}

func TestTextShowsAsTyped(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"<b>x</b>", "</td>", "&amp;", "NA", "007", `"'`, "水", "$5 or $6"})
	rapid.Check(t, func(t *rapid.T) {
		name, texts := awkward.Draw(t, "name"), rapid.SliceOf(awkward).Draw(t, "texts")
		rows := table.New(table.Text(name))
		for _, text := range texts {
			rows.Add(text)
		}
		if header, cells := read(t, rows.Frame()); header[0] != name || !slices.Equal(cells, texts) {
			t.Fatalf("got %q and %q", header, cells)
		}
	})
}

func TestCells(t *testing.T) {
	rows := table.New(table.Float("small"), table.Float("large"), table.Int("n"), table.Text("text"))
	rows.Add(0.25, -1234.56, 7, "two\nlines")
	rows.Add(1e-9, 3.0, nil, "NaN")
	rows.Add(0.0, math.Inf(1), 0, "")
	want := []string{"0.250", "-1234.6", "7", "two lines", "1e-09", "3.0", "–", "NaN", "0.000", "+Inf", "0", ""}
	if _, cells := read(t, rows.Frame()); !slices.Equal(cells, want) {
		t.Errorf("got %q, want %q", cells, want)
	}
}
