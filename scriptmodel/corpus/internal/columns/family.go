package columns

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var (
	digitRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+`) })
	// remark matches what follows the number in "1st", "Step 1 (optional)" and
	// "Step 1: what comes first?".
	remark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([0-9])(?:(?:st|nd|rd|th)\b|\s*\([^)]*\)|: .*)`) })
	// spelled matches the number of "What is the second step?" and of "Step two".
	spelled = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(` + ordinals + `|last|final)[ _]*(?:step|thing|action)|step[ _](` + cardinals + `)\b`)
	})
	// stepNumber splits a name or a label at the number of a part that starts with "step".
	stepNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)^(|.*?[-–:.?\[]\s*)step[ _#-]*([0-9]+)(.*)`) })
	// loop matches the round that Qualtrics puts before a repeated question: 2_Q5.
	loop = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([0-9]+)_(\pL.*)`) })
)

const (
	ordinals = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|" +
		"eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
	cardinals = "one|two|three|four|five|six|seven|eight|nine|ten|" +
		"eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty"
)

// last is the number of "last step".
const last = 1 << 30

// splitNumber returns the key of a name without its last number, and that number.
func splitNumber(name string) (key string, number int, ok bool) {
	name = loop().ReplaceAllString(remark().ReplaceAllString(name, "$1"), "$2 $1")
	if at := spelled().FindStringSubmatchIndex(name); at != nil && !digitRun().MatchString(name[at[1]:]) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		place := func(words string) int {
			return slices.Index(strings.Split(words, "|"), strings.ToLower(name[from:to])) + 1
		}
		return Key(name[:from] + name[to:]), cmp.Or(place(ordinals), place(cardinals), last), true
	}
	runs := digitRun().FindAllStringIndex(name, -1)
	if len(runs) == 0 {
		return "", 0, false
	}
	from, to := runs[len(runs)-1][0], runs[len(runs)-1][1]
	number, _ = strconv.Atoi(name[from:to]) // Too large a number sorts last.
	return Key(name[:from] + name[to:]), number, true
}

// A family is the columns whose names differ only in their last number.
type family struct {
	// key is the name without that number, and labelKey is that of their labels,
	// if those are numbered too.
	key, labelKey string
	// columns are in the order of their numbers.
	columns, numbers []int
}

// isCalled reports whether the family has the name or, for "", a name that says
// that it holds steps.
func (f family) isCalled(name string) bool {
	if name != "" {
		return f.key == Key(name) || f.labelKey == Key(name)
	}
	return among(f.key, numbered) || among(f.labelKey, numbered) || strings.HasSuffix(f.labelKey, "step")
}

func (f family) isPartOf(wider family) bool {
	return len(wider.columns) > len(f.columns) && slices.Contains(wider.columns, f.columns[0]) && slices.Contains(wider.columns, f.columns[1])
}

// families returns those of two free columns or more.
func (t *Table) families() []family {
	// Without a header, a row that starts 1,2 would pass for a family.
	all := slices.DeleteFunc(t.group(func(c Column) (string, int, bool) { return splitNumber(c.Name) }),
		func(f family) bool { return f.key == "" && len(f.columns) < 3 && t.Rows == nil })
	for i := range all {
		t.numberByLabels(&all[i])
		all[i].sort()
	}
	return all
}

// stepFamilies groups the columns that say "step 3" in their label or name, whatever
// follows. Only where a step has several columns does that tell them apart.
func (t *Table) stepFamilies() []family {
	var all []family
	for _, wholly := range []bool{false, true} {
		all = t.group(func(c Column) (string, int, bool) {
			parts := stepNumber().FindStringSubmatch(cmp.Or(c.label, c.Name))
			if parts == nil {
				return "", 0, false
			}
			number, _ := strconv.Atoi(parts[2]) // Too large a number sorts last.
			if wholly {
				return Key(parts[1] + parts[3]), number, true
			}
			return Key(parts[1]), number, true
		})
		for i := range all {
			all[i].sort()
		}
		if !slices.ContainsFunc(all, func(f family) bool { return len(slices.Compact(slices.Clone(f.numbers))) < len(f.numbers) }) {
			return all
		}
	}
	return nil
}

// group makes a family of every two free columns or more to which split gives one key.
func (t *Table) group(split func(Column) (key string, number int, ok bool)) []family {
	var all []family
	index := map[string]int{}
	for _, column := range t.Others() {
		key, number, ok := split(t.Columns[column])
		if !ok {
			continue
		}
		if _, ok := index[key]; !ok {
			index[key], all = len(all), append(all, family{key: key})
		}
		f := &all[index[key]]
		f.columns, f.numbers = append(f.columns, column), append(f.numbers, number)
	}
	return slices.DeleteFunc(all, func(f family) bool { return len(f.columns) < 2 })
}

// numberByLabels trusts the numbers that respondents saw. Qualtrics numbers
// its columns as they were made, however they were moved about later.
func (t *Table) numberByLabels(f *family) {
	keys, numbers := make([]string, len(f.columns)), make([]int, len(f.columns))
	for i, column := range f.columns {
		var ok bool
		if keys[i], numbers[i], ok = splitNumber(t.Columns[column].label); !ok || keys[i] != keys[0] {
			return
		}
	}
	f.labelKey, f.numbers = keys[0], numbers
}

func (f *family) sort() {
	numbers := map[int]int{}
	for i, column := range f.columns {
		numbers[column] = f.numbers[i]
	}
	slices.SortStableFunc(f.columns, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	slices.Sort(f.numbers)
}

// takeFamily makes a family the steps. Their positions are its numbers, if these
// count from 1.
func (p *Plan) takeFamily(f family) {
	// Microsoft Forms and pandas leave the first of like names without a number.
	first := p.Free(func(i int) bool { return p.Columns[i].key == f.key && !slices.Contains(f.columns, i) })
	// And a form may word its first question apart: "What do you do first?"
	opening := slices.Min(append(first, f.columns...)) - 1
	first = append(p.Free(func(i int) bool { return i == opening && strings.HasSuffix(p.Columns[i].key, "first") && p.isAnswer(i) }), first...)
	p.takeSteps(append(first, f.columns...))
	if len(first) == 0 && f.numbers[0] == 1 && f.numbers[len(f.numbers)-1] < last {
		p.Positions = f.numbers
	}
	for i := 1; i < len(p.Steps); i++ {
		if p.Columns[p.Steps[i]].key == p.Columns[p.Steps[i-1]].key {
			p.fail("two columns are named %s: rename one", p.Quote(p.Steps[i]))
		}
	}
}

func (p *Plan) takeSteps(columns []int) {
	p.take(columns...)
	p.Steps, p.Positions = columns, make([]int, len(columns))
	for i := range columns {
		p.Positions[i] = i + 1
	}
}
