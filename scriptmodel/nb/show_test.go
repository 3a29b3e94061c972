package nb

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"github.com/janpfeifer/gonb/gonbui/protocol"
	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

type stubFigure struct{ err error }

func (f stubFigure) SVG() ([]byte, error) {
	return []byte(`<?xml version="1.0"?><svg width="300pt" height="150pt"></svg>`), f.err
}

func (f stubFigure) PNG() ([]byte, error) { return []byte("pixels"), f.err }

func TestAFigureIsOneBundle(t *testing.T) {
	bundle := Must(render(stubFigure{})).bundle("")
	// Jupyter wants an SVG as text, and a PNG as bytes that JSON turns into base64.
	svg, _ := bundle.Data[protocol.MIMEImageSVG].(string)
	png, _ := bundle.Data[protocol.MIMEImagePNG].([]byte)
	if !strings.Contains(svg, "<svg") || string(png) != "pixels" || bundle.Data[protocol.MIMETextHTML] != nil {
		t.Errorf("the bundle is %v", bundle.Data)
	}
	if width := bundle.Metadata["image/png"].(map[string]int)["width"]; width != 400 {
		t.Errorf("300 points make %d pixels, want 400", width)
	}
}

func TestAWideFigureShrinksToFit(t *testing.T) {
	wide := plots.Trace(Must(scriptmodel.Fit(t.Context(), small(), quick())))
	wide.Width = 12 * vg.Inch
	bundle := Must(render(wide)).bundle("")
	if markup, _ := bundle.Data[protocol.MIMETextHTML].(string); !strings.Contains(markup, "max-width:100%") || bundle.Data[protocol.MIMEImagePNG] == nil {
		t.Errorf("it is shown as %.200s", markup)
	}
}

func TestVerdictsNameFieldsAndOtherTextStaysAsItIs(t *testing.T) {
	cfg := quick()
	cfg.Chains = 1
	fit := Must(scriptmodel.Fit(t.Context(), datasets.Coffee, cfg))
	for _, text := range []string{Must(render(fit)).text, Must(render(fit.Verdict())).text, strings.Join(newPanel(cfg, fit).Remarks, " ")} {
		if !strings.Contains(text, "Set Chains to") {
			t.Errorf("the verdict is shown as %s", text)
		}
	}
	if step := "mow or seed the lawn, and git push --steps"; Must(render(step)).text != step {
		t.Errorf("a step is shown as %s", Must(render(step)).text)
	}
}

func TestTextIsNotMarkup(t *testing.T) {
	for _, o := range []output{Must(render("<b>x</b>")), remark("<b>x</b>")} {
		if !strings.Contains(o.html, "&lt;b&gt;x&lt;/b&gt;") || o.text != "<b>x</b>" {
			t.Errorf("got %+v", o)
		}
	}
}

func TestOnlyTextOfSeveralLinesHasAFixedWidth(t *testing.T) {
	for text, want := range map[string]bool{"A caption.": false, "A caption.\n": false, "a  1\nbb 2": true} {
		if markup := Must(render(text)).html; strings.Contains(markup, "monospace") != want {
			t.Errorf("%q is shown as %s", text, markup)
		}
	}
}

func TestLongTablesAreCutAndSaySo(t *testing.T) {
	numbers := func(n int) dataframe.DataFrame { return dataframe.New(series.New(make([]int, n), series.Int, "n")) }
	for _, test := range []struct {
		value  any
		rows   int
		footer string
	}{
		{numbers(0), 0, "No rows."},
		{numbers(40), 40, ""},
		{numbers(41), 12, "12 of 41 rows"},
		{Rows(numbers(100), 1000), 100, ""},
		{Rows(numbers(5), -1), 0, "0 of 5 rows"},
	} {
		table, footer, _ := strings.Cut(Must(render(test.value)).html, "</table>")
		if rows := strings.Count(table, "<td"); rows != test.rows || !strings.Contains(footer, test.footer) || test.footer == "" && footer != "" {
			t.Errorf("%d rows and %q, want %d and %q", rows, footer, test.rows, test.footer)
		}
	}
}

func TestASourceIsShownAsInspectPrintsItButInGoTerms(t *testing.T) {
	path := filepath.Join(t.TempDir(), "steps.csv")
	Check(os.WriteFile(path, []byte("esd,step text,age\n1,type: --layout wide,20\n1,set seed,20\n2,wait,30\n"), 0o600))
	c := Must(corpus.Files(path).Load())
	c.Notes = []string{"skipped <1> row: see --layout (Input.Layout)"}
	o := Must(render(c))
	for _, want := range []string{`: corpus.Input{Layout: "long", TextColumn: "step text", ESDColumn: "esd"}`, "only Input.Keep writes",
		"type: --layout wide\n", "set seed\n", "\nNote: skipped <1> row: see Input.Layout"} {
		if !strings.Contains(o.text, want) || !strings.Contains(o.html, "&lt;1&gt;") {
			t.Errorf("%q is not in %s", want, o.text)
		}
	}
}
