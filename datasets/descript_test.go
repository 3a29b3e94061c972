package datasets_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestDeScriptHasItsPublishedSize(t *testing.T) {
	release := datasets.DeScript{Dir: testkit.DataDir(t)}
	esds, steps := 0, 0
	for _, name := range release.Scenarios() {
		c, err := release.Scenario(name).Load()
		if err != nil {
			t.Fatal(err)
		}
		esds += len(c.ESDs)
		steps += c.NumSteps()
	}
	if n := len(release.Scenarios()); n != 40 || esds != 3936 || steps != 32870 {
		t.Errorf("%d scenarios, %d ESDs, %d steps; want 40, 3936, 32870", n, esds, steps)
	}
}

func TestDeScriptLabelsFiftyESDsOfAScenario(t *testing.T) {
	release := datasets.DeScript{Dir: testkit.DataDir(t)}
	labelled, err := release.Labelled()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range published.DeScriptDevelopment() {
		c, err := release.Scenario(name).Load()
		if err != nil {
			t.Fatal(err)
		}
		esds := 0
		for _, esd := range c.ESDs {
			if slices.ContainsFunc(esd.Steps, func(step corpus.Step) bool { return step.Gold != "" }) {
				esds++
			}
		}
		// An ESD may consist of steps that were labelled as no event.
		if esds < 48 || esds > 50 || !slices.Contains(labelled, name) {
			t.Errorf("%s has %d labelled ESDs; the labelled scenarios are %q", name, esds, labelled)
		}
	}
}

func TestALocalCopyOfDeScript(t *testing.T) {
	const name = "going on a train"
	release := datasets.DeScript{Dir: t.TempDir()}
	write := func(file, content string) {
		t.Helper()
		path := filepath.Join(release.Dir, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	refuse := func(name, fault string) {
		t.Helper()
		if _, err := release.Scenario(name).Load(); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("the error is %v, want one with %q", err, fault)
		}
	}
	refuse("train", name)
	refuse(name, "scriptmodel download descript")
	write("descript/esds/second_esd/"+name+".new.xml", `<scripts><script id="1" source="s"><item slot="1" original="board"/></script></scripts>`)
	write("descript/gold_paraphrase_sets/first_gold_annotation/"+name+".new.xml", `<label event="on"><item source="s" script="1" slot="1"/></label>`)
	refuse(name, "second_gold_annotation")
	write("descript/gold_paraphrase_sets/second_gold_annotation/"+name+".new.xml", `<label event="on"><item source="s" script="1" slot="1"/></label>`)
	write("participants/"+name+".tsv", "noun\tparticipant\ncar\tvehicle\ncar\tplace\n")
	refuse(name, `"car" has two types`)
	write("participants/"+name+".tsv", "noun\tparticipant\ncar\tvehicle\n")
	c, err := release.Scenario(name).Load()
	if err != nil || c.Name != name || c.ESDs[0].Steps[0].Gold != "on" || c.GoldNouns["car"] != "vehicle" {
		t.Errorf("read %+v, %v", c, err)
	}
}
