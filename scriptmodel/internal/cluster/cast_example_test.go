package cluster_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
)

func ExampleCast() {
	// Four people each write "put the cushion on the sofa", or "on the couch".
	var mentions []cluster.Mention
	for i, seat := range []string{"sofa", "couch", "sofa", "couch"} {
		mentions = append(mentions,
			cluster.Mention{ESD: i, Step: i, Verb: "put", Head: "cushion"},
			cluster.Mention{ESD: i, Step: i, Verb: "put", Preposition: "on", Head: seat})
	}
	fmt.Println(cluster.Cast(mentions))
	// Output: [0 1 0 1 0 1 0 1]
}
