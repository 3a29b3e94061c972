package datasets_test

import (
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/realdata"
)

func TestDeScriptHasItsPublishedSize(t *testing.T) {
	release := datasets.DeScript{Dir: realdata.Dir(t)}
	esds, steps := 0, 0
	for _, name := range release.Scenarios() {
		c, err := release.Scenario(name).Load()
		if err != nil {
			t.Fatal(err)
		}
		esds += len(c.ESDs)
		steps += c.NumSteps()
	}
	if n := len(release.Scenarios()); n != 40 || esds != 3936 || steps != 32870 {
		t.Errorf("%d scenarios, %d ESDs, %d steps; want 40, 3936, 32870", n, esds, steps)
	}
}
