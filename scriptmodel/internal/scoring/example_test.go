package scoring_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/scoring"
)

// In every third write-up, a system takes leaving for paying.
func Example() {
	var steps []scoring.Step
	for esd := range 12 {
		for event, gold := range []string{"order", "pay", "leave"} {
			if gold == "leave" && esd%3 == 0 {
				event--
			}
			steps = append(steps, scoring.Step{ESD: esd, Gold: gold, Event: event + 1})
		}
	}
	score := scoring.Events(steps)
	low, high := scoring.F1(score).ScoreInterval()
	fmt.Printf("F1 %.2f, from %.2f to %.2f\n", score.F1, low, high)
	fmt.Println(scoring.NewConfusion(steps).Judge("leave", 2))
	// Output:
	// F1 0.84, from 0.74 to 0.94
	// merged pay
}
