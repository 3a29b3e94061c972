//go:build unix

package encoder

import (
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkEncode measures MiniLM's CPU time on all cores. With -python, as in
// "make encoder-benchmark", it also gives its ratio to onnxruntime's.
func BenchmarkEncode(b *testing.B) {
	e := downloaded(b)
	must(e.Encode(b.Context(), []string{"load the weights"}, Options{}))
	for _, c := range []struct {
		name  string
		texts []string
	}{{"steps", randomTexts(800, 2, 14)}, {"paragraphs", randomTexts(64, 100, 250)}} {
		b.Run(c.name, func(b *testing.B) {
			start := cpuSeconds(b)
			for b.Loop() {
				must(e.Encode(b.Context(), c.texts, Options{}))
			}
			ours := (cpuSeconds(b) - start) / float64(b.N)
			b.ReportMetric(1000*ours/float64(len(c.texts)), "cpu-ms/text")
			if *python != "" {
				theirs := must(strconv.ParseFloat(strings.TrimSpace(string(runPython(b, c.texts, "onnx_time.py"))), 64))
				b.ReportMetric(ours/theirs, "x-onnxruntime")
			}
		})
	}
}
