package wordnet_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

func Example() {
	fmt.Println(wordnet.Lemma("leaves", wordnet.Noun), wordnet.Lemma("leaves", wordnet.Verb))
	fmt.Println(wordnet.Lin("sofa", "couch", wordnet.Noun))
	fmt.Println(wordnet.Covariance([]string{"food", "meal", "into"}, wordnet.Noun))
	// Output:
	// leaf leave
	// 1
	// [[6 0 0] [0 6 0] [0 0 0]]
}
