package lines

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// nextMarker returns the marker after "1.", "Step 1:" or "a)". A bullet is its own.
func nextMarker(marker string) string {
	if digits := strings.TrimFunc(marker, func(r rune) bool { return r < '0' || r > '9' }); digits != "" {
		n, _ := strconv.Atoi(digits)
		return strings.Replace(marker, digits, strconv.Itoa(n+1), 1)
	}
	if i := len(marker) - 2; i >= 0 && strings.Contains(").", marker[i+1:]) && marker[i] < utf8.RuneSelf {
		return marker[:i] + string(rune(marker[i]+1)) + marker[i+1:]
	}
	return marker
}

// splitInlineList splits a line that holds a whole list, "1. boil 2. pour" or
// "• boil • pour", at the markers that go on as its first one began.
func splitInlineList(l Line) []Line {
	if _, count := hanMarker(l.whole); count == 1 && l.marked {
		return splitHanList(l)
	}
	first := l.marker()
	if !l.marked || first == "1" || l.count != 1 && !slices.Contains([]string{"•", "0."}, first) || nextMarker(first) == first && first != "•" {
		return []Line{l}
	}
	var items []Line
	for from, next := 0, nextMarker(first); ; {
		i := strings.Index(l.Text[from:], next)
		if i < 0 {
			return append(items, l)
		}
		before, after := l.Text[:from+i], l.Text[from+i+len(next):]
		last, _ := utf8.DecodeLastRuneInString(before)
		if after == "" || !strings.ContainsRune(" \t,;.，；。", last) && !unicode.In(last, unicode.Han, unicode.Hiragana, unicode.Katakana) || after[0] >= '0' && after[0] <= '9' {
			from += i + len(next)
			continue
		}
		item := l
		item.Text = strings.TrimRight(before, " \t,;，；")
		items = append(items, item)
		if l.Text, from, next = strings.TrimSpace(after), 0, nextMarker(next); l.count > 0 {
			l.count++
		}
	}
}

func splitHanList(l Line) (items []Line) {
	text, start := l.Text, 0
	for _, at := range hanPattern().FindAllStringIndex(text, -1) {
		if _, count := hanMarker(text[at[0]:]); count == l.count+1 && at[0] > start {
			l.Text = strings.TrimRight(text[start:at[0]], " ，；,;")
			items, start, l.count = append(items, l), at[1], count
		}
	}
	l.Text = strings.TrimSpace(text[start:])
	return append(items, l)
}
