package script

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// What stands in a name in place of a value.
const (
	maskNumber  = "[number]"
	maskCode    = "[code]"
	maskAddress = "[address]"
	maskDate    = "[date]"
	maskName    = "[name]"
)

// A token is a word as typed, with the spaces and punctuation before it. Text is
// the word in lower case, or its mask.
type token struct{ gap, typed, text string }

func (t token) masked() bool { return strings.HasPrefix(t.text, "[") }

// opens reports whether the token begins a sentence or a line, if it is not the first.
func (t token) opens() bool { return strings.ContainsAny(t.gap, ".!?:\n•。！？؟") }

// maxTokens is as much of a step as is read for a name.
const maxTokens = 200

// tokenize keeps the marks inside a word, so that an address is one token. The last token has only a gap.
func tokenize(typed string) []token {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }
	unspaced := func(r rune) bool {
		return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	var tokens []token
	for len(tokens) < maxTokens {
		start := strings.IndexFunc(typed, isWord)
		if start < 0 {
			return append(tokens, token{gap: typed})
		}
		word := typed[start:]
		first, _ := utf8.DecodeRuneInString(word)
		if end := strings.IndexFunc(word, func(r rune) bool {
			return r <= ' ' || unspaced(r) != unspaced(first) || r >= utf8.RuneSelf && r != '’' && !isWord(r)
		}); end > 0 {
			word = word[:end]
		}
		word = strings.TrimRightFunc(word, func(r rune) bool { return !isWord(r) })
		tokens, typed = append(tokens, token{typed[:start], word, strings.ToLower(word)}), typed[start+len(word):]
	}
	return append(tokens, token{gap: "…"})
}

// A masker knows how a corpus writes its words, which tells a name from a common word.
type masker struct {
	// lower and capital count a word's uses inside sentences, and introduced tells that it has followed "my name is" or the like.
	lower, capital  map[string]int
	words, capitals int
	introduced      map[string]bool
	common          map[string]bool
}

func newMasker() *masker {
	return &masker{lower: map[string]int{}, capital: map[string]int{}, introduced: map[string]bool{}, common: map[string]bool{}}
}

func isCapitalized(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && strings.ContainsFunc(word[size:], unicode.IsLower)
}

// bare is a word without its "'s" or "'ll".
func bare(word string) string {
	if i := strings.IndexAny(word, "'’"); i > 0 {
		return word[:i]
	}
	return word
}

func (m *masker) learn(tokens []token) {
	for i, t := range tokens {
		word := bare(t.text)
		if i > 0 && m.isIntroduced(tokens[:i], t) {
			m.introduced[word] = true
		}
		if t.typed == t.text {
			m.lower[word]++
		} else if i > 0 && !t.opens() && isCapitalized(t.typed) && !isHeading(tokens) {
			m.capital[word]++
			m.capitals++
		}
		m.words++
	}
}

// isHeading reports whether several words all have capitals, as in "Send Invoice".
func isHeading(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool {
		return t.typed == t.text && strings.ContainsFunc(t.text, unicode.IsLower) && !english.IsFunctionWord(t.text)
	}) && !slices.ContainsFunc(tokens, func(t token) bool { return strings.Contains(t.gap, ",") || bare(t.text) == "i" })
}

// isIntroduced reports whether the words before a token say that it is a person's name.
func (m *masker) isIntroduced(before []token, t token) bool {
	word, last := bare(t.text), before[len(before)-1].text
	if word == "" || english.IsFunctionWord(word) {
		return false
	}
	named := isCapitalized(t.typed) && !t.opens() || !m.isCommon(word) && isCapitalized(t.typed)
	switch strings.ReplaceAll(last, "’", "'") {
	case "mr", "mrs", "ms", "dr", "prof":
		return isCapitalized(t.typed) || !m.isCommon(word)
	case "is", "am":
		subject := before[max(len(before)-2, 0)].text
		return subject == "name" && !strings.HasSuffix(word, "ed") || named && (subject == "this" || subject == "i")
	case "i'm", "name's", "hi", "hello", "hey", "dear", "thanks":
		return named
	}
	return false
}

func (m *masker) isCommon(word string) bool {
	common, known := m.common[word]
	if !known {
		common = !slices.ContainsFunc(strings.FieldsFunc(word, unicode.IsPunct), func(part string) bool { return !english.IsCommonWord(part) })
		m.common[word] = common
	}
	return common
}

const (
	// Where more of the words have capitals, as German's nouns do, those mark no names.
	// Where hardly any have, as in a transcript, a word outside the dictionary is taken for
	// one if under rareName of its event's steps have it.
	manyCapitals, fewCapitals, rareName = 0.15, 0.002, 0.25
	// A short number, as in "dial 911", or a proper name, as in "open Excel", is no
	// value if this share of an event's steps have it, and the event is in fixedESDs ESDs.
	fixedNumber, fixedName, fixedESDs = 0.9, 0.7, 5
	longestFixedNumber                = 3
)

// mask replaces the values of a step. The shares are those of its event.
func (m *masker) mask(tokens []token, plain bool, shares wordShares) []token {
	var out []token
	for i, t := range tokens {
		if mask := m.maskOf(tokens, i, plain, shares.of(t.text)); mask != "" {
			t.text = mask
		}
		// Values in a row are one: "May 3rd", "0 1 double 4", "Ann Lee".
		if n := len(out) - 1; n >= 0 && t.masked() && out[n].masked() && !strings.ContainsAny(t.gap, ".!?\n") {
			if t.text == maskDate {
				out[n].text = maskDate
			}
			continue
		}
		out = append(out, t)
	}
	return out
}

// quantity matches the likes of "3.5", "10:30am", "250ml", "9x13" and "5th-7th".
var quantity = regexp.MustCompile(`^(\pN+\pL{0,4}([^\pL\pN_]+|x|$))+$`)

func (m *masker) maskOf(tokens []token, i int, plain bool, share float64) string {
	t, word := tokens[i], bare(tokens[i].text)
	isNumber := func(i int) bool {
		return i >= 0 && i < len(tokens) && tokens[i].text != "" && (english.IsNumeral(tokens[i].text) || unicode.IsDigit([]rune(tokens[i].text)[0]))
	}
	switch digits := strings.ContainsFunc(word, unicode.IsDigit); {
	case word == "":
		return ""
	case strings.Contains(word, "@"), strings.HasSuffix(t.gap, "@"), strings.Contains(word, "://"), strings.HasPrefix(word, "www."), inStreetAddress(tokens, i):
		return maskAddress
	case digits && len(word) <= longestFixedNumber && share >= fixedNumber:
		return ""
	case digits && !quantity.MatchString(word):
		return maskCode
	case digits, (isNumber(i) || word == "double") && (isNumber(i-1) || isNumber(i+1)):
		return maskNumber
	case (isNumber(i+1) || isNumber(i-1)) && isCapitalized(t.typed) && english.IsDayOrMonth(word):
		return maskDate
	case english.IsFunctionWord(word), english.IsFiller(word):
		return ""
	case m.introduced[word] && (i > 0 && m.isIntroduced(tokens[:i], t) || m.lower[word] <= m.capital[word] || !m.isCommon(word) || len(tokens) == 2):
		return maskName
	case share >= fixedName, plain && float64(m.capitals) > manyCapitals*float64(m.words):
		return ""
	case !plain && (strings.Contains(word, "_") || len(word) > 4 && t.typed == strings.ToUpper(t.typed) && m.lower[word] == 0 && !m.isCommon(word)):
		return maskCode
	case m.isProper(t), isCapitalized(t.typed) && !t.opens() && i > 0 && (m.isProper(tokens[i-1]) || m.isProper(tokens[i+1])):
		return maskOfName(word)
	case !plain && m.lower[word] == 0 && isCapitalized(t.typed) && !m.isCommon(word):
		return maskOfName(word)
	case !plain && share > 0 && share < rareName && float64(m.capitals) < fewCapitals*float64(m.words) && len(word) > 3 && !m.isCommon(word):
		return maskName
	}
	return ""
}

// isProper reports whether the corpus mostly gives a word a capital. That is not
// enough for a common word in lower case, which may only be a heading elsewhere.
func (m *masker) isProper(t token) bool {
	word := bare(t.text)
	return m.capital[word] > m.lower[word] && (t.typed != t.text || m.lower[word] == 0 || !m.isCommon(word))
}

func maskOfName(word string) string {
	if english.IsDayOrMonth(word) {
		return maskDate
	}
	return maskName
}

// inStreetAddress reports whether a token is part of the likes of "12 baker street".
func inStreetAddress(tokens []token, i int) bool {
	const longest = 4
	for start := max(0, i-longest+1); start <= i; start++ {
		if first := tokens[start].text; first == "" || first[0] < '0' || first[0] > '9' {
			continue
		}
		for end := start + 1; end < min(start+longest, len(tokens)) && !english.IsFunctionWord(tokens[end].text); end++ {
			if end >= max(i, start+2) && slices.Contains([]string{"street", "st", "road", "rd", "avenue", "ave", "lane", "drive", "boulevard"}, tokens[end].text) {
				return true
			}
		}
	}
	return false
}
