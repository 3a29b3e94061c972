package columns

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

var (
	digitRun = grid.Pattern(`[0-9]+`)
	// remark matches what follows the number in "1st", "Step 1 (optional)" and
	// "Step 1: what comes first?".
	remark = grid.Pattern(`([0-9])(?:(?:st|nd|rd|th)\b|\s*\([^)]*\)|: .*)`)
	// spelled matches the number of "What is the second step?" and of "Step two".
	spelled    = grid.Pattern(`(?i)(` + ordinals + `|last|final)[ _]*(?:step|thing|action)|step[ _](` + cardinals + `)\b`)
	stepNumber = grid.Pattern(`(?i)\bstep[ _#-]*[0-9]+`)
	// loop matches the round that Qualtrics puts before a repeated question: 2_Q5.
	loop = grid.Pattern(`^([0-9]+)_(\pL.*)`)
)

const (
	ordinals = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|" +
		"eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
	cardinals = "one|two|three|four|five|six|seven|eight|nine|ten|" +
		"eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty"
)

// Last is the number of "last step".
const Last = 1 << 30

// splitNumber returns the key of a name without its last number, and that number.
func splitNumber(name string) (key string, number int, ok bool) {
	name = loop().ReplaceAllString(remark().ReplaceAllString(name, "$1"), "$2 $1")
	if at := spelled().FindStringSubmatchIndex(name); at != nil && !digitRun().MatchString(name[at[1]:]) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		place := func(words string) int {
			return slices.Index(strings.Split(words, "|"), strings.ToLower(name[from:to])) + 1
		}
		return grid.Key(name[:from] + name[to:]), cmp.Or(place(ordinals), place(cardinals), Last), true
	}
	runs := digitRun().FindAllStringIndex(name, -1)
	if len(runs) == 0 {
		return "", 0, false
	}
	from, to := runs[len(runs)-1][0], runs[len(runs)-1][1]
	number, _ = strconv.Atoi(name[from:to]) // Too large a number sorts last.
	return grid.Key(name[:from] + name[to:]), number, true
}

// A Family is two or more columns whose names differ only in a number.
type Family struct {
	// Key is the name without that number, and LabelKey is that of their labels,
	// if those are numbered too.
	Key, LabelKey string
	// Columns are in the order of their Numbers.
	Columns []*grid.Column
	Numbers []int
}

// IsCalled reports whether the family has a name that the user gave.
func (f Family) IsCalled(name string) bool {
	return name != "" && (f.Key == grid.Key(name) || f.LabelKey == grid.Key(name))
}

// SaysStep reports whether the family's name says that it holds steps.
func (f Family) SaysStep() bool {
	return grid.Among(f.Key, numbered) || grid.Among(f.LabelKey, numbered) || strings.HasSuffix(f.LabelKey, "step")
}

// Families groups columns by their names without the last number. It trusts the
// numbers that respondents saw, since Qualtrics numbers its columns as they were
// made, however they were moved about later.
func Families(all []*grid.Column) []Family {
	families := group(all, func(c *grid.Column) (string, int, bool) { return splitNumber(c.Name) })
	for i, f := range families {
		byLabel := group(f.Columns, func(c *grid.Column) (string, int, bool) { return splitNumber(c.Label) })
		if len(byLabel) == 1 && len(byLabel[0].Columns) == len(f.Columns) {
			families[i] = Family{f.Key, byLabel[0].Key, byLabel[0].Columns, byLabel[0].Numbers}
		}
	}
	return families
}

// StepNumber returns the 3 of a name or label that says "step 3", or "".
func StepNumber(c *grid.Column) string {
	return strings.TrimLeft(stepNumber().FindString(c.Name+" "+c.Label), "stepSTEP _#-")
}

// group makes a family of every two columns or more to which split gives one key.
func group(all []*grid.Column, split func(*grid.Column) (key string, number int, ok bool)) (families []Family) {
	index := map[string]int{}
	for _, c := range all {
		key, number, ok := split(c)
		if !ok {
			continue
		}
		if _, ok := index[key]; !ok {
			index[key], families = len(families), append(families, Family{Key: key})
		}
		f := &families[index[key]]
		i := sort.Search(len(f.Numbers), func(i int) bool { return f.Numbers[i] > number })
		f.Columns, f.Numbers = slices.Insert(f.Columns, i, c), slices.Insert(f.Numbers, i, number)
	}
	return slices.DeleteFunc(families, func(f Family) bool { return len(f.Columns) < 2 })
}
