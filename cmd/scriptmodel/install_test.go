//go:build unix

package main_test

import (
	"debug/buildinfo"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

var (
	install = flag.Bool("install", false, "test go install and make dist, which compile everything afresh")
	cross   = flag.String("cross", "", "other platforms to build, such as \"darwin-arm64 windows-amd64\"")
)

const (
	module   = "github.com/scriptmodel/toolkit"
	tag      = "v0.0.1-test"
	checkout = "../.."
)

func skipUnlessInstalling(t *testing.T) {
	t.Helper()
	if !*install {
		t.Skip("compiles everything afresh: run make install-test")
	}
}

// runsAlone fits an example in an empty folder, with an empty environment, and returns what was printed.
func runsAlone(t *testing.T, path string) string {
	t.Helper()
	fit := exec.Command(path, "fit", "--example", "coffee", "--out", "results")
	fit.Dir, fit.Env = t.TempDir(), []string{}
	printed := succeeds(t, fit).stdout
	mentions(t, printed, "coffee")
	mentions(t, read(t, fit.Dir, "results", "report.html"), "coffee")
	if len(snapshot(t, fit.Dir)) != 1 {
		t.Error("the command wrote outside --out")
	}
	return printed
}

// tagLocally tags the last commit in a local repository, and returns a function
// that makes go commands which fetch the module from there. Dependencies come
// from the module cache, so nothing reaches the network.
func tagLocally(t *testing.T, work string) (goCommand func(args ...string) *exec.Cmd) {
	t.Helper()
	repository := filepath.Join(work, "toolkit")
	succeeds(t, exec.Command("git", "clone", "--quiet", "--bare", checkout, repository))
	succeeds(t, exec.Command("git", "-C", repository, "tag", tag, "HEAD"))
	succeeds(t, exec.Command("go", "mod", "download"))
	cache := strings.TrimSpace(succeeds(t, exec.Command("go", "env", "GOMODCACHE")).stdout)
	return func(args ...string) *exec.Cmd {
		cmd := exec.Command("go", args...)
		cmd.Dir = work
		cmd.Env = append(os.Environ(),
			"GIT_CONFIG_COUNT=1",
			"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf",
			"GIT_CONFIG_VALUE_0=https://"+module,
			"GIT_ALLOW_PROTOCOL=file",
			"GONOPROXY="+module,
			"GOPROXY=file://"+filepath.Join(cache, "cache", "download"),
			"GOSUMDB=off",
			"GOMODCACHE="+filepath.Join(work, "modules"), // The made-up tag must not stay in the real cache.
			"GOBIN="+work,
			"GOWORK=off",
			// As in make dist, so that the dependencies are compiled once for all these tests.
			"GOFLAGS=-trimpath -modcacherw "+os.Getenv("GOFLAGS"),
			"CGO_ENABLED=0",
		)
		return cmd
	}
}

// importer is a program of another module.
const importer = `package main

import (
	"context"
	"fmt"
	"log"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

func main() {
	fit, err := scriptmodel.Fit(context.Background(), datasets.Coffee, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(fit)
}
`

func TestInstallFromGit(t *testing.T) {
	skipUnlessInstalling(t)
	work := t.TempDir()
	goCommand := tagLocally(t, work)
	succeeds(t, goCommand("install", module+"/cmd/scriptmodel@"+tag))

	check(t, os.WriteFile(filepath.Join(work, "main.go"), []byte(importer), 0o600))
	succeeds(t, goCommand("mod", "init", "example.com/study"))
	succeeds(t, goCommand("get", module+"@"+tag))
	imported := succeeds(t, goCommand("run", "-mod=mod", "main.go")).stdout

	check(t, os.RemoveAll(filepath.Join(work, "modules"))) // The command must not need its source.
	installed := filepath.Join(work, "scriptmodel")
	mentions(t, succeeds(t, exec.Command(installed, "--version")).stdout, tag)
	mentions(t, runsAlone(t, installed), strings.TrimSpace(imported))
	mentions(t, imported, "coffee")
}

// Only this machine's build can be run. The others are checked to be the
// command, built for their system without C libraries.
func TestInstallFromDist(t *testing.T) {
	skipUnlessInstalling(t)
	dist, native := t.TempDir(), runtime.GOOS+"-"+runtime.GOARCH
	for _, platform := range append(strings.Fields(*cross), native) {
		succeeds(t, exec.Command("make", "-C", checkout, "dist", "DIST="+dist, "PLATFORMS="+platform))
		system, architecture, _ := strings.Cut(platform, "-")
		name := "scriptmodel"
		if system == "windows" {
			name += ".exe"
		}
		info, err := buildinfo.ReadFile(filepath.Join(dist, platform, name))
		check(t, err)
		mentions(t, info.String(), module+"/cmd/scriptmodel", "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0", "vcs.revision=")
		mentions(t, read(t, dist, platform, "NOTICE"), "WordNet")
		mentions(t, read(t, dist, platform, "THIRD-PARTY-LICENSES"), "gonum.org/v1/gonum")
	}
	runsAlone(t, filepath.Join(dist, native, "scriptmodel"))
}
