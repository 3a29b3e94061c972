package lines

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// afterName matches what may follow a name: "'s list", " – age 34".
var afterName = grid.Pattern(`['’]s \pL+$|(?:,| [-–(]).*\d.*`)

// isName is true for "Ann", "Ann Lee (34)", "P7" and "4 Mill Road, York": a few words, none in lower case.
func isName(l Line) bool {
	words := strings.Fields(afterName().ReplaceAllString(l.Text, ""))
	const mostWords = 5 // a street address
	return len(words) <= mostWords && startsUpper(strings.TrimLeft(l.Text, "*_[(0123456789 ")) && !slices.ContainsFunc(words, StartsLower)
}

// isHandle is true for one word that is seldom English, such as "maria", "li_wu" or a link.
func isHandle(l Line) bool {
	word := strings.ToLower(l.Text)
	return !l.marked && len(word) > 2 && !strings.Contains(word, " ") && wordnet.Frequency(word, wordnet.Verb)+wordnet.Frequency(word, wordnet.Noun) <= rare
}

var (
	// idWord matches an e-mail address, a handle, an IP address, a phone number, and
	// a long word of digits and letters such as a hash or a crowd worker's id.
	idWord = grid.Pattern(`[\w.+-]*@\w[\w.-]*|\b\d{1,3}(?:\.\d{1,3}){3}\b|\+\d[\d ()-]{7,}|` +
		`\b(?:0x)?[[:xdigit:]][[:xdigit:]-]{5,}\b|\b(?:R_\w{10,}|[A-Z\d]{10,})\b`)
	fieldName = grid.Pattern(`^[\pL _-]{1,20}[:=]\s*`)
)

// isID is true for such a word, alone, beside a name or after a label: "ID: 5f3a9c01".
func isID(l Line) bool {
	const longest = 120
	if l.marked || len(l.Text) > longest || !strings.ContainsAny(l.Text, "@0123456789") {
		return false
	}
	text := fieldName().ReplaceAllString(l.Text, "")
	rest := idWord().ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word, "@0123456789") {
			return ""
		}
		return word // "decade" is no hexadecimal number.
	})
	name := strings.Trim(rest, " <>()[],:;#-–")
	return rest != text && (name == "" || isName(Line{Text: name}) && !isVerb(firstWord(name)) && !grid.Among(firstWord(name), "email mail dial"))
}

// numberedLabel matches "Participant 12", "respondent #3:" and "Person 2 (Ann)".
var numberedLabel = grid.Pattern(`^\W*(\pL[\pL.-]*(?: \pL+\.?)?)[ _#-]*\d+(?:\W*|\s*[(:,–-].*)$`)

// numberedLabelStem returns the words before the number of such a line, or "".
func numberedLabelStem(l Line) string {
	const longest = 80
	if len(l.Text) <= longest && strings.ContainsAny(l.Text, "0123456789") {
		if groups := numberedLabel().FindStringSubmatch(l.Text); groups != nil {
			return strings.ToLower(groups[1])
		}
	}
	return ""
}

// markNames marks the lines that name write-ups. One line cannot show that it
// is a name, but a file can: lines of one kind open its write-ups, and few other
// lines are of that kind. An id is skipped even above a single write-up.
func markNames(all []Line) {
	blocks := split(all, isBreak)
	if len(blocks) == 0 {
		return
	}
	heads := nameCandidates(blocks)
	stem := numberedLabelStem(*heads[len(heads)-1])
	isNumbered := func(l Line) bool { return stem != "" && numberedLabelStem(l) == stem }
	isLabel := func(l Line) bool {
		return strings.HasSuffix(l.Text, ":") && (isName(l) || !strings.Contains(l.Text, " ")) || grid.Among(firstWord(l.Text), "scenario: title: recipe: name: address:")
	}
	isWriter := func(l Line) bool { return isName(l) || isID(l) || isNumbered(l) || isLabel(l) }
	for _, kind := range []struct {
		is func(Line) bool
		// anywhere is set if such a line needs no blank line above it, and varied if
		// lines that mostly read the same are more likely a step.
		anywhere, varied bool
	}{{isNumbered, true, true}, {isLabel, true, true}, {isName, false, false}, {isWriter, false, false},
		{func(l Line) bool { return isWriter(l) || isHandle(l) }, false, true}} {
		// The first block may be the file's title, and one writer in so many may give no name.
		const writersPerUnnamed = 5
		unnamed := grid.Count(heads[1:], func(l *Line) bool { return !kind.is(*l) })
		if !grid.Most(heads, func(l *Line) bool { return kind.is(*l) }) || !kind.anywhere && writersPerUnnamed*unnamed > len(heads) {
			continue
		}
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
		if areNames(names, steps, kind.is, kind.varied) {
			markHeadings(all, names)
			break
		}
	}
	// In a log whose activities are codes, they fill the other lines too.
	if ids := grid.Count(all, isID); ids > 0 && 2*ids <= len(all)-grid.Count(all, Line.blank) {
		for i, l := range all {
			opens := i == 0 || isBreak(all[i-1])
			all[i].heading = l.heading || isID(l) && (opens || strings.Contains(l.Text, "@") && !strings.Contains(l.Text, " "))
		}
	}
}

// nameCandidates returns the lines at which names would stand: the top level of an
// outline, lines on their own, or else each block's first.
func nameCandidates(blocks [][]Line) []*Line {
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
	case len(top) > 1 && (isName(first) || numberedLabelStem(first) != ""):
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

// areNames is false for lines that start as steps do, or whose kind is common among
// the steps. If varied is set, most must also differ.
func areNames(names, steps []*Line, kind func(Line) bool, varied bool) bool {
	starts, texts := map[string]bool{}, map[string]bool{}
	for _, l := range steps {
		starts[firstWord(l.Text)] = true
	}
	for _, l := range names {
		texts[l.Text] = true
	}
	ofKind := grid.Count(steps, func(l *Line) bool { return kind(*l) })
	stepLike := grid.Count(names, func(l *Line) bool {
		return isVerb(firstWord(l.Text)) || starts[firstWord(l.Text)] && numberedLabelStem(*l) == ""
	})
	// A step may look like a name, and a name like a step, but no more than one in so many.
	const stepsPerNameLike, namesPerStepLike = 3, 2
	return len(names) > 1 && (!varied || 2*len(texts) > len(names)) && len(steps) >= len(names) &&
		stepsPerNameLike*ofKind <= len(steps) && namesPerStepLike*stepLike <= len(names)
}

// rare is the most uses in WordNet's counts that a name may have: Bob and Sue are verbs, but seldom.
const rare = 5

// isVerb is true for a word that is far more often a verb than a noun.
func isVerb(word string) bool {
	return wordnet.Frequency(word, wordnet.Verb) > max(rare, 3*wordnet.Frequency(word, wordnet.Noun)/2)
}

// formLine matches a field such as "Age: 34".
var formLine = grid.Pattern(`^[\pL ]+: \S+$`)

// markHeadings marks the names, a short title above the first, and below each the
// lines of a form and a question that all were questions.
func markHeadings(all []Line, names []*Line) {
	const titleLines = 3
	for _, l := range names {
		l.heading = true
	}
	top := slices.IndexFunc(all, func(l Line) bool { return l.Number == names[0].Number })
	isTitle := top <= titleLines && !slices.ContainsFunc(all[:top], isMarked)
	questions := map[string]int{}
	for _, l := range all {
		if !l.marked && strings.TrimRight(l.Text, "?？:") != l.Text {
			questions[l.Text]++
		}
	}
	below := false
	for i := range all {
		if l := &all[i]; !l.blank() {
			isForm := below && !l.marked && (formLine().MatchString(l.Text) || isID(*l) || 2*questions[l.Text] > len(names))
			l.heading, l.named, below = l.heading || isForm || i < top && isTitle, below, isForm || isAmong(l, names)
		}
	}
}
