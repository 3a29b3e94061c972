package export_test

import (
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A graph holds the first line of each label, and arrows such as "e1->e2".
type graph struct{ labels, arrows []string }

// drawDOT returns what Graphviz draws.
func drawDOT(t *testing.T, source string) graph {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	var stderr strings.Builder
	cmd := exec.Command("dot", "-Tsvg")
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), &stderr
	svg, err := cmd.Output()
	if err != nil {
		t.Fatalf("dot: %v: %s", err, &stderr)
	}
	var g graph
	for _, group := range elements(readHTML(string(svg)), "g") {
		switch attribute(group, "class") {
		case "node":
			if strings.HasPrefix(texts(group, "title")[0], "e") {
				g.labels = append(g.labels, texts(group, "text")[0])
			}
		case "edge":
			g.arrows = append(g.arrows, texts(group, "title")[0])
		}
	}
	return g
}

var (
	mermaidNode  = regexp.MustCompile(`^e\d+\("((?:[\pL\pN ,'-]|#\d+;)+)<br>[\w ,#;]+"\)$`)
	mermaidArrow = regexp.MustCompile(`^(e\d+|first) -\.?->\|"[\w %,]+"\| (e\d+|last)$`)
	mermaidSigns = regexp.MustCompile(`\$\$|:fa-|(?i)\\n`)
	mermaidStyle = regexp.MustCompile(`^style e\d+ [\w :#,-]+$`)
)

// readMermaid accepts only a small part of the language, in which a label can hold no markup.
func readMermaid(t *testing.T, source string) graph {
	t.Helper()
	var g graph
	for line := range strings.Lines(strings.TrimPrefix(source, "flowchart TD\n    first([\"start\"])\n    last([\"end\"])\n")) {
		line = strings.TrimSpace(line)
		switch node := mermaidNode.FindStringSubmatch(line); {
		case node != nil && !strings.Contains(line, "direction "):
			label := html.UnescapeString(strings.ReplaceAll(node[1], "#", "&#"))
			if mermaidSigns.MatchString(label) {
				t.Errorf("Mermaid would act on %q", label)
			}
			g.labels = append(g.labels, strings.ReplaceAll(label, "\u2060", ""))
		case mermaidArrow.MatchString(line):
			g.arrows = append(g.arrows, mermaidArrow.ReplaceAllString(line, "$1->$2"))
		case !mermaidStyle.MatchString(line):
			t.Errorf("unexpected line %q", line)
		}
	}
	return g
}

func TestGraphsShowTextAsTyped(t *testing.T) {
	files, _ := exported(t, hostileFit(t))
	want := graph{arrows: []string{"first->e1", fmt.Sprintf("e%d->last", len(hostile))}}
	for e, name := range hostile {
		want.labels = append(want.labels, fmt.Sprintf("%d. %s", e+1, name))
		if e > 0 {
			want.arrows = append(want.arrows, fmt.Sprintf("e%d->e%d", e, e+1))
		}
	}
	compareGraphs(t, "Mermaid", readMermaid(t, files["script.mmd"]), want)
	compareGraphs(t, "DOT", drawDOT(t, files["script.dot"]), want)
}

func TestGraphsAgree(t *testing.T) {
	files, _ := exported(t, walks(40, 6, "stage "))
	var want graph
	script := readJSON(files["script.json"])
	for _, e := range script.Events {
		if !e.Rare {
			want.labels = append(want.labels, fmt.Sprintf("%d. %s", e.Event, e.Name))
		}
		if e.Starts >= 0.2 {
			want.arrows = append(want.arrows, fmt.Sprintf("first->e%d", e.Event))
		}
		if e.Ends >= 0.2*e.Share && !e.Rare {
			want.arrows = append(want.arrows, fmt.Sprintf("e%d->last", e.Event))
		}
	}
	for _, a := range script.Arrows {
		want.arrows = append(want.arrows, fmt.Sprintf("e%d->e%d", a.From, a.To))
	}
	if len(want.arrows) == 0 {
		t.Fatal("the script has no arrows")
	}
	// A picture adds arrows that connect its events.
	drawn := readMermaid(t, files["script.mmd"])
	want.arrows = slices.Compact(slices.Sorted(slices.Values(slices.Concat(want.arrows, drawn.arrows))))
	compareGraphs(t, "Mermaid", drawn, want)
	compareGraphs(t, "DOT", drawDOT(t, files["script.dot"]), want)
}

func compareGraphs(t *testing.T, format string, got, want graph) {
	t.Helper()
	slices.Sort(got.labels)
	slices.Sort(want.labels)
	slices.Sort(got.arrows)
	slices.Sort(want.arrows)
	if !slices.Equal(got.labels, want.labels) || !slices.Equal(got.arrows, want.arrows) {
		t.Errorf("%s shows\n%q, want\n%q", format, got, want)
	}
}
