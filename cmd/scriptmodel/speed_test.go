//go:build unix

package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
)

// A usage adds up the wall-clock and CPU time of whole processes, and keeps
// their peak memory. On Linux that is never less than this process's own, which
// a child inherits.
type usage struct {
	runs, seconds, cpu, megabytes float64
	printed                       string
}

// in makes cmd run in the generator's folder, with no earlier results and an empty cache.
func (g generator) in(cmd *exec.Cmd) *exec.Cmd {
	check(g.b, os.RemoveAll(filepath.Join(g.dir, "out")))
	cmd.Dir, cmd.Env = g.dir, append(cmd.Environ(), "XDG_CACHE_HOME="+g.b.TempDir())
	return cmd
}

func (u *usage) measure(b *testing.B, cmd *exec.Cmd) {
	b.Helper()
	begun := time.Now()
	u.printed = succeeds(b, cmd).stdout
	u.runs, u.seconds = u.runs+1, u.seconds+time.Since(begun).Seconds()
	u.cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // The others count in KiB.
		peak *= 1024
	}
	u.megabytes = max(u.megabytes, peak/1e6)
}

func (u *usage) mean() float64 { return u.seconds / u.runs }

// report adds the size of the report and the events' F1, if the last run gave them.
func (u *usage) report(b *testing.B, dir string) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(u.mean(), "seconds")
	b.ReportMetric(u.cpu/u.runs, "cpu-seconds")
	b.ReportMetric(u.megabytes, "peak-MB")
	if info, err := os.Stat(filepath.Join(dir, "out", "report.html")); err == nil {
		b.ReportMetric(float64(info.Size())/1e6, "report-MB")
	}
	if found := regexp.MustCompile(`gold labels: events ([\d.]+\d)`).FindStringSubmatch(u.printed); found != nil {
		f1, _ := strconv.ParseFloat(found[1], 64)
		b.ReportMetric(f1, "events-F1")
	}
}

// BenchmarkJobs runs every job at its usual size and at 10 and 100 times that, by the
// command and by its call. Growth is the time over that of the size before.
func BenchmarkJobs(b *testing.B) {
	self, err := os.Executable()
	check(b, err)
	for _, j := range jobs() {
		b.Run(j.name, func(b *testing.B) {
			before := map[string]float64{}
			for _, scale := range []int{1, 10, 100} {
				b.Run(fmt.Sprint("x", scale), func(b *testing.B) {
					g := newGenerator(b)
					j.input(g, scale)
					door := func(name string, cmd func() *exec.Cmd) {
						b.Run(name, func(b *testing.B) {
							var u usage
							for b.Loop() {
								u.measure(b, g.in(cmd()))
							}
							if u.report(b, g.dir); before[name] > 0 {
								b.ReportMetric(u.mean()/before[name], "growth")
							}
							before[name] = u.mean()
						})
					}
					door("command", func() *exec.Cmd {
						return command(strings.Fields(strings.ReplaceAll(j.line, "{scale}", strconv.Itoa(scale)))...)
					})
					door("call", func() *exec.Cmd {
						cmd := exec.Command(self, strconv.Itoa(scale))
						cmd.Env = append(os.Environ(), callVariable+"="+j.name)
						return cmd
					})
				})
			}
		})
	}
}

// BenchmarkMillions fits two million steps, and a thousand of the same kind.
func BenchmarkMillions(b *testing.B) {
	var few, many usage
	g := newGenerator(b)
	g.lists("few.csv", 1000, 1, datasets.Coffee)
	g.lists("many.csv", 2_000_000, 1, datasets.Coffee)
	for b.Loop() {
		for range 5 {
			few.measure(b, g.in(command("fit", "few.csv", "--gold-column", "gold", "--out", "out")))
		}
		many.measure(b, g.in(command("fit", "many.csv", "--gold-column", "gold", "--out", "out")))
	}
	many.report(b, g.dir)
	b.ReportMetric(many.mean()/few.mean(), "time/thousand")
	b.Log("a thousand steps:", regexp.MustCompile(`F1 against.*`).FindString(few.printed))
}

// BenchmarkPeers runs a default fit and a peer in turn, on the same files. A peer is
// a command line in an environment variable, to which the files are added.
func BenchmarkPeers(b *testing.B) {
	compare := func(b *testing.B, variable string, input func(g generator) (files []string)) {
		b.Helper()
		peer := strings.Fields(os.Getenv(variable))
		if len(peer) == 0 {
			b.Skipf("%s is not set", variable)
		}
		g := newGenerator(b)
		files := input(g)
		runPeer := func() *exec.Cmd { return g.in(exec.Command(peer[0], slices.Concat(peer[1:], files)...)) }
		succeeds(b, runPeer()) // A first run from a cold disk would flatter us.
		var ours, theirs usage
		for b.Loop() {
			theirs.measure(b, runPeer())
			ours.measure(b, g.in(command(append([]string{"fit", "--out", "out"}, files...)...)))
		}
		ours.report(b, g.dir)
		b.ReportMetric(theirs.mean(), "peer-seconds")
		b.ReportMetric(theirs.megabytes, "peer-MB")
		b.ReportMetric(theirs.seconds/ours.seconds, "times-as-fast")
	}
	b.Run("topics", func(b *testing.B) {
		compare(b, "SCRIPTMODEL_PEER", func(generator) []string {
			data, err := filepath.Abs(testkit.DataDir(b))
			check(b, err)
			bus, _ := filepath.Glob(filepath.Join(data, "descript/esds/*/riding on a bus.*.xml"))
			return bus
		})
	})
	b.Run("log", func(b *testing.B) {
		compare(b, "SCRIPTMODEL_LOG_PEER", func(g generator) []string { g.log(457_000, 12); return []string{"log.csv"} })
	})
}
