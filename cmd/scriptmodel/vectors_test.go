//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
)

func teaFiles(t *testing.T) (steps, vectors string) {
	t.Setenv("SCRIPTMODEL_VECTORS_MB", "0")
	return file(t, "tea.txt", strings.Repeat("boil water\npour water\ndrink tea\n\n", 4)),
		file(t, "vectors.csv", strings.Repeat("0.9,0.1\n0.5,0.5\n0.1,0.9\n", 4))
}

func TestFitAndLabelTakeAUsersVectors(t *testing.T) {
	steps, vectors := teaFiles(t)
	fitted := t.TempDir()
	fails(t, command("fit", steps, "--vectors", file(t, "few.csv", "0.9,0.1\n"), "--out", fitted), "few.csv", "1 of 12 steps", "row 2")
	fails(t, command("fit", steps, "--vectors", file(t, "nan.csv", "0.9,0.1\nNaN,1\n"), "--out", fitted), "nan.csv", "row 2")
	succeeds(t, command("fit", steps, "--vectors", vectors, "--out", fitted))

	succeeds(t, command("label", fitted, steps, "--vectors", vectors, "--out", t.TempDir()))
	mentions(t, succeeds(t, command("label", fitted, steps, "--out", t.TempDir())).stderr, "their words alone")
	wider := file(t, "wider.csv", strings.Repeat("0.9,0.1,0.2\n", 12))
	fails(t, command("label", fitted, steps, "--vectors", wider, "--out", t.TempDir()), "3 numbers")
}

func TestAModelRemembersItsEncoder(t *testing.T) {
	steps, _ := teaFiles(t)
	fitted, folder := t.TempDir(), testkit.TinyBERT{}.Write(t)
	succeeds(t, command("fit", steps, "--encoder", folder, "--out", fitted))
	succeeds(t, command("label", fitted, steps, "--encoder", folder, "--out", t.TempDir()))
	fails(t, command("label", fitted, steps, "--out", t.TempDir()), "tiny", "--encoder")
	fails(t, command("label", fitted, steps, "--encoder", testkit.TinyBERT{Seed: 1}.Write(t), "--out", t.TempDir()), "checksum")
}

func TestLabelFindsMiniLMOrSaysHowToGetIt(t *testing.T) {
	dir, err := published.MiniLMDir()
	check(t, err)
	if _, err := os.Stat(dir); err != nil {
		t.Skip("needs make encoder")
	}
	steps, _ := teaFiles(t)
	fitted := t.TempDir()
	succeeds(t, command("fit", steps, "--encoder", published.MiniLM, "--out", fitted))
	succeeds(t, command("label", fitted, steps, "--out", t.TempDir()))
	t.Setenv("SCRIPTMODEL_MODELS", t.TempDir())
	fails(t, command("label", fitted, steps, "--out", t.TempDir()), "scriptmodel download encoder")
}

func TestEachTaskGetsTheEncoder(t *testing.T) {
	steps, _ := teaFiles(t)
	out := t.TempDir()
	succeeds(t, command("fit", filepath.Dir(steps), "--each", "--encoder", testkit.TinyBERT{}.Write(t), "--out", out))
	fails(t, command("label", filepath.Join(out, "tea"), steps, "--out", t.TempDir()), "needs its encoder")
}

func TestASweepKeepsFitsWithVectorsApart(t *testing.T) {
	steps, vectors := teaFiles(t)
	grid, out := file(t, "grid.toml", "folds = 2\n[scenarios.tea]\nfiles = ['"+steps+"']\n"), t.TempDir()
	for _, flags := range [][]string{nil, {"--vectors", vectors}, {"--encoder", testkit.TinyBERT{}.Write(t)}} {
		mentions(t, succeeds(t, command(append([]string{"sweep", grid, "--out", out}, flags...)...)).stdout, "1 new, 0 stored, 0 failed")
	}
	fails(t, command("sweep", file(t, "two.toml", `examples = ["coffee", "shower"]`), "--vectors", vectors, "--out", out), "one scenario")
}
