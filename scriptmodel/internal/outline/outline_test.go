package outline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

func result(events [][]int) *scriptmodel.Result {
	steps := []string{"", "boil water", "get cup", "add milk", "stir", "wait", "drink", "rinse cup"}
	var esds [][]string
	for _, sequence := range events {
		var esd []string
		for _, e := range sequence {
			esd = append(esd, steps[e])
		}
		esds = append(esds, esd)
	}
	c, err := corpus.FromSlices(esds)
	if err != nil {
		panic(err)
	}
	r, err := scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events})
	if err != nil {
		panic(err)
	}
	return r
}

func Example() {
	o := outline.Of(result([][]int{{1, 2, 4}, {1, 2, 3, 4}, {1, 2, 4}, {2, 1, 4}, {2, 1, 3, 4}}))
	for _, node := range o.Nodes {
		fmt.Println(node.Name, node.Participants, node.Share, node.Optional, node.Free)
	}
	for _, arrow := range o.Arrows {
		fmt.Println(arrow.From, "->", arrow.To)
	}
	// Output:
	// boil water [water] 1 false true
	// get cup [cup] 1 false true
	// add milk [milk] 0.4 true false
	// stir [] 1 false false
	// 1 -> 3
	// 2 -> 3
	// 3 -> 4
}

func TestRareEventsHaveNoArrows(t *testing.T) {
	o := outline.Of(result(append(slices.Repeat([][]int{{1, 2, 4, 5, 6}}, 20), []int{2, 3, 4})))
	for _, node := range o.Nodes {
		if node.Rare != (node.Event == 3) {
			t.Errorf("%+v", node)
		}
	}
	if len(o.Arrows) != 4 || o.Arrows[1].From != 2 || o.Arrows[1].To != 4 {
		t.Errorf("arrows: %v", o.Arrows)
	}
}

func TestNoPathIsRedundantOrOrdersAFreePair(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	freePairs := 0
	for range 60 {
		events := [][]int{{1, 2, 3, 4, 5, 6, 7}}
		for range 12 {
			sequence := slices.DeleteFunc(slices.Clone(events[0]), func(e int) bool { return e > 1 && random.IntN(3) == 0 })
			for range 2 {
				i := random.IntN(len(sequence))
				j := min(i+1+random.IntN(2), len(sequence)-1)
				sequence[i], sequence[j] = sequence[j], sequence[i]
			}
			events = append(events, sequence)
		}
		r := result(events)
		o := outline.Of(r)
		var paths func(from, to int) int
		paths = func(from, to int) (n int) {
			if from == to {
				return 1
			}
			for _, a := range o.Arrows {
				if a.From == from {
					n += paths(a.To, to)
				}
			}
			return n
		}
		for _, a := range o.Arrows {
			if paths(a.From, a.To) != 1 || a.Probability < 0.5 {
				t.Fatalf("arrow %v of %v", a, o.Arrows)
			}
		}
		df := r.Precedence()
		after, p, esds := table.Ints(df, "after"), df.Col("probability").Float(), table.Ints(df, "esds")
		for row, before := range table.Ints(df, "before") {
			if before < after[row] && p[row] < 0.7 && esds[row] >= 5 {
				freePairs++
				if paths(before, after[row]) > 0 || !o.Nodes[before-1].Free {
					t.Fatalf("%d precedes %d with probability %.2f, but the outline is %v", before, after[row], p[row], o)
				}
			}
		}
	}
	if freePairs == 0 {
		t.Error("no case had a free pair")
	}
}
