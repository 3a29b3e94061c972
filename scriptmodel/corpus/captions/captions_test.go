package captions_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/captions"
)

func Example() {
	const file = "1\n00:00:01,000 --> 00:00:03,000\nFill the kettle\n\n2\n00:00:04,000 --> 00:00:06,000\nBoil the\nwater\n"
	c, err := corpus.Input{}.Read("tea.srt", strings.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", c.Table().Col("text").Records())
	// Output: ["Fill the kettle" "Boil the water"]
}

func webVTT(cues ...string) string {
	file := "WEBVTT\nKind: captions\n\nNOTE a remark\n\n"
	for i, cue := range cues {
		file += fmt.Sprintf("cue-%d\n00:%02d.000 --> 00:%02d.900 align:start\n%s\n\n", i, i, i, cue)
	}
	return file
}

var files = map[string]string{
	webVTT("<v Ann Lee>hi <i>there</i>", "<v Bob>yes?</v>"):                  "Ann Lee/hi there|Bob/yes?",
	webVTT("Ann: hi", "Bob: yes?", "Ann: tea"):                               "Ann/hi|Bob/yes?|Ann/tea",
	webVTT("[Music]", "Fill the kettle", "with water.", "- Now?\n- Yes."):    "/Fill the kettle with water.|/Now?|/Yes.",
	webVTT("fill it", "fill it\nboil<00:00:01.500><c> it</c>", "boil it\nx"): "/fill it|/boil it|/x",
	webVTT("stir", "stir"):            "/stir|/stir",
	webVTT():                          "a.txt: there are no captions in it",
	"1\n00:00:01,000 --> 0x:0y\nhi\n": "a.txt: malformed captions",
}

func TestCaptionsUnderAnyName(t *testing.T) {
	for file, want := range files {
		var steps []string
		c, err := corpus.Input{}.Read("a.txt", strings.NewReader(file))
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: %v", file, err)
			}
			continue
		}
		for _, step := range c.ESDs[0].Steps {
			steps = append(steps, step.Speaker+"/"+step.Text)
		}
		if got := strings.Join(steps, "|"); got != want || len(c.ESDs) != 1 {
			t.Errorf("%q gave %s, want %s", file, got, want)
		}
	}
}

func FuzzCaptions(f *testing.F) {
	for file := range files {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if c, err := (corpus.Input{}).Read("a.vtt", strings.NewReader(file)); err == nil && c.Validate() != nil {
			t.Error(c.Validate())
		}
	})
}
