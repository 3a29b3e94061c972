package contrast

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	// fewestESDs keeps one or two people from being told apart in a report.
	fewestESDs = 3
	// mostGroups bounds the time, and leaves the tests some power.
	mostGroups = 50
	// leftOut is the group of an ESD that is not compared.
	leftOut = -1
)

// A Group is the ESDs that have one value in a column, or the higher or lower numbers in it.
type Group struct {
	Name string
	ESDs int
}

// A Division deals a corpus's ESDs into groups, and into strata.
type Division struct {
	// Groups are those that are compared: the largest first, or the higher half of a trend.
	Groups []Group
	// Trend is set for a column of numbers. The tests then go by their ranks, and the groups only show the effect.
	Trend bool
	// Within names the columns that make the strata, if any do.
	Within []string
	// Small counts the ESDs left out because their value is too rare, and Blank those without a value.
	// Marked are those of the blank ones that have a mark such as NA.
	Small, Blank, Marked int

	// These are by ESD.
	group, stratum []int
	rank           []float64
}

func key(value string) string { return strings.ToLower(strings.Join(strings.Fields(value), " ")) }

// Divide groups the ESDs by a column's values, whatever their case and spacing.
// Without other columns to compare within, it takes the corpus's WithinColumn.
func Divide(c *corpus.Corpus, column string, within ...string) (*Division, error) {
	values, err := c.Groups(column)
	if err != nil {
		return nil, err
	}
	d := &Division{Within: within, group: slices.Repeat([]int{leftOut}, len(values))}
	for i, value := range values {
		if values[i] = strings.TrimSpace(value); slices.Contains(table.MissingMarks(), values[i]) {
			values[i] = ""
			d.Marked++
		}
		if values[i] == "" {
			d.Blank++
		}
	}
	if d.Trend = d.byNumber(values); !d.Trend {
		d.byName(values)
	}
	if n := len(d.Groups); n < 2 || n > mostGroups {
		return nil, fmt.Errorf("a comparison takes 2 to %d groups of at least %d write-ups each, and the column %q has %d", mostGroups, fewestESDs, column, n)
	}
	d.hideFew(values)
	if len(within) == 0 && c.WithinColumn != "" && key(c.WithinColumn) != key(column) {
		d.Within = []string{c.WithinColumn}
	}
	if err := d.stratify(c, column); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Division) byName(values []string) {
	keys := make([]string, len(values))
	for i, value := range values {
		keys[i] = key(value)
	}
	groups := slices.DeleteFunc(numeric.Groups(keys), func(own []int) bool { return len(own) < fewestESDs || keys[own[0]] == "" })
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Or(len(b)-len(a), cmp.Compare(values[a[0]], values[b[0]])) })
	for g, own := range groups {
		d.Groups = append(d.Groups, Group{values[own[0]], len(own)})
		for _, i := range own {
			d.group[i] = g
		}
	}
}

// byNumber cuts a column of numbers near its median. It reports false for a column
// of names, and for one that has two values but for a few strays.
func (d *Division) byNumber(values []string) bool {
	var esds []int
	var numbers []float64
	// A comma parts thousands, unless one of them cannot.
	comma, decimal := "", regexp.MustCompile(`,(\d{1,2}|\d{4,})$`)
	if slices.ContainsFunc(values, decimal.MatchString) {
		comma = "."
	}
	for i, value := range values {
		if x, err := strconv.ParseFloat(strings.ReplaceAll(value, ",", comma), 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			esds, numbers = append(esds, i), append(numbers, x)
		}
	}
	ties := numeric.Groups(numbers)
	slices.SortFunc(ties, func(a, b []int) int { return len(b) - len(a) })
	if len(ties) < 3 || len(numbers)-len(ties[0])-len(ties[1]) < fewestESDs || 10*len(numbers) < 9*(len(values)-d.Blank) {
		return false
	}
	sorted, n, cut := slices.Sorted(slices.Values(numbers)), len(numbers), 0
	for i := fewestESDs; i <= n-fewestESDs; i++ {
		if sorted[i-1] < sorted[i] && min(i, n-i) > min(cut, n-cut) {
			cut = i
		}
	}
	if cut == 0 {
		return false
	}
	least := values[esds[slices.Index(numbers, sorted[cut])]]
	d.Groups, d.rank = []Group{{least + " or more", n - cut}, {"under " + least, cut}}, make([]float64, len(values))
	for j, rank := range ranks(numbers) {
		d.rank[esds[j]], d.group[esds[j]] = rank, int(numeric.Indicator(numbers[j] < sorted[cut]))
	}
	return true
}

// hideFew counts the ESDs whose values made no group. If only one or two ESDs were left out,
// their events would be the script's totals less the groups'. So they join the last group.
func (d *Division) hideFew(values []string) {
	var strays []int
	for i, g := range d.group {
		if g == leftOut && values[i] != "" {
			strays = append(strays, i)
		}
	}
	if len(strays) == 0 || len(strays)+d.Blank >= fewestESDs {
		d.Small = len(strays)
		return
	}
	last := &d.Groups[len(d.Groups)-1]
	last.Name, last.ESDs = last.Name+" and others", last.ESDs+len(strays)
	for _, i := range strays {
		if d.group[i] = len(d.Groups) - 1; d.Trend {
			d.rank[i] = float64(len(values)-d.Blank) / 2 // the middle, which speaks for no trend
		}
	}
}

// stratify gives the ESDs that agree in all the columns of Within one stratum.
func (d *Division) stratify(c *corpus.Corpus, column string) error {
	keys := make([]string, len(d.group))
	for _, name := range d.Within {
		values, err := c.Groups(name)
		if err != nil {
			return err
		}
		for i, value := range values {
			keys[i] += key(value) + "\n"
		}
	}
	d.stratum, _ = numeric.Number(keys)
	first := map[int]int{}
	for i, g := range d.group {
		if g == leftOut {
			continue
		}
		if j, ok := first[d.stratum[i]]; !ok {
			first[d.stratum[i]] = i
		} else if d.group[j] != g || d.Trend && d.rank[j] != d.rank[i] {
			return nil
		}
	}
	return fmt.Errorf("write-ups that agree in %q never differ in %q, so there is nothing to compare", strings.Join(d.Within, ", "), column)
}
