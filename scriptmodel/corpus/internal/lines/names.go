package lines

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// afterName matches what may follow a name: "'s list", " – age 34".
var afterName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`['’]s \pL+$|(?:,| [-–(]).*\d.*`) })

// isName is true for "Ann", "Ann Lee (34)" and "P7": a few words, none in lower case.
func isName(l Line) bool {
	words := strings.Fields(afterName().ReplaceAllString(l.Text, ""))
	const mostWords = 4 // three names and an age
	return len(words) <= mostWords && StartsUpper(strings.TrimLeft(l.Text, "*_[(")) && !slices.ContainsFunc(words, startsLower)
}

// counted matches "Participant 12", "respondent #3:" and "Person 2 (Ann)".
var counted = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*(\pL[\pL.-]*(?: \pL+\.?)?)[ _#-]*\d+(?:\W*|\s*[(:,–-].*)$`)
})

// countedStem returns the words before the number of such a line, or "".
func countedStem(l Line) string {
	const longest = 80
	if len(l.Text) <= longest && strings.ContainsAny(l.Text, "0123456789") {
		if groups := counted().FindStringSubmatch(l.Text); groups != nil {
			return strings.ToLower(groups[1])
		}
	}
	return ""
}

// markNames marks the lines that name write-ups. One line cannot show that it
// is a name, but a file can: lines of one kind open its write-ups, few other
// lines are of that kind, and no two are alike.
func markNames(all []Line) {
	blocks := split(all, isBreak)
	if len(blocks) == 0 {
		return
	}
	heads := heads(blocks)
	stem := countedStem(*heads[len(heads)-1])
	isCounted := func(l Line) bool { return stem != "" && countedStem(l) == stem }
	isLabel := func(l Line) bool {
		return strings.HasSuffix(l.Text, ":") && (isName(l) || !strings.Contains(l.Text, " "))
	}
	for _, kind := range []struct {
		is func(Line) bool
		// anywhere is set if such a line needs no blank line above it.
		anywhere bool
	}{{isCounted, true}, {isLabel, true}, {isName, false}} {
		var names, steps []*Line
		for i := range all {
			switch l := &all[i]; {
			case isBreak(*l):
			case kind.is(*l) && (isAmong(l, heads) || kind.anywhere && !l.marked):
				names = append(names, l)
			default:
				steps = append(steps, l)
			}
		}
		// The first block may be the file's title.
		opened := Most(heads, func(l *Line) bool { return kind.is(*l) }) &&
			(kind.anywhere || !slices.ContainsFunc(heads[1:], func(l *Line) bool { return !kind.is(*l) }))
		if opened && areNames(names, steps, kind.is) {
			markHeadings(all, names)
			return
		}
	}
}

// heads returns the lines at which names would stand: the top level of an
// outline, lines on their own, or else each block's first.
func heads(blocks [][]Line) []*Line {
	var top, lone, firsts []*Line
	first := blocks[0][0]
	for _, block := range blocks {
		if len(block) == 1 && !block[0].marked {
			lone = append(lone, &block[0])
		} else if !block[0].marked {
			firsts = append(firsts, &block[0])
		}
		for i, l := range block {
			if below := lineAt(block, i+1); l.marked && l.level() == first.level() && below.marked && below.level() != l.level() {
				top = append(top, &block[i])
			}
		}
	}
	// A name on its own takes a block, so at most every second block is one, and
	// fewer where a write-up has paragraphs.
	const blocksPerLoneName = 3
	switch {
	case len(top) > 1 && (isName(first) || countedStem(first) != ""):
		return top
	case len(lone) > 1 && blocksPerLoneName*len(lone) >= len(blocks):
		return lone
	case 2*len(firsts) >= len(blocks):
		return firsts
	}
	return []*Line{&blocks[0][0]}
}

func isAmong(l *Line, sorted []*Line) bool {
	_, found := slices.BinarySearchFunc(sorted, l.Number, func(each *Line, number int) int { return each.Number - number })
	return found
}

// areNames is false for lines that repeat, that start as steps do, or whose kind
// is common among the steps.
func areNames(names, steps []*Line, kind func(Line) bool) bool {
	starts, texts, ofKind, stepLike := map[string]bool{}, map[string]bool{}, 0, 0
	for _, l := range steps {
		if starts[firstWord(l.Text)] = true; kind(*l) {
			ofKind++
		}
	}
	for _, l := range names {
		if texts[l.Text] = true; isVerb(firstWord(l.Text)) || starts[firstWord(l.Text)] && countedStem(*l) == "" {
			stepLike++
		}
	}
	// A step may look like a name, and a name like a step, but no more than one in so many.
	const stepsPerNameLike, namesPerStepLike = 3, 2
	return len(names) > 1 && len(texts) == len(names) && len(steps) >= len(names) &&
		stepsPerNameLike*ofKind <= len(steps) && namesPerStepLike*stepLike <= len(names)
}

// isVerb is true for a word that is far more often a verb than a noun.
func isVerb(word string) bool {
	const rare = 5 // Bob and Sue are verbs, but seldom.
	return wordnet.Frequency(word, wordnet.Verb) > max(rare, 3*wordnet.Frequency(word, wordnet.Noun)/2)
}

// formLine matches a field such as "Age: 34".
var formLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL ]+: \S+$`) })

// markHeadings marks the names, the lines of a form below each, and a short title above the first.
func markHeadings(all []Line, names []*Line) {
	const titleLines = 3
	for _, l := range names {
		l.heading = true
	}
	top := slices.IndexFunc(all, func(l Line) bool { return l.Number == names[0].Number })
	isTitle := top <= titleLines && !slices.ContainsFunc(all[:top], isMarked)
	below := false
	for i := range all {
		if l := &all[i]; !l.blank() {
			isForm := below && !l.marked && formLine().MatchString(l.Text)
			l.heading, l.named, below = l.heading || isForm || i < top && isTitle, below, isForm || isAmong(l, names)
		}
	}
}
