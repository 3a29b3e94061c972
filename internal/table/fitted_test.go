package table

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

func measures(n int) dataframe.DataFrame {
	columns := []series.Series{series.New([]int{1}, series.Int, "event"), series.New([]string{"wait"}, series.String, "name")}
	for i := range n {
		for k, suffix := range []string{"", "_low", "_high"} {
			columns = append(columns, series.New([]float64{float64(i) + float64(k)/8}, series.Float, fmt.Sprintf("<measure>%d%s", i, suffix)))
		}
	}
	return dataframe.New(columns...)
}

func TestAWideTableIsFoldedAndLosesNothing(t *testing.T) {
	if df := measures(1); FittedHTML(df) != HTML(df) {
		t.Errorf("a narrow table is shown as %s", FittedHTML(df))
	}
	for n, tables := range map[int]int{4: 1, 20: 3} {
		markup := FittedHTML(measures(n))
		if got := strings.Count(markup, "<table"); got != tables || strings.Count(markup, ">wait<") != tables || strings.Contains(markup, "<measure>") {
			t.Errorf("%d measures make %d tables: %s", n, got, markup)
		}
		for i := range n {
			if !strings.Contains(markup, fmt.Sprintf(">%d.000<br>", i)) || !strings.Contains(markup, fmt.Sprintf(">%d.125…%[1]d.250<", i)) {
				t.Errorf("measure %d is not in %s", i, markup)
			}
		}
	}
}

func TestAComparisonShowsItsDifferenceAndP(t *testing.T) {
	df := measures(20).Mutate(series.New([]string{"novices"}, series.String, "group"))
	for _, name := range []string{"difference", "p", "p_adjusted"} {
		df = df.Mutate(series.New([]float64{0.5}, series.Float, name))
	}
	markup := FittedHTML(df)
	shown, _, _ := strings.Cut(markup, "<details")
	if !regexp.MustCompile(`>event<.*>name<.*>&lt;measure&gt;0<.*>group<.*>difference<.*>p<.*>p_adjusted<`).MatchString(shown) {
		t.Errorf("the table shows %s", shown)
	}
	if got := strings.Count(markup, ">&lt;measure&gt;"); got != 20 {
		t.Errorf("%d of 20 measures are in %s", got, markup)
	}
}
