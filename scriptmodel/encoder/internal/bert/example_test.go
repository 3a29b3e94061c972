package bert_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder/internal/bert"
)

func ExampleConfig_Check() {
	config := bert.Defaults()
	config.Kind, config.Heads = "bert", 7
	fmt.Println(config.Check())
	// Output: num_attention_heads, 7, does not divide hidden_size, 768
}
