package wordpiece

import "fmt"

func ExampleTokenizer_Tokens() {
	t := Tokenizer{Vocabulary: map[string]int32{"boil": 1, "##ing": 2}, Prefix: "##", MaxWordRunes: 100, Lowercase: true}
	for token := range t.Tokens("Boiling tea") {
		fmt.Println(token)
	}
	// Output:
	// {1 0 4}
	// {2 4 7}
	// {0 8 11}
}
