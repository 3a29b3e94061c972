//go:build unix

package main_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A generator writes the benchmarks' inputs into a folder. It holds none in
// memory, which would count towards the peak of the processes that read them.
type generator struct {
	b   *testing.B
	dir string
	rng *rand.Rand
}

func newGenerator(b *testing.B) generator {
	b.Helper()
	return generator{b, b.TempDir(), rand.New(rand.NewPCG(1, 1))}
}

func (g generator) write(name string, fill func(w io.Writer)) {
	check(g.b, disk.Stream(filepath.Join(g.dir, name), func(w io.Writer) error { fill(w); return nil }))
}

func (g generator) load(example datasets.Example) *corpus.Corpus {
	c, err := example.Load()
	check(g.b, err)
	return c
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// rareWord is one of 7,000, of which the first are the commonest.
func (g generator) rareWord() string {
	n := int(7000 * g.rng.Float64() * g.rng.Float64())
	return fmt.Sprintf("%c%c%c%cn", "bcdfghjklmnprstvwxyz"[n%20], "aeiou"[n/20%5], "bdgklmnprstvzj"[n/100%14], "aeiou"[n/1400])
}

var (
	openers = strings.Split("|||then |next |now |you |i |just |after that ", "|")
	closers = strings.Split("||||| again| slowly| with care| if needed| right away| as usual| for a moment", "|")
)

// vary rewords a step, so that even among millions most are distinct.
func (g generator) vary(step string) string {
	if g.rng.IntN(3) == 0 {
		step += " by the " + g.rareWord()
	}
	return pick(g.rng, openers) + step + pick(g.rng, closers)
}

func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// lists writes about so many steps with gold events, in write-ups that go through
// a task so many times. Each takes its events from one of an example's write-ups, and
// their wordings from any.
func (g generator) lists(name string, steps, rounds int, tasks ...datasets.Example) {
	var corpora []*corpus.Corpus
	wordings := map[string][]string{}
	for _, task := range tasks {
		corpora = append(corpora, g.load(task))
		for _, esd := range corpora[len(corpora)-1].ESDs {
			for _, step := range esd.Steps {
				wordings[step.Gold] = append(wordings[step.Gold], step.Text)
			}
		}
	}
	g.write(name, func(w io.Writer) {
		fmt.Fprintln(w, "esd,text,gold")
		for d := 0; steps > 0; d++ {
			for range rounds {
				for _, step := range pick(g.rng, corpora[d%len(corpora)].ESDs).Steps {
					fmt.Fprintf(w, "%d,%s,%s\n", d, quoted(g.vary(pick(g.rng, wordings[step.Gold]))), quoted(step.Gold))
					steps--
				}
			}
		}
	})
}

// stories writes paragraphs, whose sentences come from the same place in different stories.
func (g generator) stories(n int) {
	all := g.load(datasets.CarWash).ESDs
	g.write("stories.csv", func(w io.Writer) {
		fmt.Fprintln(w, "esd,text")
		for d := range n {
			var story []string
			for i := range 8 {
				sentences := strings.Split(strings.TrimSuffix(pick(g.rng, all).Steps[0].Text, "."), ". ")
				story = append(story, sentences[i*len(sentences)/8]+pick(g.rng, closers)+".")
			}
			fmt.Fprintf(w, "%d,%s\n", d, quoted(strings.Join(story, " ")))
		}
	})
}

// chats writes conversations with tool calls.
func (g generator) chats(n int) {
	type object = map[string]any
	all := g.load(datasets.Support).ESDs
	g.write("chats.jsonl", func(w io.Writer) {
		for range n {
			var messages []object
			for _, step := range pick(g.rng, all).Steps {
				switch {
				case !step.Activity:
					messages = append(messages, object{"role": step.Speaker, "content": g.vary(step.Text)})
				case step.Speaker == "assistant":
					messages = append(messages, object{"role": step.Speaker, "tool_calls": []object{{"function": object{"name": step.Text}}}})
				}
			}
			check(g.b, json.NewEncoder(w).Encode(object{"messages": messages}))
		}
	})
}

// log writes cases that skip and repeat stages, with three activities at each.
func (g generator) log(steps, stages int) {
	g.write("log.csv", func(w io.Writer) {
		fmt.Fprintln(w, "case,activity,timestamp")
		for d := 0; steps > 0; d++ {
			at, first := time.Unix(int64(1e9+60*d), 0).UTC(), g.rng.IntN(stages-11)
			for stage := first; stage < first+12; stage = max(first, stage+pick(g.rng, []int{1, 1, 1, 1, 1, 1, 2, 2, 2, -1})) {
				at, steps = at.Add(time.Duration(g.rng.IntN(36000))*time.Second), steps-1
				fmt.Fprintf(w, "c%d,%s form %d,%s\n", d, pick(g.rng, []string{"Sign", "Sign", "Sign", "Query", "Refer"}), stage, at.Format(time.DateTime))
			}
		}
	})
}

// clusters writes a system's labels beside gold ones. Both grow in number with the write-ups.
func (g generator) clusters(esds int) {
	g.write("clusters.csv", func(w io.Writer) {
		fmt.Fprintln(w, "esd,text,gold,cluster")
		kinds := esds / 5
		for d := range esds {
			for i := range 10 {
				gold := (i*kinds + g.rng.IntN(kinds)) / 10
				fmt.Fprintf(w, "%d,take the %s,g%d,%d\n", d, g.rareWord(), gold, pick(g.rng, []int{gold, gold, g.rng.IntN(kinds)}))
			}
		}
	})
}

// sentences writes copies of the bundled treebank, in which a third of the nouns are new.
func (g generator) sentences(copies int) {
	noun := regexp.MustCompile(`\t\w+\tNOUN\t`)
	original := read(g.b, "..", "..", "datasets", "sentences", "alternations.conllu")
	g.write("sentences.conllu", func(w io.Writer) {
		for range copies {
			fmt.Fprintln(w, noun.ReplaceAllStringFunc(strings.TrimSpace(original)+"\n", func(lemma string) string {
				return pick(g.rng, []string{lemma, lemma, "\t" + g.rareWord() + "\tNOUN\t"})
			}))
		}
	})
}

// fitted leaves a fit of so many steps in the folder "fit".
func (g generator) fitted(steps int) {
	g.lists("steps.csv", steps, 1, datasets.Coffee)
	succeeds(g.b, g.in(command("fit", "steps.csv", "--out", "fit")))
}

// answers writes the gold event of a step in each of 100 write-ups of the fit, as a reader's answers.
func (g generator) answers() {
	c, err := corpus.Input{Paths: []string{filepath.Join(g.dir, "steps.csv")}, GoldColumn: "gold"}.Load()
	check(g.b, err)
	g.write("answers.csv", func(w io.Writer) {
		fmt.Fprintln(w, "esd,position,text,answer")
		for d, esd := range c.ESDs[:min(len(c.ESDs), 100)] {
			step := esd.Steps[d%len(esd.Steps)]
			fmt.Fprintf(w, "%s,%d,%s,%s\n", esd.ID, d%len(esd.Steps)+1, quoted(step.Text), cmp.Or(step.Gold, "none"))
		}
	})
}
