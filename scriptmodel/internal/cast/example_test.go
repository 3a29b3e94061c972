package cast_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
)

func ExampleCluster() {
	// Four people each write "put the cushion on the sofa", or "on the couch".
	var mentions []cast.Mention
	for i, seat := range []string{"sofa", "couch", "sofa", "couch"} {
		mentions = append(mentions,
			cast.Mention{ESD: i, Step: i, Verb: "put", Head: "cushion"},
			cast.Mention{ESD: i, Step: i, Verb: "put", Preposition: "on", Head: seat})
	}
	fmt.Println(cast.Cluster(mentions))
	// Output: [0 1 0 1 0 1 0 1]
}
