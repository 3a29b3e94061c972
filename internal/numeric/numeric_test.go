package numeric

import (
	"math"
	"reflect"
	"testing"
)

func TestArithmetic(t *testing.T) {
	unit := Sparse{{0, 3}, {5, 4}}.Normalize()
	for name, c := range map[string]struct{ got, want float64 }{
		"the logistic of a logit":      {Logistic(Logit(0.25)), 0.25},
		"2 * 3 * 4":                    {math.Exp(LogRising(2, 3)), 24},
		"a unit vector's length":       {unit.SquaredLength(), 1},
		"its product with a shorter":   {unit.Dot([]float64{10, 1}), 6},
		"the length of a normalized 0": {Sparse{{0, 0}}.Normalize().SquaredLength(), 0},
	} {
		if !(math.Abs(c.got-c.want) < 1e-9) {
			t.Errorf("%s is %v, want %v", name, c.got, c.want)
		}
	}
}

func TestARowOfATableDoesNotGrowIntoTheNext(t *testing.T) {
	rows := Table[int](2, 2)
	if rows[0] = append(rows[0], 7); !reflect.DeepEqual(rows, [][]int{{0, 0, 7}, {0, 0}}) {
		t.Errorf("the rows are %v", rows)
	}
}

func TestMembersLeaveOutNegativeLabels(t *testing.T) {
	if got := Members([]int{2, -1, 0, 2}, 3); !reflect.DeepEqual(got, [][]int{{2}, nil, {0, 3}}) {
		t.Errorf("the members are %v", got)
	}
}
