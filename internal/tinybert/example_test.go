package tinybert_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/tinybert"
)

func ExampleVocabulary() {
	fmt.Println(tinybert.Vocabulary()[:4])
	// Output: [[PAD] [UNK] [CLS] [SEP]]
}
