package encoder_test

import (
	"context"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder"
)

// This needs "scriptmodel download encoder" to have been run.
func Example() {
	minilm, err := encoder.Open(encoder.MiniLM)
	if err != nil {
		fmt.Println(err)
		return
	}
	steps := []string{"boil the water", "heat the kettle"}
	vectors, err := minilm.Encode(context.Background(), steps, encoder.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	var cosine float32
	for i := range vectors[0] {
		cosine += vectors[0][i] * vectors[1][i]
	}
	fmt.Printf("%.2f\n", cosine)
}

func ExampleOpen() {
	_, err := encoder.Open("word2vec")
	fmt.Println(err)
	// Output:
	// encoder "word2vec" is neither all-MiniLM-L6-v2 nor a folder that holds a BERT model; for another kind of model, give its vectors with --vectors
}
