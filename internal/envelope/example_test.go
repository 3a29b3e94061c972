package envelope_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/envelope"
)

func Example() {
	var recipe struct{ Steps []string }
	version, err := envelope.Format{Kind: "test recipe", Version: 2}.Load("testdata/version-1.recipe", &recipe)
	fmt.Println(recipe.Steps[0], version, err)

	_, err = envelope.Format{Kind: "model", Version: 1}.Load("testdata/version-1.recipe", &recipe)
	fmt.Println(err)
	// Output:
	// boil 1 <nil>
	// testdata/version-1.recipe is the wrong kind of file: its kind is "test recipe", not "model"
}
