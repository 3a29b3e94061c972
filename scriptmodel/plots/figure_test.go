package plots

import (
	"bytes"
	"compress/zlib"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	utf16 "golang.org/x/text/encoding/unicode"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestSaveChoosesTheFormatByName(t *testing.T) {
	dir, f := t.TempDir(), Script(tea())
	for name, start := range map[string]string{"a.svg": "<svg ", "a.PNG": "\x89PNG", "a.pdf": "%PDF-"} {
		path := filepath.Join(dir, name)
		var saved [2][]byte
		for i := range saved {
			if err := f.Save(path); err != nil {
				t.Fatal(err)
			}
			saved[i] = must(os.ReadFile(path))
		}
		if !bytes.HasPrefix(saved[0], []byte(start)) || !bytes.Equal(saved[0], saved[1]) {
			t.Errorf("%s starts with %.8q, or differs when saved again", name, saved[0])
		}
	}
	if err := f.Save(filepath.Join(dir, "a.jpg")); err == nil || !strings.Contains(err.Error(), ".svg, .png or .pdf") {
		t.Errorf("saving a JPEG: %v", err)
	}
	if err := Script(nil).Save(filepath.Join(dir, "b.svg")); err == nil || len(must(os.ReadDir(dir))) != 3 {
		t.Errorf("a failed figure gave error %v, or left a file", err)
	}
}

func TestRestyling(t *testing.T) {
	f := Script(tea())
	f.Title, f.Palette[0], f.Width, f.Height = "Tea time", rgb(0x123456), 5*vg.Inch, 4*vg.Inch
	p := render(t, f)
	p.find("Tea time")
	if len(p.shapes("#123456")) == 0 || len(p.shapes("#0072b2")) > 0 {
		t.Error("the palette was not followed")
	}
	img := must(png.Decode(bytes.NewReader(must(f.PNG()))))
	if size := img.Bounds().Size(); size.X != 5*pngDPI || size.Y != 4*pngDPI {
		t.Errorf("the PNG is %v", size)
	}
	for _, flat := range []color.Color{white, f.Palette[0], f.Palette[1]} {
		if got := toNRGBA(img.ColorModel().Convert(flat)); got != flat {
			t.Errorf("the PNG has %v for %v", got, flat)
		}
	}

	f = Timeline(tea())
	f.Palette, f.Plot.X.Label.Text, f.Plot.X.Label.TextStyle.Font.Variant = nil, "when", "Serif"
	if p := render(t, f); p.find("when").Y < p.find("start").Y || !strings.Contains(p.source, "Times") {
		t.Error("the axis's label is not under it, in its own font")
	}
}

func TestLabelsKeepTheirWidthInAnyFont(t *testing.T) {
	width := func(title string) float64 {
		f := Script(tea())
		f.Title = title
		return render(t, f).find(title).Width
	}
	// In Arial's metrics, a bold m is 889 thousandths of an em and an i is 278.
	if ratio := width("mmmmmmmm") / width("iiiiiiii"); !(ratio > 3.18 && ratio < 3.22) {
		t.Errorf("m is %v times as wide as i, want 3.2", ratio)
	}
	if got := width("tea 泡茶"); got != 0 {
		t.Errorf("characters that the font lacks are forced into %v points", got)
	}
}

func TestImpossibleStylesAreErrors(t *testing.T) {
	for want, spoil := range map[string]func(*Figure){
		"from 1 to 200 inches": func(f *Figure) { f.Width = 8 },
		"no room":              func(f *Figure) { f.Height = vg.Inch },
		"panel":                func(f *Figure) { f.Plot = nil },
		"log scale":            func(f *Figure) { f.Plot.X.Scale = plot.LogScale{} },
	} {
		f := Timeline(tea())
		spoil(f)
		wantError(t, f, want)
	}
	wantError(t, nil, "nil")
}

// pdfText returns the strings that a PDF's pages show, which are in UTF-16.
func pdfText(data []byte) string {
	var text strings.Builder
	for _, stream := range bytes.Split(data, []byte("\nstream\n"))[1:] {
		unzipped, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			continue // not a page
		}
		content := must(io.ReadAll(unzipped))
		for _, piece := range bytes.Split(content, []byte(" Td ("))[1:] {
			shown, _, _ := bytes.Cut(piece, []byte(") Tj"))
			plain := strings.NewReplacer(`\\`, `\`, `\(`, "(", `\)`, ")", `\r`, "\r").Replace(string(shown))
			text.WriteString(must(utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM).NewDecoder().String(plain)) + "\n")
		}
	}
	return text.String()
}

func TestUsersTextStaysText(t *testing.T) {
	typed := []string{"", "<script>x</script>", `"a" & 'b' ]]>`, `$x^$ \) (%d`, "café καφές кофе", "泡茶 😀", "a\x1b[1m\u202eb\tc\uffff"}
	c := labelled(typed, [][]int{{1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}}).Corpus()
	c.Name, c.ESDs[0].ID = `"><a href="x">`, "<i>"
	r := must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}}}))

	tags := regexp.MustCompile(`</?(svg|g|path|text)[ >]`)
	for _, figure := range everyFigure {
		p := render(t, figure.draw(r))
		if strings.Count(p.source, "<") != len(tags.FindAllString(p.source, -1)) {
			t.Errorf("%s has a foreign element", figure.name)
		}
		if strings.ContainsFunc(p.text(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }) {
			t.Errorf("%s has a control character", figure.name)
		}
		if !strings.Contains(p.text(), c.Name) {
			t.Errorf("%s lacks the corpus's name", figure.name)
		}
	}
	for _, f := range []*Figure{Script(r), Aligned(r), Timeline(r)} {
		svg, pdf := render(t, f).text(), pdfText(must(f.pdf()))
		for _, text := range typed[1:6] {
			if !strings.Contains(svg, text) {
				t.Errorf("the SVG of %q lacks %q", f.Title, text)
			}
			if text = strings.Replace(text, "泡茶 😀", "□□ □", 1); !strings.Contains(pdf, text) {
				t.Errorf("the PDF of %q lacks %q", f.Title, text)
			}
		}
	}
}

func TestWrappedTextFitsAndLosesNothingSilently(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.String()).Draw(t, "words"), " ")
		width, most := vg.Length(rapid.IntRange(40, 300).Draw(t, "width")), rapid.IntRange(1, 4).Draw(t, "lines")
		lines := bodyText.wrap(text, width, most)
		if len(lines) > most || bodyText.widest(lines) > width+1 {
			t.Fatalf("%q does not fit", lines)
		}
		got, want := strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(oneLine(text), " ", "")
		if start, cut := strings.CutSuffix(got, "…"); got != want && (!cut || !strings.HasPrefix(want, start)) {
			t.Fatalf("got %q from %q", got, want)
		}
	})
}

// BenchmarkSVG reports each figure's time as a share of a default fit's.
func BenchmarkSVG(b *testing.B) {
	start := time.Now()
	r := must(scriptmodel.Fit(b.Context(), datasets.Coffee, scriptmodel.Default()))
	fit := time.Since(start)
	for _, figure := range everyFigure {
		b.Run(figure.name, func(b *testing.B) {
			var data []byte
			for b.Loop() {
				data = must(figure.draw(r).SVG())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(fit), "fits/op")
			b.ReportMetric(float64(len(data))/1000, "svg-kB")
			b.ReportMetric(float64(len(must(figure.draw(r).PNG())))/1000, "png-kB")
		})
	}
}
