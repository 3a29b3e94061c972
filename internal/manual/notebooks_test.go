package manual

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const maxNotebookBytes = 2_000_000

type cell struct {
	Type           string `json:"cell_type"`
	Source         multiline
	ExecutionCount int `json:"execution_count"`
	Outputs        []output
}

type output struct {
	Type string `json:"output_type"`
	Text multiline
	Data map[string]multiline
}

// A multiline is a string that nbformat may store as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(m))
	}
	*m = multiline(strings.Join(lines, ""))
	return nil
}

func TestNotebooksShowInAFreshClone(t *testing.T) {
	for _, path := range glob(t, "notebooks/*.ipynb") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data := read(t, path)
			if len(data) > maxNotebookBytes {
				t.Errorf("%d bytes, over the limit of %d", len(data), maxNotebookBytes)
			}
			var notebook struct{ Cells []cell }
			if err := json.Unmarshal(data, &notebook); err != nil {
				t.Fatal(err)
			}
			outputs := 0
			for i, c := range notebook.Cells {
				outputs += len(c.Outputs)
				if c.Type == "markdown" {
					checkLinks(t, parsePage(path, []byte(c.Source)))
				}
				if fault := c.fault(); fault != "" {
					t.Errorf("cell %d %s", i+1, fault)
				}
			}
			if outputs == 0 {
				t.Error("no stored outputs: run make notebook-outputs")
			}
		})
	}
}

func TestFaultyOutputsAreFound(t *testing.T) {
	for stored, good := range map[string]bool{
		`{"data": {"image/svg+xml": "<svg/>", "image/png": "iVBO/tmp/"}}`: true,
		`{"data": {"text/html": ["<table>", "</table>"]}}`:                true,
		`{"data": {"image/svg+xml": "<svg/>", "text/plain": "a plot"}}`:   false,
		`{"data": {"text/html": "<div><svg/></div>"}}`:                    false,
		`{"data": {"text/html": "<script>draw()</script>"}}`:              false,
		`{"data": {"application/javascript": "draw()"}}`:                  false,
		`{"output_type": "stream", "text": ["saved in /home/me/x"]}`:      false,
		`{"output_type": "error"}`:                                        false,
	} {
		c := cell{Type: "code", ExecutionCount: 1, Outputs: make([]output, 1)}
		if err := json.Unmarshal([]byte(stored), &c.Outputs[0]); err != nil {
			t.Fatal(err)
		}
		if fault := c.fault(); (fault == "") != good {
			t.Errorf("%s: fault %q", stored, fault)
		}
	}
}

var (
	machinePath = regexp.MustCompile(`(^|[\s"'(>=])/(tmp|work|root|home|Users|var/folders)/\S*|\.\./shared`)
	// JupyterLab removes these from the outputs of a notebook that is not trusted.
	sanitized = regexp.MustCompile(`(?i)<(script|svg|style|iframe)\b`)
)

func (c cell) fault() string {
	if c.Type == "code" && c.ExecutionCount == 0 {
		return "was not executed"
	}
	texts := []multiline{c.Source}
	for _, o := range c.Outputs {
		html := string(o.Data["text/html"])
		switch {
		case o.Type == "error":
			return "failed"
		case o.Data["application/javascript"] != "":
			return "has a script for an output"
		case o.Data["image/svg+xml"] != "" && o.Data["image/png"] == "":
			return "has an SVG with no PNG beside it"
		case sanitized.MatchString(html):
			return fmt.Sprintf("has %q in its HTML, which does not show when untrusted", sanitized.FindString(html))
		}
		texts = append(texts, o.Text, o.Data["text/plain"], o.Data["text/html"], o.Data["text/markdown"])
	}
	for _, text := range texts {
		if path := machinePath.FindString(string(text)); path != "" {
			return fmt.Sprintf("holds the machine's path %q", path)
		}
	}
	return ""
}
