package minilm_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/minilm"
)

func ExampleFiles() {
	var size int64
	for _, file := range minilm.Files() {
		size += file.Size
	}
	fmt.Printf("%s takes %d MB\n", minilm.Name, size/1e6)
	// Output: all-MiniLM-L6-v2 takes 91 MB
}
