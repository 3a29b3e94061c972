package browsertest

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// BenchmarkResponse times, by the page's clock, two things that a user waits
// for, against a cell that only imports gota and gonum/plot. It reports medians
// and their ratios: move/empty should be at most 1, and stored/empty at most 2.
// The move is timed again on a corpus with an encoder's vectors, as encoded/empty.
// The stored fit is shown as it prints, and then as a table and a graph.
//
// The cells take turns, so that each is linked anew, as a cell is in a lesson.
// Every move goes to settings that are not in the store.
func BenchmarkResponse(b *testing.B) {
	const emptyCell, storedCell, graphCell, slidersCell, encodedCell = 1, 2, 3, 4, 5
	l := startLab(b, makeLab)
	l.open("speed.ipynb", notebookOf(b, setUpCell,
		"import (\n\t\"github.com/go-gota/gota/dataframe\"\n\t\"gonum.org/v1/plot\"\n)\n%%\n_, _ = dataframe.New(), plot.New()",
		"%%\nnb.Show(nb.Fit(datasets.Coffee, scriptmodel.Default()))",
		"%%\nfit := nb.Fit(datasets.Coffee, scriptmodel.Default())\nnb.Show(fit.Events(), plots.Script(fit))",
		exploreCell,
		`import "github.com/scriptmodel/toolkit/scriptmodel/encoder"
%%
nb.Explore(nb.Must(encoder.Embed(nb.Context(), datasets.Coffee, encoder.MiniLM, encoder.Options{})), scriptmodel.Default())`), true)
	for _, warmUp := range []int{0, emptyCell, storedCell} {
		l.run(warmUp)
	}

	var empty, stored, graph, move, encoded []time.Duration
	for b.Loop() {
		empty = append(empty, l.run(emptyCell))
		stored = append(stored, l.run(storedCell))
		l.awaitText(outputOf(storedCell), "from the store")
		graph = append(graph, l.run(graphCell))

		move = append(move, timeAMove(l, slidersCell, len(move)))
		encoded = append(encoded, timeAMove(l, encodedCell, len(encoded)))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(empty), "empty-ms")
	b.ReportMetric(median(move), "move-ms")
	b.ReportMetric(median(stored), "stored-ms")
	b.ReportMetric(median(graph), "graph-ms")
	b.ReportMetric(median(graph)/median(empty), "graph/empty")
	b.ReportMetric(median(move)/median(empty), "move/empty")
	b.ReportMetric(median(encoded)/median(empty), "encoded/empty")
	b.ReportMetric(median(stored)/median(empty), "stored/empty")
}

// timeAMove runs a cell, sets its seed's slider to the stop after round, and waits
// until the new fit's script has been decoded and a frame has been drawn.
func timeAMove(l *lab, cell, round int) time.Duration {
	l.start(cell)
	defer func() {
		l.press("finish")
		l.finish()
		l.command("notebook:clear-all-cell-outputs")
	}()
	l.awaitFit("")
	slider := element(control("seed"))
	if stops := eval[int](l, "Number("+slider+".max)"); round >= stops {
		l.t.Fatalf("there are only %d new seeds: use -benchtime=%[1]dx or less", stops)
	}
	return milliseconds(eval[float64](l, fmt.Sprintf(`(async slider => {
		const began = performance.now();
		slider.value = %d;
		slider.dispatchEvent(new Event("input", {bubbles: true}));
		while (!%s?.textContent.startsWith("Seed")) await new Promise(requestAnimationFrame);
		await %s.decode();
		await new Promise(requestAnimationFrame);
		return performance.now() - began;
	})(%s)`, round+1, element(current+changes), element(current+script), slider)))
}

func median(times []time.Duration) float64 {
	return float64(slices.Sorted(slices.Values(times))[len(times)/2]) / float64(time.Millisecond)
}
