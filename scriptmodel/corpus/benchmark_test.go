package corpus_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// BenchmarkLog reads 450,000 steps, beside the time that it takes only to split the CSV.
func BenchmarkLog(b *testing.B) {
	var table, log strings.Builder
	table.WriteString("case,activity,timestamp\n")
	log.WriteString("<log>\n")
	for id := range 45_000 {
		fmt.Fprintf(&log, `<trace><string key="concept:name" value="c%d"/>`, id)
		for i := range 10 {
			activity, when := fmt.Sprint("stage ", (id+i)%30), time.Unix(int64(1e9+600*(id+i)), 0).UTC()
			fmt.Fprintf(&table, "c%d,%s,%s\n", id, activity, when.Format(time.DateTime))
			log.WriteString(event(activity, timeKey, when.Format(time.RFC3339)))
		}
		log.WriteString("</trace>\n")
	}
	log.WriteString("</log>")
	b.Run("split only", func(b *testing.B) {
		for b.Loop() {
			must(csv.NewReader(strings.NewReader(table.String())).ReadAll())
		}
	})
	for _, file := range [][2]string{{"log.csv", table.String()}, {"log.xes", log.String()}} {
		b.Run(file[0], func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				must(corpus.Input{}.Read(file[0], strings.NewReader(file[1])))
			}
		})
	}
}
