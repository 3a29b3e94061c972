package export_test

import (
	"fmt"
	"os"
	"path/filepath"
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
	if got := texts(page, "script"); len(got) != 1 || got[0] != string(must(os.ReadFile("report.js"))) {
		t.Errorf("the page's scripts are %.80q", got)
	}
	if got := texts(elements(page, "ol")[0], "bdi"); !slices.Equal(got, hostile) {
		t.Errorf("the first write-up reads %q", got)
	}
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && slices.Contains([]string{"img", "link", "iframe"}, n.Data) {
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
	if got := len(elements(page, "svg")); got < 6 {
		t.Errorf("%d figures, want the graph at several levels and four others", got)
	}
}

func wantLinksToLead(t *testing.T, page *html.Node) {
	t.Helper()
	ids := map[string]bool{}
	for n := range page.Descendants() {
		ids["#"+attribute(n, "id")] = true
	}
	for _, link := range elements(page, "a") {
		if !ids[attribute(link, "href")] {
			t.Errorf("nothing is at %s", attribute(link, "href"))
		}
	}
}

func TestEveryLinkOfTheReportLeadsSomewhere(t *testing.T) {
	r := fit(t, datasets.Coffee)
	files, _ := exported(t, r)
	page := readHTML(files["report.html"])
	wantLinksToLead(t, page)
	if links := elements(elements(page, "svg")[0], "a"); len(links) < 8 {
		t.Errorf("the graph has %d links", len(links))
	}
}

func TestReportCountsCaseVariantsTogether(t *testing.T) {
	c := must(corpus.FromSlices([][]string{{"Boil water."}, {"boil  water"}, {"boil  water"}, {"heat it"}, {"BOIL WATER"}}))
	files, _ := exported(t, must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: slices.Repeat([][]int{{1}}, 5)})))
	got := texts(elements(readHTML(files["report.html"]), "article")[0], "li")
	if len(got) != 2 || !strings.HasSuffix(got[0], "water ×4") || got[1] != "heat it" {
		t.Errorf("the wordings are %q", got)
	}
}

func TestReportMarksEventsInProseAndNotAsides(t *testing.T) {
	steps := []corpus.Step{{Text: "It was <sunny>.", Sentence: 1}, {Text: "I boiled <b>", Sentence: 2}, {Text: "and drank.", Sentence: 2}}
	c := &corpus.Corpus{ESDs: []corpus.ESD{{ID: "story", Steps: steps}}}
	files, _ := exported(t, must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: [][]int{{0, 1, 2}}, NoEvent: []int{0}})))
	page := readHTML(files["report.html"])
	marks := []string{"1\u00a0I boiled <b>", "2\u00a0and drank."}
	if got := texts(page, "mark"); !slices.Equal(got, marks) || !slices.Contains(texts(page, "p"), "It was <sunny>. "+strings.Join(marks, " ")+" ") {
		t.Errorf("the marks are %q, in %q", got, texts(page, "p"))
	}
}

// wantPrivate checks that a report lacks what the test's ids, files and columns hold.
func wantPrivate(t *testing.T, r *scriptmodel.Result) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(r.Notes()), "example.org") {
		t.Fatalf("the notes %q have nothing to leave out", r.Notes())
	}
	files, _ := exported(t, r)
	for _, secret := range []string{"example.org", "/secret-study", "payroll", "Springfield"} {
		if at := strings.Index(files["report.html"], secret); at >= 0 {
			t.Errorf("the report holds %s", files["report.html"][at-60:at+60])
		}
	}
	page := readHTML(files["report.html"])
	if !strings.Contains(texts(page, "header")[0], "holds the full text") || len(elements(page, "ol")) != len(r.Corpus().ESDs) {
		t.Errorf("the report has %d write-ups under %q", len(elements(page, "ol")), texts(page, "header"))
	}
}

func TestReportHoldsNoIDPathOrOtherColumn(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "secret-study")
	must(0, os.Mkdir(dir, 0o777))
	for name, content := range map[string]string{
		"ann@example.org.txt": "boil water\n???\ndrink tea\n",
		"bob@example.org.txt": "boil water\nn/a\ndrink tea\n",
		"more.csv":            "esd,text,town\ncy@example.org,boil water,Springfield\ncy@example.org,,Springfield\ncy@example.org,drink tea,Springfield\n",
		"payroll.jpeg":        "",
	} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	wantPrivate(t, fit(t, corpus.Files(dir)))
}

// The first release fitted the model on such files, each given by its path.
func TestReportOfAnOldModelHoldsNoIDOrPath(t *testing.T) {
	wantPrivate(t, must(scriptmodel.Load("testdata/private-v1.scriptmodel")))
}

func TestReportNamesNoCustomer(t *testing.T) {
	c := &corpus.Corpus{Steps: corpus.StepsText}
	for d := range 20 {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d), Steps: []corpus.Step{
			{Speaker: fmt.Sprint("Zoe", d), Text: "is the lamp in stock?"}, {Speaker: "Shop", Text: "yes, we have it"},
		}})
	}
	files, _ := exported(t, fit(t, c))
	page := files["report.html"]
	if strings.Contains(page, "Zoe") || !strings.Contains(page, "<b>others:</b>") || !strings.Contains(page, "<b>Shop:</b>") {
		t.Error("the report names a customer, or lacks a role")
	}
}
