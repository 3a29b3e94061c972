package export_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

func TestFilesKeepATablesPositions(t *testing.T) {
	dir := t.TempDir()
	input := filepath.Join(dir, "steps.csv")
	// One write-up has an empty cell and a gap, and the other counts from 0 and is shuffled.
	const rows = "esd,position,text\na,1,boil water\na,2,\na,7,drink tea\nb,5,drink tea\nb,0,boil water\n"
	if err := os.WriteFile(input, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := scriptmodel.NewResult(corpus.Files(input), scriptmodel.Grouping{Events: [][]int{{1, 2}, {1, 2}}})
	if err == nil {
		err = export.Dir(r, filepath.Join(dir, "out"))
	}
	if err != nil {
		t.Fatal(err)
	}
	inTable := regexp.MustCompile(`(?m)^[ab],(\d+),`)
	for name, position := range map[string]*regexp.Regexp{
		"assignments.csv": inTable, "participants.csv": inTable, "steps.xes": regexp.MustCompile(`key="position" value="(\d+)"`),
	} {
		data, err := os.ReadFile(filepath.Join(dir, "out", name))
		var got []string
		for _, match := range position.FindAllStringSubmatch(string(data), -1) {
			got = append(got, match[1])
		}
		if err != nil || strings.Join(got, " ") != "1 7 0 5" {
			t.Errorf("%s has the positions %v (%v)", name, got, err)
		}
	}
}
