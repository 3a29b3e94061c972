//go:build unix

package main_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// endless makes a fit that only a signal or an error can end.
const endless = "--iterations=100000000"

func TestKilledFitsResumeToTheSameBytes(t *testing.T) {
	kills := 20
	if testing.Short() {
		kills = 3
	}
	fit := func(out string, more ...string) []string {
		return append(quickFit(out, "--iterations=300", "--checkpoint-every=1ns"), more...)
	}
	unbroken := t.TempDir()
	succeeds(t, command(fit(unbroken, "--checkpoint-every=0")...))
	want := snapshot(t, unbroken)

	rng := rand.New(rand.NewPCG(1, 2))
	window, midway := 500*time.Millisecond, 0
	for done := 0; done < kills; {
		out := filepath.Join(t.TempDir(), "results")
		model, victim := filepath.Join(out, "model.scriptmodel"), command(fit(out)...)
		wait := start(t, victim)
		if done%2 == 0 {
			waitFor(t, model) // However slow the machine, these come after a checkpoint.
		}
		delay := time.Duration(rng.Float64() * float64(window))
		time.Sleep(delay)
		_ = victim.Process.Kill()
		if wait().status == 0 {
			window = delay // The fit was over already, so this kill does not count.
			continue
		}
		done++
		if saved, err := scriptmodel.Load(model); err == nil && saved.Sweeps() < 300 {
			midway++
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("kill %d: %v", done, err)
		}
		succeeds(t, command(fit(out, "--resume", "--checkpoint-every=0")...))
		sameFiles(t, out, want)
	}
	t.Logf("%d of %d kills left a checkpoint from the middle of the fit", midway, kills)
	if midway == 0 && !testing.Short() {
		t.Error("no fit was resumed from its middle")
	}
}

func TestAnInterruptKeepsTheWork(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		out, unbroken := t.TempDir(), t.TempDir()
		sweeps := interruptedFit(t, out, signal)
		longer := fmt.Sprint("--iterations=", sweeps+7)
		got := succeeds(t, command(quickFit(out, longer, "--resume")...))
		mentions(t, got.stderr, fmt.Sprintf("Resuming at sweep %d ", sweeps))
		succeeds(t, command(quickFit(unbroken, longer)...))
		sameFiles(t, out, snapshot(t, unbroken))
	}
}

// interruptedFit returns the sweeps saved by a fit that makes no checkpoints of its own accord.
func interruptedFit(t *testing.T, out string, signal os.Signal) int {
	t.Helper()
	for delay := 100 * time.Millisecond; ; delay *= 2 {
		check(t, os.RemoveAll(out))
		fit := command(quickFit(out, endless, "--checkpoint-every=0")...)
		wait := start(t, fit)
		waitFor(t, out)
		time.Sleep(delay)
		check(t, fit.Process.Signal(signal))
		got := wait()
		if strings.Contains(got.stderr, "before the first sweep") && delay < time.Minute {
			continue
		}
		saved, err := scriptmodel.Load(filepath.Join(out, "model.scriptmodel"))
		check(t, err)
		mentions(t, got.stderr, fmt.Sprintf("interrupted at sweep %d ", saved.Sweeps()), "--resume")
		if got.status != 130 {
			t.Errorf("exit status %d, want 130", got.status)
		}
		return saved.Sweeps()
	}
}

func TestResumeRefusesAnotherFitAndLeavesItAlone(t *testing.T) {
	out := t.TempDir()
	model := filepath.Join(out, "model.scriptmodel")
	succeeds(t, command(quickFit(out)...))
	before := snapshot(t, out)
	fails(t, command(quickFit(out, "--resume", "--rho0=7")...), model, "rho0")
	fails(t, command(quickFit(out, "--resume", "--example=shower")...), model, "other steps")
	fails(t, command(quickFit(out, "--resume", "--iterations=59")...), model, "60 sweeps")
	sameFiles(t, out, before)

	check(t, os.Truncate(model, 500))
	fails(t, command(quickFit(out, "--resume")...), model, "damaged", "without --resume")
}

// A limit on the size of files fails a write halfway, as a full disk does.
func TestAFailedWriteLeavesEarlierResultsWhole(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command(quickFit(out)...))
	before := snapshot(t, out)
	fails(t, limited("-f 4", quickFit(out, "--seed=2")...), "cannot write "+out, "too large")
	fails(t, limited("-f 4", quickFit(out, endless, "--checkpoint-every=1ns")...), filepath.Join(out, "checkpoint.scriptmodel"))
	sameFiles(t, out, before)
}

func TestAnUnwritableFolderIsRefusedBeforeTheFit(t *testing.T) {
	notAFolder := file(t, "results", "")
	fails(t, command(quickFit(notAFolder, endless)...), notAFolder, "not a directory")

	out := t.TempDir()
	check(t, errors.Join(os.Chmod(filepath.Dir(out), 0o755), os.Chmod(out, 0o555)))
	fit := command(quickFit(out, endless)...)
	if os.Getuid() == 0 { // Root may write anywhere.
		const nobody = 65534
		fit.Dir, fit.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	fails(t, fit, out, "permission denied")
}

func TestAnInterruptLeavesAFinishedFitAsItWas(t *testing.T) {
	out, unbroken := t.TempDir(), t.TempDir()
	checkpoint := filepath.Join(out, "checkpoint.scriptmodel")
	succeeds(t, command(quickFit(out)...))
	finished := snapshot(t, out)
	refit := command(quickFit(out, endless, "--seed=2", "--checkpoint-every=1ns")...)
	wait := start(t, refit)
	waitFor(t, checkpoint)
	check(t, refit.Process.Signal(os.Interrupt))
	mentions(t, wait().stderr, checkpoint)
	finished["checkpoint.scriptmodel"] = []byte(read(t, checkpoint))
	sameFiles(t, out, finished)
	mentions(t, succeeds(t, command("label", checkpoint, "--example=coffee", "--out", t.TempDir())).stderr, "unfinished", "of 100000000")

	saved, err := scriptmodel.Load(checkpoint)
	check(t, err)
	longer := fmt.Sprint("--iterations=", saved.Sweeps()+3)
	mentions(t, succeeds(t, command(quickFit(out, longer, "--seed=2", "--resume")...)).stderr, fmt.Sprintf("Resuming at sweep %d ", saved.Sweeps()))
	succeeds(t, command(quickFit(unbroken, longer, "--seed=2")...))
	sameFiles(t, out, snapshot(t, unbroken))
}

// The first release wrote the fixture from tea, with --iterations 30 --seed 7 --chains 2.
func TestAReleasedCheckpointResumesWithItsOwnSettings(t *testing.T) {
	model := file(t, "model.scriptmodel", read(t, "testdata", "release-1-checkpoint.scriptmodel"))
	earlier, err := scriptmodel.Load(model)
	check(t, err)
	got := succeeds(t, command("fit", file(t, "tea.txt", tea), "--resume", "--out", filepath.Dir(model)))
	until := earlier.Config().BurnIn + scriptmodel.Default().Iterations - scriptmodel.Default().BurnIn
	mentions(t, got.stderr, fmt.Sprint("Resuming at sweep 30 of ", until))
	resumed, err := scriptmodel.Load(model)
	check(t, err)
	if want := earlier.Config().Until(until); resumed.Config() != want {
		t.Errorf("got\n%#v\nwant\n%#v", resumed.Config(), want)
	}
}

// That release renumbered positions, and dropped the other columns.
func TestAReleasedCheckpointResumesWithTheTablesOwnPositions(t *testing.T) {
	out := filepath.Dir(file(t, "model.scriptmodel", read(t, "testdata", "release-1-checkpoint.scriptmodel")))
	table := "esd,position,text,age\n"
	for d, writeUp := range strings.Split(strings.TrimSpace(tea), "\n\n") {
		for i, step := range strings.Split(writeUp, "\n") {
			table += fmt.Sprintf("p%d,%d,%s,40\n", d, 10*(i+1), step)
		}
	}
	mentions(t, succeeds(t, command("fit", file(t, "tea.csv", table), "--resume", "--out", out)).stderr, "Resuming at sweep 30")
	mentions(t, read(t, out, "assignments.csv"), "p0,10,boil the water")
}

func TestAReleasedFitWithNothingLeftToSampleKeepsItsScript(t *testing.T) {
	model := file(t, "model.scriptmodel", read(t, "..", "..", "scriptmodel", "testdata", "version-1-default.scriptmodel"))
	earlier, err := scriptmodel.Load(model)
	check(t, err)
	table := "esd,position,text,age\n"
	for _, esd := range earlier.Corpus().ESDs {
		for i, step := range esd.Steps {
			table += fmt.Sprintf("p%s,%d,%q,40\n", esd.ID, 10*(i+1), step.Text)
		}
	}
	succeeds(t, command("fit", file(t, "steps.csv", table), "--keep-column=age", fmt.Sprint("--iterations=", earlier.Sweeps()), "--resume", "--out", filepath.Dir(model)))
	resumed, err := scriptmodel.Load(model)
	check(t, err)
	if got, want := fmt.Sprint(resumed.Events().Records()), fmt.Sprint(earlier.Events().Records()); got != want {
		t.Errorf("the events are\n%s\nwant\n%s", got, want)
	}
	mentions(t, read(t, filepath.Dir(model), "assignments.csv"), "\np1,10,", ",40,")
}

func TestResumingLengthensNoFitUnasked(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command("fit", "--example=coffee", "--iterations=5", "--out", out))
	finished := snapshot(t, out)
	succeeds(t, command("fit", "--example=coffee", "--resume", "--out", out))
	sameFiles(t, out, finished)
}

func TestAnEditLeavesTheCheckpointOfARefit(t *testing.T) {
	out := t.TempDir()
	checkpoint := filepath.Join(out, "checkpoint.scriptmodel")
	succeeds(t, command(quickFit(out)...))
	refit := command(quickFit(out, endless, "--checkpoint-every=1ns")...)
	wait := start(t, refit)
	waitFor(t, checkpoint)
	check(t, refit.Process.Signal(os.Interrupt))
	wait()
	saved := read(t, checkpoint)
	succeeds(t, command("edit", out, "--rename=1=start", "--out", out))
	if read(t, checkpoint) != saved {
		t.Error("the checkpoint has changed")
	}
}
