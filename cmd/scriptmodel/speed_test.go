//go:build unix

package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/internal/realdata"
	"github.com/scriptmodel/toolkit/internal/table"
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
		found, _ := filepath.Glob(filepath.Join(realdata.Dir(b), pattern))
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

// BenchmarkSweepWorkers runs a sweep of 30 fits with one worker and with two.
func BenchmarkSweepWorkers(b *testing.B) {
	realdata.Dir(b)
	grid := file(b, "grid.toml", fmt.Sprintf("descript = [\"%s\"]\nseeds = [1, 2, 3]\nsettings.rho0 = [0.5, 2]\n",
		strings.Join(realdata.Development(), `", "`)))
	var one, two usage
	for b.Loop() {
		one.measure(b, command("sweep", grid, "--out", b.TempDir(), "--workers=1"))
		two.measure(b, command("sweep", grid, "--out", b.TempDir(), "--workers=2"))
	}
	two.report(b)
	b.ReportMetric(one.seconds/two.seconds, "speed-up")
}
