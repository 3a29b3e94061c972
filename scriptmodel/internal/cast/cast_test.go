package cast

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/weights"
)

// plainLink joins the best pair of groups each time, from the items' own affinities.
func plainLink(affinity [][]float64, sizes []float64, threshold float64) []int {
	groups := make([]int, len(sizes))
	for i := range groups {
		groups[i] = i
	}
	mean := func(a, b int) float64 {
		var sum, total float64
		for i := range groups {
			for j := range groups {
				if groups[i] == a && groups[j] == b {
					sum += sizes[i] * sizes[j] * affinity[i][j]
					total += sizes[i] * sizes[j]
				}
			}
		}
		return sum / total // NaN if either group is gone
	}
	for {
		best, kept, gone := threshold, 0, 0
		for b := range groups {
			for a := range b {
				if m := mean(a, b); m >= best {
					best, kept, gone = m, a, b
				}
			}
		}
		if kept == gone {
			return groups
		}
		for i := range groups {
			if groups[i] == gone {
				groups[i] = kept
			}
		}
	}
}

func TestLinkAgreesWithJoiningTheBestPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) // its draws have no ties
		n, threshold := rng.IntN(14), rng.Float64()
		affinity, sizes := make([][]float64, n), make([]float64, n)
		for i := range n {
			affinity[i], sizes[i] = make([]float64, n), float64(1+rng.IntN(9))
			for j := range i {
				affinity[i][j] = rng.Float64()
				affinity[j][i] = affinity[i][j]
			}
		}
		want := plainLink(affinity, sizes, threshold)
		if got := cluster.Link(affinity, sizes, threshold); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestTypesFollowHeadsAndCountFromZero(t *testing.T) {
	mention := rapid.Custom(func(t *rapid.T) Mention {
		step := rapid.IntRange(0, 30).Draw(t, "step")
		return Mention{
			ESD: step / 3, Step: step, Event: step % 3,
			Head: rapid.SampledFrom([]string{"cup", "mug", "glass", "waiter", "", "水"}).Draw(t, "head"),
			Verb: rapid.SampledFrom([]string{"fill", ""}).Draw(t, "verb"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		mentions, core := rapid.SliceOf(mention).Draw(t, "mentions"), rapid.IntRange(1, 7).Draw(t, "core")
		types := cast(mentions, weights.Shipped(), core)
		typeOf, next := map[string]int{}, 0
		for i, m := range mentions {
			if known, ok := typeOf[m.Head]; ok && known != types[i] || types[i] > next {
				t.Fatalf("mention %d has type %d in %v", i, types[i], types)
			}
			typeOf[m.Head], next = types[i], max(next, types[i]+1)
		}
		if again := cast(mentions, weights.Shipped(), core); !slices.Equal(again, types) {
			t.Fatalf("got %v, then %v", types, again)
		}
	})
}

// hangingPictures has write-ups in which someone fetches a tool, drives a nail
// into a wall with it, and hangs a picture on the nail.
func hangingPictures(esds int) []Mention {
	var mentions []Mention
	for esd := range esds {
		tool := []string{"hammer", "hammer", "mallet"}[esd%3]
		picture := []string{"picture", "painting", "picture", "picture", "photo"}[esd%5]
		for event, step := range [][]Mention{
			{{Verb: "fetch", Head: tool}, {Verb: "fetch", Head: "nail"}},
			{{Verb: "drive", Head: "nail"}, {Verb: "drive", Preposition: "into", Head: "wall"}, {Verb: "drive", Preposition: "with", Head: tool}},
			{{Verb: "hang", Head: picture}, {Verb: "hang", Preposition: "on", Head: "nail"}},
		} {
			for _, m := range step {
				m.ESD, m.Step, m.Event = esd, 3*esd+event, event
				mentions = append(mentions, m)
			}
		}
	}
	return mentions
}

func TestSynonymsJoinAtAnySize(t *testing.T) {
	want := map[string]int{"hammer": 0, "mallet": 0, "nail": 1, "wall": 2, "picture": 3, "painting": 3, "photo": 3}
	for _, esds := range []int{15, 1000} {
		for _, core := range []int{coreSize, 5} { // painting and photo are outside a core of 5
			mentions := hangingPictures(esds)
			for i, got := range cast(mentions, weights.Shipped(), core) {
				if head := mentions[i].Head; got != want[head] {
					t.Fatalf("%d ESDs, core of %d: %s has type %d, want %d", esds, core, head, got, want[head])
				}
			}
		}
	}
}

func BenchmarkCluster(b *testing.B) {
	for _, heads := range []int{150, 1_500, 15_000} {
		rng := rand.New(rand.NewPCG(1, 2))
		mentions := make([]Mention, 8*heads)
		for i := range mentions {
			mentions[i] = Mention{ESD: i / 12, Step: i / 2, Event: rng.IntN(20), Head: fmt.Sprint(rng.IntN(heads)), Verb: fmt.Sprint(rng.IntN(50))}
		}
		b.Run(fmt.Sprint(heads, " heads"), func(b *testing.B) {
			for b.Loop() {
				cast(mentions, weights.Shipped(), coreSize)
			}
		})
	}
}
