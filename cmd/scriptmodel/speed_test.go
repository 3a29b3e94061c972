//go:build unix

package main_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A usage adds up the wall-clock and CPU time of whole processes, and keeps
// their peak memory. On Linux that is never less than this process's own, which
// a child inherits.
type usage struct{ seconds, cpu, megabytes float64 }

func (u *usage) measure(b *testing.B, cmd *exec.Cmd) {
	b.Helper()
	begun := time.Now()
	succeeds(b, cmd)
	u.seconds += time.Since(begun).Seconds()
	u.cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // The others count in KiB.
		peak *= 1024
	}
	u.megabytes = max(u.megabytes, peak/1e6)
}

func (u *usage) report(b *testing.B) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(u.seconds/float64(b.N), "seconds")
	b.ReportMetric(u.cpu/float64(b.N), "cpu-seconds")
	b.ReportMetric(u.megabytes, "peak-MB")
}

func dataFiles(b *testing.B, patterns ...string) (paths []string) {
	b.Helper()
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(testkit.DataDir(b), pattern))
		if len(found) == 0 {
			b.Skipf("SCRIPTMODEL_DATA has no %s", pattern)
		}
		paths = append(paths, found...)
	}
	return paths
}

func busFiles(b *testing.B) []string {
	b.Helper()
	return dataFiles(b, "descript/esds/*/riding on a bus.*.xml")
}

// BenchmarkAgainstPeer runs the command and a peer in turn. SCRIPTMODEL_PEER
// is the peer's command line, to which DeScript's bus files are added.
func BenchmarkAgainstPeer(b *testing.B) {
	peer := strings.Fields(os.Getenv("SCRIPTMODEL_PEER"))
	if len(peer) == 0 {
		b.Skip("set SCRIPTMODEL_PEER to a command that fits a topic model to DeScript files")
	}
	bus := busFiles(b)
	runPeer := func() *exec.Cmd { return exec.Command(peer[0], slices.Concat(peer[1:], bus)...) }
	succeeds(b, runPeer()) // A first run from a cold disk would flatter us.
	compare := func(b *testing.B, line string, files []string) {
		b.Helper()
		var ours, theirs usage
		for b.Loop() {
			theirs.measure(b, runPeer())
			ours.measure(b, command(slices.Concat(strings.Fields(line), files, []string{"--out", b.TempDir()})...))
		}
		ours.report(b)
		b.ReportMetric(theirs.seconds/float64(b.N), "peer-seconds")
		b.ReportMetric(theirs.megabytes, "peer-MB")
		b.ReportMetric(ours.seconds/theirs.seconds, "time/peer")
		b.ReportMetric(ours.cpu/theirs.cpu, "cpu/peer")
	}
	b.Run("default", func(b *testing.B) { compare(b, "fit", bus) })
	b.Run("no-covar-1000", func(b *testing.B) {
		compare(b, "fit --preset thesis --no-covar --chains 1 --iterations 1000", bus)
	})
	b.Run("thesis-6000", func(b *testing.B) { compare(b, "fit --preset thesis --chains 1 --iterations 6000", bus) })
	b.Run("roles", func(b *testing.B) {
		compare(b, "roles --model coupled", dataFiles(b, "ewt/*train*.conllu", "ewt/*dev*.conllu"))
	})
}

// BenchmarkScale fits copies of the bus corpus. The time of a fit of one sweep
// is taken off, since start-up would flatter the larger ones.
func BenchmarkScale(b *testing.B) {
	bus, err := corpus.Files(busFiles(b)...).Load()
	check(b, err)
	original := copies(b, bus, 1)
	for _, n := range []int{10, 100} {
		b.Run(fmt.Sprintf("%dx", n), func(b *testing.B) {
			larger := copies(b, bus, n)
			var small, smallStart, large, largeStart usage
			for b.Loop() {
				small.measure(b, command("fit", original, "--out", b.TempDir()))
				smallStart.measure(b, command("fit", original, "--out", b.TempDir(), "--iterations=1"))
				large.measure(b, command("fit", larger, "--out", b.TempDir()))
				largeStart.measure(b, command("fit", larger, "--out", b.TempDir(), "--iterations=1"))
			}
			large.report(b)
			b.ReportMetric((large.seconds-largeStart.seconds)/float64(n)/(small.seconds-smallStart.seconds), "step-time/original")
			b.ReportMetric((large.cpu-largeStart.cpu)/float64(n)/(small.cpu-smallStart.cpu), "step-cpu/original")
		})
	}
}

func copies(b *testing.B, c *corpus.Corpus, n int) string {
	b.Helper()
	rows := table.New(table.Text("esd"), table.Text("text"))
	for i := range n {
		for _, esd := range c.ESDs {
			for _, step := range esd.Steps {
				rows.Add(fmt.Sprint(i, "-", esd.ID), step.Text)
			}
		}
	}
	path := filepath.Join(b.TempDir(), "copies.csv")
	check(b, table.SaveCSV(path, rows.Frame()))
	return path
}

// BenchmarkLargest reports the peak memory of fits of as many steps as a corpus
// may have. Seventeen sweeps after a burn-in of one keep as many draws as any fit does.
func BenchmarkLargest(b *testing.B) {
	fit := func(b *testing.B, path string) {
		b.Helper()
		var u usage
		for b.Loop() {
			u.measure(b, command("fit", path, "--out", b.TempDir(), "--iterations=17", "--burn-in=1"))
		}
		u.report(b)
	}
	b.Run("text", func(b *testing.B) {
		bus, err := corpus.Files(busFiles(b)...).Load()
		check(b, err)
		fit(b, largest(b, "text.csv", "esd,text\n", "", func(rng *rand.Rand, d int) (steps []string) {
			for _, step := range bus.ESDs[d%len(bus.ESDs)].Steps {
				// One of 3,000 words keeps the copies from being equal.
				if rng.Float64() < 0.3 {
					step.Text += fmt.Sprintf(" %c%c%cn", 'a'+rng.IntN(20), 'a'+rng.IntN(10), 'a'+rng.IntN(15))
				}
				steps = append(steps, fmt.Sprintf("%d,\"%s\"\n", d, strings.ReplaceAll(step.Text, `"`, `""`)))
			}
			return steps
		}))
	})
	b.Run("log", func(b *testing.B) {
		fit(b, largest(b, "log.xes", "<log>", "</log>", func(rng *rand.Rand, d int) (steps []string) {
			for i, activity := range slices.Sorted(slices.Values(rng.Perm(40)[:20])) {
				steps = append(steps, fmt.Sprintf(`<event><string key="concept:name" value="Activity %d"/><date key="time:timestamp" value="%s"/></event>`,
					activity, time.Unix(int64(3600*d+60*i), 0).UTC().Format(time.RFC3339)))
			}
			steps[0] = fmt.Sprintf(`<trace><string key="concept:name" value="%d"/>%s`, d, steps[0])
			steps[len(steps)-1] += "</trace>\n"
			return steps
		}))
	})
}

// largest writes as many ESDs as the limit of steps allows. It holds none in
// memory, which would count towards the command's peak.
func largest(b *testing.B, name, head, tail string, esd func(rng *rand.Rand, d int) (steps []string)) string {
	b.Helper()
	const mostSteps = 500_000
	path, rng := filepath.Join(b.TempDir(), name), rand.New(rand.NewPCG(1, 1))
	check(b, disk.Stream(path, func(w io.Writer) error {
		fmt.Fprint(w, head)
		for d, written := 0, 0; ; d++ {
			steps := esd(rng, d)
			if written += len(steps); written > mostSteps {
				_, err := fmt.Fprint(w, tail)
				return err
			}
			fmt.Fprint(w, strings.Join(steps, ""))
		}
	}))
	return path
}

// BenchmarkSweepWorkers runs a sweep of 30 fits with one worker and with two.
func BenchmarkSweepWorkers(b *testing.B) {
	testkit.DataDir(b)
	grid := file(b, "grid.toml", fmt.Sprintf("descript = [\"%s\"]\nseeds = [1, 2, 3]\nsettings.rho0 = [0.5, 2]\n",
		strings.Join(published.DeScriptDevelopment(), `", "`)))
	var one, two usage
	for b.Loop() {
		one.measure(b, command("sweep", grid, "--out", b.TempDir(), "--workers=1"))
		two.measure(b, command("sweep", grid, "--out", b.TempDir(), "--workers=2"))
	}
	two.report(b)
	b.ReportMetric(one.seconds/two.seconds, "speed-up")
}
