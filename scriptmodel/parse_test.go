package scriptmodel_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A fit sees a corpus only through its text.Steps.
func TestParseGivenBackIsUnderstoodAlike(t *testing.T) {
	stories := surely(corpus.FromSlices([][]string{
		{"Yesterday I felt tired. I filled the kettle and switched it on. It was late, so I drank my tea in bed."},
		{"First I boil some water, then I put a tea bag into my mug. My aunt loves tea. I drink it."},
	}))
	for _, src := range []corpus.Source{datasets.FastFood, stories, writeUps("вскипятить воду; add 1,000 leaves; ?")} {
		saved := surely(table.CSV(surely(scriptmodel.Parse(src))))
		again := surely(corpus.Input{}.Read("parses.csv", bytes.NewReader(saved)))
		want, got := surely(text.Read(src, text.ContentWords)).Steps, surely(text.Read(again, text.ContentWords)).Steps
		for i := range want {
			if !reflect.DeepEqual(got[i], want[i]) {
				t.Errorf("step %d is %+v, and was %+v", i+1, got[i], want[i])
			}
		}
	}
}
