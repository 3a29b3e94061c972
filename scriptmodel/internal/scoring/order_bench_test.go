package scoring

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkOrdering has ten times the write-ups and the clusters in its second case.
func BenchmarkOrdering(b *testing.B) {
	for _, clusters := range []int{100, 1000} {
		rng := rand.New(rand.NewPCG(1, 2))
		steps := make([]Step, 100*clusters)
		for i := range steps {
			steps[i] = Step{i / 10, fmt.Sprint(2*(i%10) + rng.IntN(2)), rng.IntN(clusters)}
		}
		b.Run(fmt.Sprint(clusters, " clusters"), func(b *testing.B) {
			for b.Loop() {
				Ordering(steps, cmp.Less[int])
			}
		})
	}
}
