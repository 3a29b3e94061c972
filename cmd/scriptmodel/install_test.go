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

var install = flag.Bool("install", false, "test go install and make dist, which build for minutes")

const (
	module   = "github.com/scriptmodel/toolkit"
	checkout = "../.."
)

func skipUnlessInstalling(t *testing.T) {
	t.Helper()
	if !*install {
		t.Skip("builds for minutes: run make install-test")
	}
}

// runsAlone fits an example in an empty folder, with an empty environment.
func runsAlone(t *testing.T, path string) {
	t.Helper()
	fit := exec.Command(path, "fit", "--example", "coffee", "--out", "results")
	fit.Dir, fit.Env = t.TempDir(), []string{}
	mentions(t, succeeds(t, fit).stdout, "coffee")
	mentions(t, read(t, fit.Dir, "results", "report.html"), "coffee")
	if len(snapshot(t, fit.Dir)) != 1 {
		t.Error("the command wrote outside --out")
	}
}

// The last commit is installed from a local repository. Dependencies come
// from the module cache, so nothing reaches the network.
func TestInstallFromGit(t *testing.T) {
	skipUnlessInstalling(t)
	work := t.TempDir()
	repository := filepath.Join(work, "toolkit")
	succeeds(t, exec.Command("git", "clone", "--quiet", "--bare", checkout, repository))
	succeeds(t, exec.Command("git", "-C", repository, "tag", "v0.0.1-test", "HEAD"))
	succeeds(t, exec.Command("go", "mod", "download"))
	cache := strings.TrimSpace(succeeds(t, exec.Command("go", "env", "GOMODCACHE")).stdout)

	goInstall := exec.Command("go", "install", "-trimpath", "-modcacherw", module+"/cmd/scriptmodel@v0.0.1-test")
	goInstall.Dir = work
	goInstall.Env = append(os.Environ(),
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module,
		"GIT_ALLOW_PROTOCOL=file",
		"GOPRIVATE="+module,
		"GONOPROXY="+module,
		"GOPROXY=file://"+filepath.Join(cache, "cache", "download"),
		"GOSUMDB=off",
		"GOMODCACHE="+filepath.Join(work, "modules"), // The made-up tag must not stay in the real cache.
		"GOBIN="+work,
		"CGO_ENABLED=0",
	)
	succeeds(t, goInstall)
	installed := filepath.Join(work, "scriptmodel")
	check(t, os.RemoveAll(filepath.Join(work, "modules")))
	mentions(t, succeeds(t, exec.Command(installed, "--version")).stdout, "v0.0.1-test")
	runsAlone(t, installed)
}

// Only this machine's build can be run. The others are checked to be the
// command, built for their system without C libraries.
func TestInstallFromDist(t *testing.T) {
	skipUnlessInstalling(t)
	dist, native := t.TempDir(), runtime.GOOS+"-"+runtime.GOARCH
	builds := map[string]string{"linux-amd64": "scriptmodel", "darwin-arm64": "scriptmodel", "windows-amd64": "scriptmodel.exe"}
	builds[native] = "scriptmodel"
	for platform, name := range builds {
		succeeds(t, exec.Command("make", "-C", checkout, "dist", "DIST="+dist, "PLATFORMS="+platform))
		info, err := buildinfo.ReadFile(filepath.Join(dist, platform, name))
		check(t, err)
		system, architecture, _ := strings.Cut(platform, "-")
		mentions(t, info.String(), module+"/cmd/scriptmodel", "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0")
	}
	runsAlone(t, filepath.Join(dist, native, "scriptmodel"))
}
