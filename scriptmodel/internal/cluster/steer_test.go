package cluster

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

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

const none = gibbs.NoSeed

func ExampleJoin() {
	// Types 4 and 7 both hold an example of name 0.
	data := wordless(2, 0, none, 0, none, 1, none)
	fmt.Println(Join(data, [][]uint8{{4, 4, 7, 7, 2, 2}}))
	// Output: [[4 4 4 4 2 2]]
}

func TestAStrayExampleDoesNotNameALargeEvent(t *testing.T) {
	data := wordless(1, 0, 0, 0, none, none, none, none, none, none, none)
	draw := []uint8{0, 0, 1, 1, 1, 1, 2, 2, 2, 2}
	if joined := Join(data, [][]uint8{draw})[0]; !slices.Equal(joined, draw) {
		t.Errorf("joined %v into %v", draw, joined)
	}
}

func TestEachNameHasAClusterOfItsOwn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		data := &gibbs.Data{Starts: []int{0}, NumWords: 6, NumSeeds: 1 + rng.IntN(4)}
		for len(data.Steps) < 20 {
			for range 1 + rng.IntN(6) {
				data.Steps = append(data.Steps, gibbs.Step{Words: rng.Perm(6)[:rng.IntN(3)], Seed: none})
			}
			data.Starts = append(data.Starts, len(data.Steps))
		}
		for n, i := range rng.Perm(len(data.Steps))[:data.NumSeeds+rng.IntN(8)] {
			data.Steps[i].Seed = n % data.NumSeeds
		}
		draws, types := make([][]uint8, 1+rng.IntN(4)), 1+rng.IntN(6)
		for s := range draws {
			for range data.Steps {
				draws[s] = append(draws[s], uint8(rng.IntN(types)))
			}
		}
		for i, cluster := range Partition(data, draws) {
			if seed := data.Steps[i].Seed; cluster < 1 || seed != none && cluster != seed+1 {
				t.Fatalf("step %d, of seed %d, is in cluster %d", i, seed, cluster)
			}
		}
	}
}

func TestSmoothAgainstEnumeration(t *testing.T) {
	const steps, k, paths = 3, 3, 27
	rng := rand.New(rand.NewPCG(3, 4))
	evidence, next, want := table(steps, k), table(k+1, k+1), table(steps, k)
	for _, row := range slices.Concat(evidence, next) {
		for c := range row {
			row[c] = rng.Float64()
		}
	}
	for code := range paths {
		path, p, previous := []int{code % k, code / k % k, code / k / k}, 1.0, k
		for j, c := range path {
			p, previous = p*next[previous][c]*evidence[j][c], c
		}
		for j, c := range path {
			want[j][c] += p * next[previous][k]
		}
	}
	got := table(steps, k)
	smooth(got, evidence, next)
	for j := range want {
		if normalize(want[j]); floats.Distance(got[j], want[j], math.Inf(1)) > 1e-12 {
			t.Errorf("step %d: got %v, want %v", j, got[j], want[j])
		}
	}
}
