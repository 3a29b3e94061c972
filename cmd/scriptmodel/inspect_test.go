//go:build unix

package main_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestALogIsInspectedAndItsWaitsReported(t *testing.T) {
	var rows strings.Builder
	for i := range 12 {
		fmt.Fprintf(&rows, "%d,drink the tea,15/03/2024 09:05\n%[1]d,boil the water,15/03/2024 09:00\n", i+1)
	}
	path, out := file(t, "log.csv", "case,activity,time\n"+rows.String()), filepath.Join(t.TempDir(), "out")
	said := []string{"12 write-ups with 24 steps", "--esd-column case --time-column time", "1  boil the water"}
	mentions(t, succeeds(t, command("inspect", path)).stdout, said...)
	mentions(t, succeeds(t, command("fit", path, "--out", out)).stderr, said...)
	mentions(t, read(t, out, "arrows.csv"), "boil the water,drink the tea,then,12,", ",300\n")
}
