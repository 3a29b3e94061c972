package corpus_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	os.Exit(m.Run())
}

// tea is the outline of the corpus that most tests save in different ways.
const tea = "1: boil water | add tea, then milk | drink\n2: go to the café | pay"

// outline spells a corpus with a line per ESD. A step may be speaker/text, and an activity is <text>.
func outline(c *corpus.Corpus) string {
	var lines []string
	for _, esd := range c.ESDs {
		var texts []string
		for _, step := range esd.Steps {
			text := step.Text
			if step.Activity {
				text = "<" + text + ">"
			}
			if step.Speaker != "" {
				text = step.Speaker + "/" + text
			}
			texts = append(texts, text)
		}
		lines = append(lines, esd.ID+": "+strings.Join(texts, " | "))
	}
	return strings.Join(lines, "\n")
}

// A reading is a file's content and what must come of it: an outline and
// perhaps one note, or an error.
type reading struct {
	name, content string
	input         corpus.Input
	// want is tea if it is empty. note and fault are parts of messages.
	want, note, fault string
}

func checkReadings(t *testing.T, file string, readings []reading) {
	t.Helper()
	for _, r := range readings {
		t.Run(r.name, func(t *testing.T) {
			c, err := r.input.Read(file, strings.NewReader(r.content))
			if r.fault != "" {
				checkError(t, err, file+": ", r.fault)
				checkAdvice(t, r.input, file, r.content, err)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if r.want == "" {
				r.want = tea
			}
			checkOutline(t, c, r.want)
			checkNote(t, c, r.note)
			checkRepeated(t, r.input, file, r.content, c)
		})
	}
}

// withFlags sets the fields that the flags in a line stand for.
func withFlags(t *testing.T, in corpus.Input, line string) corpus.Input {
	t.Helper()
	fields := map[string]*string{
		"esd-column": &in.ESDColumn, "text-column": &in.TextColumn, "position-column": &in.PositionColumn, "time-column": &in.TimeColumn,
		"speaker-column": &in.SpeakerColumn, "scenario-column": &in.ScenarioColumn, "seed-column": &in.SeedColumn, "gold-column": &in.GoldColumn,
		"gold-mentions-column": &in.GoldMentionsColumn, "sheet": &in.Sheet, "section": &in.Section, "pattern": &in.Pattern, "encoding": &in.Encoding,
		"layout": (*string)(&in.Layout), "date-order": (*string)(&in.DateOrder), "steps": (*string)(&in.Steps), "split": (*string)(&in.Split),
	}
	for _, flag := range regexp.MustCompile(`--([a-z-]+) ((?:'[^']*'|\S)+)`).FindAllStringSubmatch(line, -1) {
		*fields[flag[1]] = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(flag[2], `'\''`, "\x00"), "'", ""), "\x00", "'")
	}
	return in
}

// checkRepeated wants the same write-ups from the flags that a corpus prints.
func checkRepeated(t *testing.T, in corpus.Input, file, content string, c *corpus.Corpus) {
	t.Helper()
	again, err := withFlags(t, corpus.Input{Scenario: in.Scenario, Keep: in.Keep}, c.Reading).Read(file, strings.NewReader(content))
	if err != nil || !reflect.DeepEqual(again.ESDs, c.ESDs) {
		t.Errorf("%s gave %+v, %v, want %+v", c.Reading, again, err, c.ESDs)
	}
}

// checkAdvice wants each reading that an error offers to work.
func checkAdvice(t *testing.T, in corpus.Input, file, content string, refusal error) {
	t.Helper()
	for _, line := range strings.Split(fmt.Sprint(refusal), "\n")[1:] {
		if _, err := withFlags(t, in, line).Read(file, strings.NewReader(content)); err != nil {
			t.Errorf("the advice %s gave %v", line, err)
		}
	}
}

func checkOutline(t *testing.T, c *corpus.Corpus, want string) {
	t.Helper()
	if got := outline(c); got != want {
		t.Errorf("read\n%.2000s\nwant\n%.2000s", got, want)
	}
}

// checkNote wants a note that contains want or, if that is empty, no note.
func checkNote(t *testing.T, c *corpus.Corpus, want string) {
	t.Helper()
	found := slices.ContainsFunc(c.Notes, func(note string) bool { return strings.Contains(note, want) })
	if found != (want != "") {
		t.Errorf("the notes are %q, want %q", c.Notes, want)
	}
}

func checkError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, want one with %q", err, part)
		}
	}
}

func read(t *testing.T, in corpus.Input, file, content string) *corpus.Corpus {
	t.Helper()
	c, err := in.Read(file, strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// folder writes files, given as name and content in turn, to a new folder.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
