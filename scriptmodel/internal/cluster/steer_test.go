package cluster

import (
	"slices"
	"testing"
)

func TestTypesWithOneNameAreJoined(t *testing.T) {
	joined := Join(featuresOf(t, "a=0,b,c=0,d,e=1,f"), [][]uint8{{4, 4, 7, 7, 2, 2}})[0]
	if !slices.Equal(joined, []uint8{4, 4, 4, 4, 2, 2}) {
		t.Errorf("got %v", joined)
	}
}

func TestAStrayExampleDoesNotNameALargeEvent(t *testing.T) {
	draw := []uint8{0, 0, 1, 1, 1, 1, 2, 2, 2, 2}
	if joined := Join(featuresOf(t, "a=0,a=0,b=0,b,b,b,c,c,c,c"), [][]uint8{draw})[0]; !slices.Equal(joined, draw) {
		t.Errorf("joined %v into %v", draw, joined)
	}
}
