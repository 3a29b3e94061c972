package wordpiece

import (
	"unicode"
	"unicode/utf8"
)

// isJunk reports whether cleaning drops r.
func isJunk(r rune) bool {
	if r == '\t' || r == '\n' || r == '\r' {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && !isRecent(r)
}

func isAccent(r rune) bool { return unicode.Is(unicode.Mn, r) && !isRecent(r) || r == formerAccent }

// isPunctuation counts ASCII's symbols too, such as $ and +.
func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return unicode.IsPunct(r) && !isRecent(r) || r == formerStop || r == formerSign
}

// isChinese reports whether r is in the blocks of ideographs that BERT knows.
func isChinese(r rune) bool {
	return within(r, [][2]rune{
		{0x3400, 0x4DBF}, {0x4E00, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x2A6DF},
		{0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F},
	})
}

// The tokenizers library sorts runes by an older Unicode than Go's, in which
// these three had another category.
const formerAccent, formerStop, formerSign = 0x1734, 0x166D, 0x111C9

// isRecent reports whether an accent, a punctuation mark or a format character
// is newer than that library's tables, so that it counts as a letter there. The
// ranges come from comparing every rune with version 0.22.
func isRecent(r rune) bool {
	return within(r, [][2]rune{
		{0x061D, 0x061D}, {0x07FD, 0x07FD}, {0x0890, 0x08E2}, {0x09FD, 0x09FE}, {0x0A76, 0x0A76}, {0x0AFA, 0x0AFF},
		{0x0B55, 0x0B55}, {0x0C04, 0x0C3C}, {0x0C77, 0x0C77}, {0x0C84, 0x0C84}, {0x0D00, 0x0D00}, {0x0D3B, 0x0D3C},
		{0x0D81, 0x0D81}, {0x0EBA, 0x0EBA}, {0x0ECE, 0x0ECE}, {0x180F, 0x1886}, {0x1ABF, 0x1ACE}, {0x1B7D, 0x1B7E},
		{0x1DF6, 0x1DFB}, {0x2E43, 0x2E5D}, {0xA82C, 0xA82C}, {0xA8C5, 0xA8C5}, {0xA8FF, 0xA8FF}, {0xA9BD, 0xA9BD},
		{0x10D24, 0x10F89}, {0x11070, 0x11074}, {0x110C2, 0x110CD}, {0x111C9, 0x111C9}, {0x111CF, 0x111CF}, {0x1123E, 0x11241}, {0x1133B, 0x1133B},
		{0x11438, 0x1145E}, {0x11660, 0x1166C}, {0x116B9, 0x116B9}, {0x1182F, 0x11FFF}, {0x12FF1, 0x13455}, {0x16E97, 0x16F4F},
		{0x16FE2, 0x16FE4}, {0x1CF00, 0x1CF46}, {0x1E000, 0x1E4EF}, {0x1E944, 0x1E95F},
	})
}

// within reports whether r is in one of some ascending, inclusive ranges.
func within(r rune, ranges [][2]rune) bool {
	for _, bounds := range ranges {
		if r <= bounds[1] {
			return r >= bounds[0]
		}
	}
	return false
}
