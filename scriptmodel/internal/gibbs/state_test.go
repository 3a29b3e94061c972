package gibbs

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestRestoredChainGoesOnIdentically(t *testing.T) {
	// The stops lie before the burn-in's end, a thinning of the draws, and the
	// sweep that updates all component-wise priors.
	stops := []int{0, 3, 5 + maxDraws, fullUpdatePeriod - 1, fullUpdatePeriod + 2}
	for _, p := range variedProblems(t) {
		p.model.BurnIn = 5
		resumed := NewMallows(p.data, p.model, 1, 0)
		for _, stop := range stops {
			stored, err := json.Marshal(sweep(resumed, stop-resumed.Sweeps()).State())
			if err != nil {
				t.Fatal(err)
			}
			var s State
			if err := json.Unmarshal(stored, &s); err != nil {
				t.Fatal(err)
			}
			resumed = p.restore(t, s)
		}
		if unbroken := sweep(NewMallows(p.data, p.model, 1, 0), resumed.Sweeps()); !reflect.DeepEqual(resumed.State(), unbroken.State()) {
			t.Errorf("%s: a chain that was stored and restored differs from one that was not", p.name)
		}
	}
}

func TestLaterSweepsLeaveAStateAlone(t *testing.T) {
	for _, p := range variedProblems(t) {
		c := sweep(NewMallows(p.data, p.model, 1, 0), maxDraws)
		s := c.State()
		sweep(p.restore(t, s), 3)
		sweep(c, 3)
		if !reflect.DeepEqual(s, sweep(NewMallows(p.data, p.model, 1, 0), maxDraws).State()) {
			t.Errorf("%s: the state changed", p.name)
		}
	}
}

func TestSeedsAndStreamsGiveDifferentChains(t *testing.T) {
	p, seen := variedProblems(t)[0], map[string]bool{}
	for seed := range uint64(4) {
		for stream := range uint64(4) {
			seen[key(sweep(NewMallows(p.data, p.model, seed, stream), 2).State())] = true
		}
	}
	if len(seen) != 16 {
		t.Errorf("16 chains are in %d states", len(seen))
	}
}

func TestRestoreRefusesDamagedState(t *testing.T) {
	p := problem{data: spell("aXY b", "b aY"), model: thesisModel(3, 3)}.withGaussians(t, false)
	for _, tc := range []struct {
		want   string
		damage func(*State)
	}{
		{"generator", func(s *State) { s.Generator = nil }},
		{"orderings: 5 values", func(s *State) { s.Orders = s.Orders[1:] }},
		{"events: 3 is out of range", func(s *State) { s.Events[0] = 3 }},
		{"participants: -1 is out of range", func(s *State) { s.Participants[0] = -1 }},
		{"rho: NaN", func(s *State) { s.Rho[0] = math.NaN() }},
		{"eta: +Inf", func(s *State) { s.Eta[0] = math.Inf(1) }},
		{"xi: 0 values", func(s *State) { s.Xi = nil }},
		{"a draw", func(s *State) { s.Draws = [][]uint8{{0}} }},
		{"participant type twice", func(s *State) { s.Participants[0] = s.Participants[1] }},
		{"write-up 1 do not follow", func(s *State) { s.Orders[0] = s.Orders[1] }},
		{"write-up 1 do not follow", func(s *State) { s.Events[0] = s.Events[1] }},
		{"write-up 2 do not follow", func(s *State) { slices.Reverse(s.Events[2:]) }},
	} {
		s := NewMallows(p.data, p.model, 1, 0).State()
		tc.damage(&s)
		if _, err := RestoreMallows(p.data, p.model, s); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got error %v, want one with %q", err, tc.want)
		}
	}
}
