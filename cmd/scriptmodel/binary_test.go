//go:build unix

// These tests run the built command as a user would.
package main_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// binary is the path of the built command.
var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	if name := os.Getenv(callVariable); name != "" {
		return makeCall(name)
	}
	dir, err := os.MkdirTemp("", "scriptmodel")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "scriptmodel")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	// One test runs the command as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	m.Run()
	return nil
}

// An outcome is what a finished process printed, and its exit status.
type outcome struct {
	stdout, stderr string
	status         int
}

func command(args ...string) *exec.Cmd { return exec.Command(binary, args...) }

// limited is command under a shell's ulimit, such as "-f 8".
func limited(limit string, args ...string) *exec.Cmd {
	return exec.Command("sh", slices.Concat([]string{"-c", "ulimit " + limit + ` && exec "$@"`, "sh", binary}, args)...)
}

// start starts cmd and returns a function that waits for its end.
func start(t testing.TB, cmd *exec.Cmd) (wait func() outcome) {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	return func() outcome {
		_ = cmd.Wait()
		return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	}
}

func succeeds(t testing.TB, cmd *exec.Cmd) outcome {
	t.Helper()
	got := start(t, cmd)()
	if got.status != 0 {
		t.Fatalf("%v: exit status %d\n%s", cmd, got.status, got.stderr)
	}
	return got
}

// fails expects exit status 1 (a panic gives 2) and a message with all of the words.
func fails(t testing.TB, cmd *exec.Cmd, words ...string) {
	t.Helper()
	got := start(t, cmd)()
	if got.status != 1 {
		t.Errorf("%v: exit status %d, want 1\n%.2000s", cmd, got.status, got.stderr)
	}
	mentions(t, got.stderr, words...)
}

func mentions(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from:\n%.2000s", word, text)
		}
	}
}

// file writes text to a new file of that name and returns its path.
func file(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot returns a folder's entries by name, hidden ones too but for the record of what was written, with the bytes of those that are files.
func snapshot(t testing.TB, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], _ = os.ReadFile(filepath.Join(dir, entry.Name()))
	}
	delete(files, ".scriptmodel-written")
	return files
}

func sameFiles(t testing.TB, dir string, want map[string][]byte) {
	t.Helper()
	got := snapshot(t, dir)
	if got, want := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)); !slices.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
	for name, data := range want {
		if !bytes.Equal(got[name], data) {
			t.Errorf("%s differs", name)
		}
	}
}

// waitFor returns once a file matches the pattern.
func waitFor(t testing.TB, pattern string) {
	t.Helper()
	for begun := time.Now(); time.Since(begun) < time.Minute; time.Sleep(time.Millisecond) {
		if found, _ := filepath.Glob(pattern); len(found) > 0 {
			return
		}
	}
	t.Fatalf("%s never appeared", pattern)
}
