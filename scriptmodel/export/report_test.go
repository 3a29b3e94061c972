package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func readHTML(source string) *html.Node { return must(html.Parse(strings.NewReader(source))) }

func elements(root *html.Node, tag string) []*html.Node {
	var found []*html.Node
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, n)
		}
	}
	return found
}

// texts returns what a reader sees in each element with the tag.
func texts(root *html.Node, tag string) []string {
	var all []string
	for _, element := range elements(root, tag) {
		var text strings.Builder
		for n := range element.Descendants() {
			if n.Type == html.TextNode {
				text.WriteString(n.Data)
			}
		}
		all = append(all, text.String())
	}
	return all
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func TestReportShowsTextAsTypedAndLoadsNothing(t *testing.T) {
	r := hostileFit(t)
	files, _ := exported(t, r)
	page := readHTML(files["report.html"])
	for e, article := range elements(page, "article") {
		if got := texts(article, "bdi"); !slices.Equal(got, []string{hostile[e], hostile[e]}) {
			t.Errorf("event %d shows the name and step %q, want %q", e+1, got, hostile[e])
		}
	}
	if got := texts(page, "h1"); !slices.Equal(got, []string{r.Corpus().Name}) {
		t.Errorf("the heading is %q", got)
	}
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && slices.Contains([]string{"script", "img", "link", "iframe"}, n.Data) {
			t.Errorf("the page has a %s element", n.Data)
		}
		for _, a := range n.Attr {
			leaves := (a.Key == "href" || a.Key == "src") && !strings.HasPrefix(a.Val, "#") && !strings.HasPrefix(a.Val, "data:")
			if leaves || strings.HasPrefix(a.Key, "on") {
				t.Errorf("%s has %s=%q", n.Data, a.Key, a.Val)
			}
		}
	}
}

func TestReportHasEveryPart(t *testing.T) {
	r := fit(t, datasets.Coffee)
	files, _ := exported(t, r)
	page := readHTML(files["report.html"])
	body := texts(page, "body")[0]
	want := slices.Concat([]string{r.Corpus().Origin, r.Verdict(), r.Config().GoString(), "rhat", "precision"},
		r.Assignments().Col("text").Records(), r.ParticipantTypes().Col("heads").Records())
	for _, text := range want {
		if !strings.Contains(body, text) {
			t.Errorf("the report lacks %q", text)
		}
	}
	if got := len(elements(page, "svg")); got != 4 {
		t.Errorf("%d figures, want 4", got)
	}
}

func TestReportCountsTheWordingsThatItLeavesOut(t *testing.T) {
	var esds [][]string
	var events [][]int
	for i := range 350 {
		esds, events = append(esds, []string{fmt.Sprint("wait ", i)}), append(events, []int{1})
	}
	files, _ := exported(t, must(scriptmodel.NewResult(must(corpus.FromSlices(esds)), scriptmodel.Grouping{System: "other", Events: events})))
	page := readHTML(files["report.html"])
	if got := len(elements(elements(page, "article")[0], "li")); got != 300 || !strings.Contains(texts(page, "article")[0], "And 50 ") {
		t.Errorf("%d wordings are listed, in %q", got, texts(page, "p"))
	}
}
