package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// noisyDraws plants events of equal size. Each draw numbers them in its own way,
// and gives a share of the steps a random label.
func noisyDraws(rng *rand.Rand, draws, steps, events int, noise float64) (all [][]uint8, truth []int) {
	for i := range steps {
		truth = append(truth, i%events)
	}
	for range draws {
		draw := make([]uint8, steps)
		for i, e := range truth {
			if rng.Float64() < noise {
				e = rng.IntN(events)
			}
			draw[i] = uint8(e)
		}
		all = append(all, draw)
	}
	return relabelled(rng, all), truth
}

func relabelled(rng *rand.Rand, draws [][]uint8) (renamed [][]uint8) {
	for _, draw := range draws {
		labels, draw := rng.Perm(256), slices.Clone(draw)
		for i, label := range draw {
			draw[i] = uint8(labels[label])
		}
		renamed = append(renamed, draw)
	}
	return renamed
}

// A matrix is the co-assignment matrix that the package avoids building.
type matrix [][]float64

func newMatrix(draws [][]uint8) matrix {
	m := make(matrix, len(draws[0]))
	for i := range m {
		m[i] = make([]float64, len(m))
		for j := range m {
			for _, draw := range draws {
				if draw[i] == draw[j] {
					m[i][j] += 1 / float64(len(draws))
				}
			}
		}
	}
	return m
}

func (m matrix) mean(rows, columns []int) float64 {
	sum := 0.0
	for _, i := range rows {
		for _, j := range columns {
			sum += m[i][j]
		}
	}
	return sum / float64(len(rows)*len(columns))
}

// members lists the steps of each cluster, which must count from 1 without a gap.
func members(t *testing.T, clusters []int) [][]int {
	t.Helper()
	groups := make([][]int, slices.Max(clusters))
	for i, c := range clusters {
		groups[c-1] = append(groups[c-1], i)
	}
	if slices.ContainsFunc(groups, func(group []int) bool { return len(group) == 0 }) {
		t.Fatalf("a cluster is empty in %v", clusters)
	}
	return groups
}

func samePartition[A, B comparable](a []A, b []B) bool {
	for i := range a {
		if slices.Index(a, a[i]) != slices.Index(b, b[i]) {
			return false
		}
	}
	return len(a) == len(b)
}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(2013, 7)) }

func TestSupportIsThatOfTheMatrix(t *testing.T) {
	draws, _ := noisyDraws(newRand(), 9, 60, 5, 0.4)
	m, clusters := newMatrix(draws), consensus(draws)
	groups := members(t, clusters)
	confidence, coAssignment := Support(draws, clusters)
	for i, c := range clusters {
		if want := m.mean([]int{i}, groups[c-1]); !(math.Abs(confidence[i]-want) < 1e-6) {
			t.Errorf("step %d has confidence %v, want %v", i, confidence[i], want)
		}
	}
	for a := range groups {
		for b := range groups {
			if want := m.mean(groups[a], groups[b]); !(math.Abs(coAssignment[a][b]-want) < 1e-6) {
				t.Errorf("clusters %d and %d have co-assignment %v, want %v", a+1, b+1, coAssignment[a][b], want)
			}
		}
	}
}

func TestReassignPicksTheHighestAffinityInTheMatrix(t *testing.T) {
	draws, _ := noisyDraws(newRand(), 9, 80, 4, 0.5)
	m, clusters := newMatrix(draws), make([]int, 80)
	for i := range clusters {
		clusters[i] = 1 + int(math.Sqrt(float64(i))) // of unequal sizes
	}
	groups := members(t, clusters)
	newTally(draws, clusters).reassign(clusters)
	for i, c := range clusters {
		var closeness []float64
		for _, group := range groups {
			size := float64(len(group))
			closeness = append(closeness, m.mean([]int{i}, group)*size/(size+damping*float64(len(m))))
		}
		if closeness[c-1] < slices.Max(closeness)-1e-12 {
			t.Errorf("step %d went to cluster %d of %.3f", i, c, closeness)
		}
	}
}

func TestPartitionIgnoresHowDrawsAreLabelled(t *testing.T) {
	rng := newRand()
	for _, noise := range []float64{0.2, 0.5, 1} {
		draws, _ := noisyDraws(rng, 12, 400, 10, noise)
		if !slices.Equal(consensus(draws), consensus(relabelled(rng, draws))) {
			t.Errorf("at noise %v, renaming the labels changed the consensus", noise)
		}
	}
}

func TestPartitionFindsPlantedEventsThatNoDrawHas(t *testing.T) {
	// The larger corpus has more cells than the search starts from.
	for _, steps := range []int{100, 3000} {
		// Noise now and then leaves a step in a cluster of its own.
		const trials, least = 10, 7
		rng, found := newRand(), 0
		for range trials {
			draws, truth := noisyDraws(rng, 32, steps, 10, 0.08)
			if samePartition(consensus(draws), truth) && !slices.ContainsFunc(draws, func(draw []uint8) bool { return samePartition(draw, truth) }) {
				found++
			}
		}
		if t.Logf("%d steps: just the planted events were found in %d of %d trials", steps, found, trials); found < least {
			t.Fail()
		}
	}
}

func TestUnanimousDrawsAreTheirOwnConsensus(t *testing.T) {
	everyLabel := make([]uint8, 256)
	for i := range everyLabel {
		everyLabel[i] = uint8(i)
	}
	for _, draw := range [][]uint8{{9}, {3, 3, 3}, append(make([]uint8, 200), 1), everyLabel} {
		for _, copies := range []int{1, 5} {
			clusters := consensus(relabelled(newRand(), slices.Repeat([][]uint8{draw}, copies)))
			if members(t, clusters); !samePartition(clusters, draw) {
				t.Errorf("%d copies of %v gave %v", copies, draw, clusters)
			}
		}
	}
}
