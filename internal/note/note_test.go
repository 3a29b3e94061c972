package note_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/note"
)

func Example() {
	skipped := note.New("skipped a heading", "ann [2].txt: line 1")
	fmt.Println(skipped)
	fmt.Println(note.Public(skipped))
	// Output:
	// skipped a heading [ann [2].txt: line 1]
	// skipped a heading
}

func ExampleFromVersion1() {
	for _, old := range []string{`answers: did not read "ann.docx"`, `2 steps have no verb (first: ESD "ann", step 3)`, "the chains are short"} {
		fmt.Println(note.Public(note.FromVersion1(old)))
	}
	// Output:
	// there is a note on the input
	// 2 steps have no verb
	// the chains are short
}
