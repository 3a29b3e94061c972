package export_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

// BenchmarkExport reports the time to write as a share of the time to fit DeScript's bus scenario.
func BenchmarkExport(b *testing.B) {
	bus := datasets.DeScript{Dir: testkit.DataDir(b)}.Scenario("riding on a bus")
	begun := time.Now()
	r := must(scriptmodel.Fit(b.Context(), bus, scriptmodel.Default()))
	fitting := time.Since(begun)
	for _, writer := range []struct {
		name  string
		write func(*scriptmodel.Result, string) error
	}{{"Dir", export.Dir}, {"Report", export.Report}, {"XES", export.XES}, {"Save", (*scriptmodel.Result).Save}} {
		b.Run(writer.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "out")
			for b.Loop() {
				must(0, writer.write(r, path))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/fitting.Seconds(), "fits/op")
		})
	}
}
