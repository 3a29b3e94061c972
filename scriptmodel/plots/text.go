package plots

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

type textStyle struct {
	size   vg.Length
	color  color.Color
	weight xfont.Weight
	align  text.XAlignment
}

var (
	titleText = textStyle{size: 13, color: ink, weight: xfont.WeightBold}
	bodyText  = textStyle{size: 10, color: ink}
	noteText  = textStyle{size: 9, color: muted}
	smallText = textStyle{size: 9, color: ink}
	tinyText  = textStyle{size: 8, color: muted}
)

func (s textStyle) bold() textStyle            { s.weight = xfont.WeightBold; return s }
func (s textStyle) centred() textStyle         { s.align = text.XCenter; return s }
func (s textStyle) right() textStyle           { s.align = text.XRight; return s }
func (s textStyle) in(c color.Color) textStyle { s.color = c; return s }

func (s textStyle) font() font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Weight: s.weight, Size: s.size}
}

func (s textStyle) face() font.Face { return font.DefaultCache.Lookup(s.font(), s.size) }

func (s textStyle) gonum(vertical text.YAlignment) text.Style {
	return text.Style{Color: s.color, Font: s.font(), XAlign: s.align, YAlign: vertical, Handler: typesetter()}
}

func (s textStyle) width(line string) vg.Length { return measure(s.face(), line) }

func (s textStyle) widest(lines []string) vg.Length {
	var width vg.Length
	for _, line := range lines {
		width = max(width, s.width(line))
	}
	return width
}

// maxRunes is more than any label has room for. It bounds the work on a huge one.
const maxRunes = 600

// clip returns the text on one line, ending in an ellipsis if it is too wide.
func (s textStyle) clip(text string, width vg.Length) string {
	runes := []rune(oneLine(text))
	if len(runes) <= maxRunes && s.width(string(runes)) <= width {
		return string(runes)
	}
	return strings.TrimSpace(string(runes[:s.fitting(runes, width-s.width("…"))])) + "…"
}

// fitting counts the first runes that fit in a width.
func (s textStyle) fitting(runes []rune, width vg.Length) int {
	return sort.Search(min(len(runes), maxRunes), func(n int) bool { return s.width(string(runes[:n+1])) > width })
}

// wrap breaks text into at most so many lines, between words where it can.
func (s textStyle) wrap(text string, width vg.Length, most int) []string {
	var lines []string
	for rest := oneLine(text); rest != ""; {
		if len(lines) == most-1 || len(rest) <= maxRunes && s.width(rest) <= width {
			return append(lines, s.clip(rest, width))
		}
		var line string
		line, rest = s.firstLine(rest, width)
		lines = append(lines, line)
	}
	return lines
}

// firstLine splits off as much of a text as fits in a width, and at least one character.
func (s textStyle) firstLine(text string, width vg.Length) (line, rest string) {
	runes := []rune(text)
	end := len(string(runes[:max(1, s.fitting(runes, width))]))
	if space := strings.LastIndexByte(text[:min(end+1, len(text))], ' '); space > 0 && end < len(text) {
		end = space
	} else if joint := strings.LastIndexAny(text[:end], "_/"); joint > 0 && end < len(text) {
		end = joint + 1
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// oneLine keeps a user's text from breaking a line or reversing its neighbours.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// measure allows an em, the width of CJK, for each character that the font lacks.
func measure(face font.Face, line string) vg.Length {
	return face.Width(replaceMissing(face, line, '—'))
}

// missingBox stands for a character that the font lacks, which would otherwise vanish.
const missingBox = '□'

func replaceMissing(face font.Face, line string, substitute rune) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r <= '~' {
			return r
		}
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return substitute
		}
		return r
	}, line)
}

// plainText is gonum's plain text, with room for characters that the font lacks.
type plainText struct{ text.Plain }

func typesetter() text.Handler { return plainText{text.Plain{Fonts: font.DefaultCache}} }

func (t plainText) Box(line string, f font.Font) (width, height, depth vg.Length) {
	face := t.Fonts.Lookup(f, f.Size)
	extents := face.Extents()
	return measure(face, line), extents.Ascent, extents.Descent
}

func (t plainText) Draw(c vg.Canvas, lines string, style text.Style, at vg.Point) {
	face := t.Fonts.Lookup(style.Font, style.Font.Size)
	extents := face.Extents()
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	c.Rotate(style.Rotation)
	baseline := style.Height(lines)*vg.Length(1+style.YAlign) - extents.Ascent
	for _, line := range t.Lines(lines) {
		if line != "" {
			c.FillString(face, vg.Point{X: vg.Length(style.XAlign) * measure(face, line), Y: baseline}, line)
		}
		baseline -= extents.Height
	}
}
