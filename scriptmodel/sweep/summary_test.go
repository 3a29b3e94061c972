package sweep

import (
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

func TestSummarySpreadsOverSeedsAlone(t *testing.T) {
	rows := table.New(table.Text("scenario"), table.Float("gamma"), table.Int("seed"), table.Float("f1"))
	rows.Add("a", 1e-8, 1, 0.0)
	rows.Add("b", 1e-8, 1, 2.0)
	rows.Add("a", 1e-8, 2, 1.0)
	rows.Add("b", 1e-8, 2, 3.0)
	rows.Add("a", 1e-8, 3, 3.0)
	rows.Add("b", 1e-8, 3, nil)
	rows.Add("a", 2e-8, 1, 5.0)
	fits := rows.Frame()
	for _, c := range []struct {
		got  dataframe.DataFrame
		want string
	}{
		{BySeed(fits, "f1", "gamma"), "gamma,seed,f1\n1e-08,1,1\n1e-08,2,2\n2e-08,1,5\n"},
		{Summary(fits, "f1", "gamma"), "gamma,mean,sd,seeds\n1e-08,1.5,0.7071067811865476,2\n2e-08,5,,1\n"},
		{Summary(fits.Subset([]int{0, 1, 2, 3, 4}), "f1"), "mean,sd,seeds\n2,1,3\n"},
		{Summary(fits.Subset(5), "f1", "gamma"), "gamma,mean,sd,seeds\n"},
	} {
		if got := csv(t, c.got); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
	if err := Summary(fits, "f2").Err; err == nil || !strings.Contains(err.Error(), `"f2"`) {
		t.Errorf("an unknown column: %v", err)
	}
}
