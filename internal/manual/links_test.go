package manual

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, p := range manualPages(t) {
		checkLinks(t, p)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	from := filepath.Join(root, "docs", "install.md")
	for link, good := range map[string]bool{
		"../LICENSE": true, "#docker": true, "install.md#docker": true, "https://go.dev": true,
		"missing.md": false, "#missing": false, "install.md#missing": false,
	} {
		if err := follow(from, link); (err == nil) != good {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func checkLinks(t *testing.T, p page) {
	t.Helper()
	for _, link := range p.links {
		if err := follow(p.path, link); err != nil {
			t.Errorf("%s links to %s: %v", p.path, link, err)
		}
	}
}

func follow(from, link string) error {
	address, err := url.Parse(link)
	if err != nil || address.IsAbs() {
		return err
	}
	target := from
	if address.Path != "" {
		target = filepath.Join(filepath.Dir(from), address.Path)
	}
	if address.Fragment == "" || filepath.Ext(target) != ".md" {
		_, err := os.Stat(target)
		return err
	}
	source, err := os.ReadFile(target)
	if err == nil && !slices.Contains(parsePage(target, source).anchors, address.Fragment) {
		return fmt.Errorf("%s has no such heading", target)
	}
	return err
}
