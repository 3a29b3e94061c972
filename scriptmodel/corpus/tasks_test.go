package corpus_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestEachScenarioOrFileIsATask(t *testing.T) {
	dir := folder(t, "all.csv", "task,esd,text\nTea,1,boil\nBus,1,wait\ntea,1,pour\n", "bath.txt", "fill\nsoak\n\nwash\ndry\n", "broken.json", "[")
	var got []string
	for _, task := range must(corpus.Files(dir).Tasks()) {
		if c, err := task.Load(); err != nil {
			got = append(got, task.Name+" fails")
		} else {
			got = append(got, task.Name+" "+outline(c))
		}
	}
	if want := "bath 1: fill | soak\n2: wash | dry; broken fails; Bus 1: wait; Tea 1: boil | pour"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOtherColumnsAreCarriedAlong(t *testing.T) {
	c := read(t, corpus.Input{}, "a.csv", "esd,text,age,rt\n1,a,old,5\n1,b,old,7\n2,c,young,9\n")
	if got := fmt.Sprint(c.Columns, c.Values(0, 1), must(c.Groups("Age"))); got != "[{age false false} {rt true false}] [old 7] [old young]" {
		t.Errorf("got %s", got)
	}
	_, err := c.Groups("rt")
	checkError(t, err, "varies within a write-up")
}

func TestColumnsReadsAnyTable(t *testing.T) {
	path := filepath.Join(folder(t, "a.csv", "My labels\nWord;Kind\npot;vessel\n"), "a.csv")
	if rows := must(corpus.Files(path).Columns("kind", "word", "note?")); len(rows) != 1 || fmt.Sprint(rows[0].Cells) != "[vessel pot ]" {
		t.Errorf("got %v", rows)
	}
}

func TestRunningTextIsAParagraph(t *testing.T) {
	const story = "I fill the kettle and wait until the water boils. Then I pour it on the tea and drink it."
	wrapped := strings.Replace(strings.Replace(story, "until ", "until\n", 1), "on the ", "on the\n", 1)
	for file, content := range map[string]string{
		"lines.txt":   story + "\n" + story,
		"wrapped.txt": wrapped + "\n\n" + wrapped,
		"a.csv":       "id,story\n1," + story + "\n2," + story + " Done.",
		"a.json":      fmt.Sprintf("[%q, %[1]q]", story),
	} {
		if c := read(t, corpus.Input{}, file, content); len(c.ESDs) != 2 || !c.ESDs[0].Paragraph || c.ESDs[0].Steps[0].Text != story {
			t.Errorf("%s gave %+v", file, c.ESDs)
		}
	}
}

func TestKeptColumnsKeepTheirPurpose(t *testing.T) {
	in := corpus.Input{Keep: []string{"participant", "speaker", "timestamp"}}
	c := read(t, in, "a.csv", "participant,speaker,text,timestamp,mail\nann,x,b,2024-03-02,m\nann,y,a,2024-03-01,m\n")
	checkOutline(t, c, "ann: y/a | x/b")
	if got := fmt.Sprint(c.Columns); got != "[{participant false true} {speaker true true} {timestamp true true} {mail false false}]" {
		t.Errorf("the columns are %s", got)
	}
}
