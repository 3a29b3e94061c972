//go:build unix

package main_test

import (
	"fmt"
	"strings"
	"testing"
)

// labelledTable has six write-ups of four events, of which the system merges
// the middle two in half, and gives one step no event. ids spells its clusters,
// and last, no event.
func labelledTable(t *testing.T, ids ...string) string {
	rows := "esd,text,cluster,perfect,gold\n"
	for d := range 6 {
		for e, text := range []string{"boil water", "add a teabag", "pour the water", "drink the tea"} {
			id := ids[e]
			if e == 2 && d%2 == 0 {
				id = ids[1]
			} else if e == 3 && d == 5 {
				id = ids[4]
			}
			rows += fmt.Sprintf("w%d,%s,%s,%d,%s\n", d, text, id, 9-e, strings.Fields(text)[0])
		}
	}
	return file(t, "system.csv", rows)
}

func score(path string, flags ...string) []string {
	return append([]string{"score", path, "--event-column", "cluster", "--gold-column", "gold"}, flags...)
}

func TestScoreIsTheSameHoweverClustersAreNumbered(t *testing.T) {
	want := succeeds(t, command(score(labelledTable(t, "1", "2", "3", "4", ""))...)).stdout
	// B-cubed has precision 20/24 and recall (6+6+3+26/6)/24. Of 180 pairs in
	// order, 15 are merged and 15 have the step without an event; 9 are added.
	mentions(t, want, "events 0.819 ", "order  0.885 ")
	for _, args := range [][]string{
		score(labelledTable(t, "3", "0", "-1", "2", "")),
		score(labelledTable(t, "z", "y", "x", "w", "noise"), "--no-event", "noise"),
		score(labelledTable(t, "4", "3", "2", "1", "0"), "--no-event", "0"),
		score(labelledTable(t, "0.0", "7.0", "2.0", "1.0", "-1.0"), "--no-event", "-1"),
	} {
		if got := succeeds(t, command(args...)).stdout; got != want {
			t.Errorf("%q printed\n%swant\n%s", args[6:], got, want)
		}
	}
	mentions(t, succeeds(t, command(score(labelledTable(t, "1", "2", "3", "4", "NA"))...)).stderr, "NA", "--no-event")
}

func TestScoreTestsADifferenceAndWritesTheErrors(t *testing.T) {
	out := t.TempDir()
	printed := succeeds(t, command(score(labelledTable(t, "a", "b", "c", "d", ""), "--against", "perfect", "--out", out)...)).stdout
	mentions(t, printed, "events -0.181 ", "p = ")
	mentions(t, read(t, out, "mistakes.csv"), "w0,3,pour the water,pour,2,id b: ", ",merged,add", ",no event,")
	mentions(t, read(t, out, "gold-scores.tex"), `\toprule`, "pour")
	mentions(t, read(t, out, "confusion.svg"), "drink")
	mentions(t, read(t, out, "comparison.tex"), "cluster", "perfect")
	if tex := read(t, out, "mistakes.tex"); strings.Contains(tex, "w0") || !strings.Contains(tex, "pour & merged & add & 3 & pour the water") {
		t.Errorf("mistakes.tex has an id, or lacks the commonest mistake:\n%s", tex)
	}
}

func TestOneSystemsNoEventLeavesTheOthersClusterAlone(t *testing.T) {
	theirs := labelledTable(t, "0", "1", "2", "3", "")
	fits := file(t, "both.csv", strings.Replace(read(t, theirs), "perfect", "event", 1))
	for _, args := range [][]string{
		score(fits, "--against", "event", "--no-event", "0"),
		score(theirs, "--against", "perfect", "--no-event", "perfect=0"),
		score(theirs, "--against", "perfect", "--no-event", "-1"),
	} {
		mentions(t, succeeds(t, command(args...)).stdout, "events 0.819 ")
	}
	fails(t, command(score(theirs, "--against", "perfect", "--no-event", "0")...), "--no-event cluster=0", "--no-event perfect=0")
}

func TestScoreRefusesWhatItCannotScore(t *testing.T) {
	table := labelledTable(t, "1", "2", "3", "4", "")
	fails(t, command("score", table, "--gold-column", "gold"), "--event-column")
	fails(t, command("score", table, "--event-column", "cluster"), "--gold-column")
	fails(t, command("score", table, "--event-column", "kmeans", "--gold-column", "gold"), "kmeans", "system.csv")
	fails(t, command(score(labelledTable(t, "", "", "", "", ""))...), "no step has an event")
	fails(t, command(score(file(t, "bare.csv", "esd,text,cluster,gold\n1,boil,1,\n1,pour,2,NA\n"))...), "no label")
}

func TestASystemFromAFileIsARowOfTheThesisTables(t *testing.T) {
	out, flags := t.TempDir(), []string{"--scenarios", "vending,Ret. Food", "--iterations", "5", "--seeds", "1"}
	succeeds(t, command(append([]string{"reproduce", "steps", "--out", out}, flags...)...))
	steps := strings.Split(strings.TrimSpace(read(t, out, "steps.csv")), "\n")
	labelled := steps[0] + ",cluster\n"
	for _, row := range steps[1:] {
		labelled += row + "," + strings.Split(row, ",")[2] + "\n" // its position
	}
	flags = append(flags, "reproduce", "table-8.2", "--event-column", "cluster", "--out", out, "--system")
	mentions(t, succeeds(t, command(append(flags, file(t, "mine.csv", labelled))...)).stderr, "too short")
	mentions(t, read(t, out, "table-8.2.csv"), "Vending,mine,", "Average,mine,", "Average,position,")
	fails(t, command(append(flags, file(t, "short.csv", strings.Replace(labelled, "Vending,", "Other,", 1)))...), "short.csv", "in the study")
}
