// Package captions lets package corpus read SubRip (.srt) and WebVTT (.vtt) files.
// Import it for that effect:
//
//	import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/captions"
//
// The command does so. A notebook need not, and its cells then link faster.
package captions

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/asticode/go-astisub"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

func init() { decode.Register("captions", read) }

// A caption is what one speaker says in a cue.
type caption struct {
	at          grid.Place
	voice, text string
}

// read makes one write-up of a file, and a step of each cue, unless its sentence goes on.
func read(content string, _ columns.Want) (*grid.Table, error) {
	if slices.ContainsFunc(strings.Split(content, "\n"), func(line string) bool { return len(line) >= bufio.MaxScanTokenSize }) {
		return nil, errors.New("a line is too long for a caption") // astisub would stop there without an error.
	}
	parse := astisub.ReadFromSRT
	if strings.HasPrefix(strings.TrimSpace(content), "WEBVTT") {
		parse = astisub.ReadFromWebVTT
	}
	file, err := parse(strings.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("malformed captions: %w", err)
	}
	t := &grid.Table{Format: "captions", Ordered: true}
	t.Open(grid.AtCue(1))
	for _, c := range sentences(captions(file.Items)) {
		if c.voice != "" {
			t.Say(c.at, c.voice, c.text, grid.Step)
		} else {
			t.Add(c.at, c.text, grid.Step)
		}
	}
	if len(t.Rows) == 0 {
		return nil, errors.New("there are no captions in it")
	}
	lines.SplitSpeakers(t)
	return t, nil
}

// captions leaves out sounds such as [music], and the line that rolling captions repeat.
func captions(cues []*astisub.Item) (all []caption) {
	const flash = 50 * time.Millisecond
	unspoken := regexp.MustCompile(`\[[^\]]*\](?:$|[^:])|^\(.*\)$|\{\\[^}]*\}|[♪♫]`)
	above := ""
	for i, cue := range cues {
		start, voice := len(all), ""
		for j, line := range cue.Lines {
			said := strings.Join(strings.Fields(unspoken.ReplaceAllString(line.String(), " ")), " ")
			if said == "" || j == 0 && said == above && (len(cue.Lines) > 1 || cue.EndAt-cue.StartAt < flash) {
				continue
			}
			// A dash or ">>" marks a change of speaker.
			words := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(said, "-"), ">>"))
			if above, voice = said, cmp.Or(line.VoiceName, voice); len(all) > start && words == said && voice == all[len(all)-1].voice {
				all[len(all)-1].text += " " + words
			} else if words != "" {
				all = append(all, caption{grid.AtCue(i + 1), voice, words})
			}
		}
	}
	return all
}

// sentences joins a sentence that runs over several cues, in a file that has full stops.
func sentences(all []caption) (joined []caption) {
	const cuesPerSentence = 5
	ended := grid.Count(all, func(c caption) bool { return lines.EndsSentence(c.text) })
	for _, c := range all {
		n := len(joined) - 1
		if n >= 0 && cuesPerSentence*ended >= len(all) && !lines.EndsSentence(joined[n].text) && c.voice == joined[n].voice &&
			(lines.StartsLower(c.text) || strings.HasSuffix(joined[n].text, ",")) {
			joined[n].text += " " + c.text
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}
