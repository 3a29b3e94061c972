package wordnet_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

func Example() {
	fmt.Println(wordnet.Lemma("leaves", wordnet.Noun), wordnet.Lemma("leaves", wordnet.Verb))
	fmt.Println(wordnet.CommonMeaning("sofa", wordnet.Noun, 1).Lin(wordnet.CommonMeaning("couch", wordnet.Noun, 1)))
	fmt.Println(wordnet.Covariance([]string{"food", "meal", "into"}, wordnet.Noun))
	// Output:
	// leaf leave
	// 1
	// [[6 0 0] [0 6 0] [0 0 0]]
}
