// Package crp partitions each verb's argument keys into roles, under the
// Chinese restaurant processes of Titov and Klementiev (EACL 2012). It sees no
// gold roles.
package crp

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// NoFiller is the filler of an argument whose word is no evidence.
const NoFiller = -1

// A Verb is all the uses of one predicate.
type Verb struct {
	// Uses counts them, with those that have no argument.
	Uses int
	// Keys are searched in this order.
	Keys []Key
}

// A Key is the arguments of a verb that have one syntactic signature.
type Key struct {
	// Name is the key's vertex in the graph that all verbs share.
	Name      string
	Arguments []Argument
	// Pin, unless 0, holds the key in one role with all keys of the same Pin,
	// and apart from those of another.
	Pin int
}

// An Argument says which use of the verb it belongs to, and what fills it.
type Argument struct{ Use, Filler int }

// A Model holds the settings. All its numbers are positive.
type Model struct {
	// Alpha is the prior weight of a key that starts a role.
	Alpha float64
	// Beta is the concentration of a role's fillers about Base, which gives
	// each filler's probability.
	Beta float64
	Base []float64
	// Stop and Go are the Beta prior on a role's ending or recurring in a use.
	Stop, Go float64
	// Uniform has a role present half the time and its keys equally likely, as
	// on the slides. Otherwise both are learned, under flat priors.
	Uniform bool
	// Links searches the links of the distance-dependent CRP. Otherwise a key
	// joins a role in proportion to its similarities, each raised to Power.
	Links bool
	Power float64
}

// A Partition gives each key of a verb its role, counting from 0 in the order
// of the keys.
type Partition []int

// Search partitions every verb's keys, with up to workers verbs at a time, or
// one for each core if that is 0. A nil graph has every similarity 1, which
// makes the prior a plain CRP.
func (m Model) Search(ctx context.Context, verbs []Verb, g *Graph, workers int) ([]Partition, error) {
	partitions := make([]Partition, len(verbs))
	var group errgroup.Group
	group.SetLimit(cmp.Or(workers, runtime.GOMAXPROCS(0)))
	for v, verb := range verbs {
		group.Go(func() (err error) {
			partitions[v], err = newSearch(m, verb, g).run(ctx)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return partitions, nil
}

// newPartition numbers the distinct labels in order of appearance.
func newPartition[T comparable](labels []T) Partition {
	numbers, _ := numeric.Number(labels)
	return numbers
}
