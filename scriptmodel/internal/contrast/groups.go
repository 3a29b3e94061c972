// Package contrast compares groups of ESDs on one script: which events a group
// includes more often, and which two events it puts in another order.
//
// The ESD is the unit. The script is estimated without the groups, so if they do
// not differ, every way to deal the ESDs among them is as likely as any other.
package contrast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

const (
	// fewestESDs keeps a group of one or two people from being named in a report.
	fewestESDs = 3
	// mostGroups bounds the time, and leaves the tests some power.
	mostGroups = 50
	// Level is the adjusted p-value below which groups are said to differ.
	Level = 0.05
	// others is what a group is compared with if there are more than two.
	others = "all others"
)

// A Group is the ESDs that have one value in a column.
type Group struct {
	Name string
	ESDs int
}

// A Division deals a corpus's ESDs into groups.
type Division struct {
	// Groups are those that are compared, the largest first.
	Groups []Group
	// Small counts the ESDs of groups too small for that, and Blank those without a value.
	// Marked are those of the blank ones that have a mark such as NA.
	Small, Blank, Marked int

	// of is each ESD's group. That of a small one is len(Groups).
	of []int
}

const blank = -1

// Divide groups the ESDs by a column's values, whatever their case and spacing.
func Divide(c *corpus.Corpus, column string) (*Division, error) {
	values, err := c.Groups(column)
	if err != nil {
		return nil, err
	}
	key := func(value string) string { return strings.ToLower(strings.Join(strings.Fields(value), " ")) }
	d, found := &Division{}, map[string]int{}
	for i, value := range values {
		if slices.Contains(table.MissingMarks(), strings.TrimSpace(value)) {
			values[i] = ""
			d.Marked++
		}
		if key(values[i]) == "" {
			d.Blank++
			continue
		}
		if _, ok := found[key(value)]; !ok {
			found[key(value)], d.Groups = len(d.Groups), append(d.Groups, Group{Name: strings.TrimSpace(value)})
		}
		d.Groups[found[key(value)]].ESDs++
	}
	slices.SortFunc(d.Groups, func(a, b Group) int { return cmp.Or(b.ESDs-a.ESDs, cmp.Compare(a.Name, b.Name)) })
	for g, group := range d.Groups {
		if found[key(group.Name)] = g; group.ESDs < fewestESDs {
			d.Small += group.ESDs
		}
	}
	d.Groups = slices.DeleteFunc(d.Groups, func(g Group) bool { return g.ESDs < fewestESDs })
	if n := len(d.Groups); n < 2 || n > mostGroups {
		return nil, fmt.Errorf("a comparison takes 2 to %d groups of at least %d write-ups each, and the column %q has %d", mostGroups, fewestESDs, column, n)
	}
	found[""] = blank
	for _, value := range values {
		d.of = append(d.of, min(found[key(value)], len(d.Groups)))
	}
	return d, nil
}

// A Comparison sets a group against the other group, or against all others.
type Comparison struct {
	// It is about having Event or, unless Later is script.None, about having it before Later.
	Event, Later int
	// Group indexes the division's, and Versus names the other side.
	Group        int
	Versus       string
	Ours, Theirs Count
	// P is that of Fisher's exact test, and Adjusted allows for all the comparisons.
	P, Adjusted float64
}

// Differs reports whether the difference is more than chance would give.
func (c Comparison) Differs() bool { return c.Adjusted < Level }

// Compare returns the comparisons, the clearest difference first. An order is
// compared if both sides have ESDs with both events, and not all of those agree.
func (d *Division) Compare(s *script.Script) []Comparison {
	var all []Comparison
	tested := len(d.Groups)
	if tested == 2 && d.Small == 0 {
		tested = 1
	}
	for _, q := range d.Questions(s) {
		var total Count
		for _, count := range q.Counts {
			total = Count{total.Yes + count.Yes, total.Of + count.Of}
		}
		for g, ours := range q.Counts[:tested] {
			c := Comparison{Event: q.Event, Later: q.Later, Group: g, Versus: others, Ours: ours, Theirs: Count{total.Yes - ours.Yes, total.Of - ours.Of}}
			if tested == 1 {
				c.Versus = d.Groups[1].Name
			}
			if c.Ours.Of > 0 && c.Theirs.Of > 0 {
				all = append(all, c)
			}
		}
	}
	test(all)
	return all
}

// A Question is what a [Comparison] is about, with each group's answers and then those of the small groups.
type Question struct {
	Event, Later int
	Counts       []Count
}

// Questions asks of each event whether an ESD has it, and of each two that come
// in both orders whether the earlier in the script first occurs first.
func (d *Division) Questions(s *script.Script) []Question {
	var all []Question
	index := map[[2]int]int{}
	ask := func(event, later int) {
		index[[2]int{event, later}], all = len(all), append(all, Question{event, later, make([]Count, len(d.Groups)+1)})
	}
	for a := 1; a <= len(s.Events); a++ {
		ask(a, script.None)
	}
	for a := 1; a <= len(s.Events); a++ {
		for b := a + 1; b <= len(s.Events); b++ {
			if s.TimesBefore(a, b) > 0 && s.TimesBefore(b, a) > 0 {
				ask(a, b)
			}
		}
	}
	for esd, sequence := range s.Sequences() {
		g := d.of[esd]
		if g == blank {
			continue
		}
		for e := range s.Events {
			all[e].Counts[g].Of++
		}
		var seen []int
		for _, e := range sequence {
			if e == script.None || slices.Contains(seen, e) {
				continue
			}
			all[e-1].Counts[g].Yes++
			for _, earlier := range seen {
				if q, ok := index[[2]int{min(earlier, e), max(earlier, e)}]; ok {
					if all[q].Counts[g].Of++; earlier < e {
						all[q].Counts[g].Yes++
					}
				}
			}
			seen = append(seen, e)
		}
	}
	return all
}
