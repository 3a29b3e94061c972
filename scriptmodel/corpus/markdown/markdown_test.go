package markdown_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/markdown"
)

func Example() {
	const report = "# Crash\n## Steps to reproduce\n1. Open **Settings**\n1. Press `Save`\n## Expected result\nIt is saved.\n"
	c, err := corpus.Input{}.Read("report.md", strings.NewReader(report))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", c.Table().Col("text").Records())
	// Output: ["Open Settings" "Press Save"]
}

var documents = map[string]string{
	"# Tea\n## Ingredients\n\nx\n\n## My way\n\n1. a\n1. b\n": "[[a b]]",
	"## Step 1\n\na\n\nx\n## Step 2\nb\n":                     "[[a b]]",
	"a\nb\n\nc\nd\n":                                          "[[a b] [c d]]",
	"- a\n- b\n\n---\n\n- c\n- d\n":                           "[[a b] [c d]]",
	"- a\n- b\n\n- c\n- d\n":                                  "[[a b] [c d]]",
	"- a\n\n- b\n\n- c\n":                                     "[[a b c]]",
	"1. a\n2. b\n\n1. c\n2. d\n":                              "[[a b] [c d]]",
	"1. a\n2. b\n1. c\n2. d\n":                                "[[a b] [c d]]",
	"## Ann\n- a\n- b\n## Bob\n* c\n":                         "[[a b] [c]]",
	"**Ann**\n1. a\n\n**Bob**\n1. c\n":                        "[[a] [c]]",
	"---\ntitle: x\n---\n- [x] a [b](http://example.org) ![x](y.png)\n  c\n  - d &amp; \\*e\n":                               "[[a b c d & *e]]",
	"1. a\n\n   ```\n   1. x\n   ```\n2. b\n\n```\nx\n```\n\n3. c\n":                                                         "[[a b c]]",
	"<!-- x -->\n**Describe the bug**\nx\n\n**To Reproduce**\nSteps to reproduce the behavior:\n1. a\n2. b\n\n**Logs**\nx\n": "[[a b]]",
	"# Tea\n## Ingredients\n- x\n## Directions\n### Brew\n1. a\n2. b\n### Serve\n1. c\n## Story\nx\n":                        "[[a b c]]",
	"# Tea\n## Step 1: a\nx\n## Step 2: b\nx\n":                                                                              "[[a b]]",
	"# One\n| Step | Action | Expected |\n|-|-|-|\n| 1 | a | x |\n| 2 | *b* | x |\n":                                         "[[a b]]",
	"**A:** hi\n\n**B:** yes?\n\n**A:** tea\n":                                                                               "[[hi yes? tea]]",
}

func TestDocuments(t *testing.T) {
	for document, want := range documents {
		c, err := corpus.Input{}.Read("a.md", strings.NewReader(document))
		if err != nil {
			t.Errorf("%q: %v", document, err)
			continue
		}
		got := make([][]string, len(c.ESDs))
		for i, esd := range c.ESDs {
			for _, step := range esd.Steps {
				got[i] = append(got[i], step.Text)
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q gave %q, want %s", document, got, want)
		}
	}
}

func FuzzMarkdown(f *testing.F) {
	for document := range documents {
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		// The reader reports a panic as damage, which no text has.
		if _, err := (corpus.Input{}).Read("a.md", strings.NewReader(document)); err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Error(err)
		}
	})
}
