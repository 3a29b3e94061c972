package table

import "strings"

// Guard puts an apostrophe wherever a spreadsheet could see a formula begin: at
// the text's start, and after a semicolon, a tab or a line end, where one that
// does not split at commas would start a cell. Text that looks guarded already
// gets another, so Unguard is exact.
func Guard(text string) string {
	return atFormulas(text, func(piece string) string { return "'" + piece })
}

// Unguard undoes Guard.
func Unguard(text string) string {
	return atFormulas(text, func(piece string) string { return strings.TrimPrefix(piece, "'") })
}

// atFormulas changes each piece of text that would be a formula as a cell.
func atFormulas(text string, change func(piece string) string) string {
	const signs, blanks, separators = "=+-@", "\t\r\n", ";\t\r\n"
	if !strings.ContainsAny(text, signs+blanks) {
		return text
	}
	var out strings.Builder
	for starts := signs + blanks; text != ""; starts = signs {
		piece := text
		if end := strings.IndexAny(text, separators); end >= 0 {
			piece = text[:end+1]
		}
		text = text[len(piece):]
		if bare := strings.TrimLeft(piece, `'" `); bare != "" && strings.IndexByte(starts, bare[0]) >= 0 {
			piece = change(piece)
		}
		out.WriteString(piece)
	}
	return out.String()
}
