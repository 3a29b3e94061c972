package cluster

import (
	"fmt"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// wordless returns one ESD whose steps have these seeds.
func wordless(names int, seeds ...int) *gibbs.Data {
	data := &gibbs.Data{Starts: []int{0, len(seeds)}, NumSeeds: names}
	for _, seed := range seeds {
		data.Steps = append(data.Steps, gibbs.Step{Seed: seed})
	}
	return data
}

const unnamed = gibbs.NoSeed

func ExampleJoin() {
	// Types 4 and 7 both hold an example of name 0.
	data := wordless(2, 0, unnamed, 0, unnamed, 1, unnamed)
	fmt.Println(Join(data, [][]uint8{{4, 4, 7, 7, 2, 2}}))
	// Output: [[4 4 4 4 2 2]]
}

func TestAStrayExampleDoesNotNameALargeEvent(t *testing.T) {
	data := wordless(1, 0, 0, 0, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed)
	draw := []uint8{0, 0, 1, 1, 1, 1, 2, 2, 2, 2}
	if joined := Join(data, [][]uint8{draw})[0]; !slices.Equal(joined, draw) {
		t.Errorf("joined %v into %v", draw, joined)
	}
}
