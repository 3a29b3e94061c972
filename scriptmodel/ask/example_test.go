package ask_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/ask"
)

func ExamplePrompt() {
	fit, err := scriptmodel.Fit(context.Background(), datasets.Coffee, scriptmodel.Default())
	if err != nil {
		log.Fatal(err)
	}
	questions, err := ask.Prompt(fit, 20)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(questions, `"step":`), "steps to name")

	_, err = ask.Reply(fit, "my chat model", "Sorry, I cannot help with that.")
	fmt.Println(err)
	// Output:
	// 20 steps to name
	// the reply does not say which questions it answers: add the "round" from the last line of the questions
}
