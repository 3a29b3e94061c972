package aside

import "fmt"

func Example() {
	pieces, writeUps := read([]string{
		"It was a sunny day. I filled the bucket and scrubbed the car. I think that my uncle is proud.",
		"I needed a clean car. I filled a bucket with water, scrubbed the car and dried it.",
		"First I filled the bucket. Then I scrubbed the car and rinsed it.",
	})
	for i, chance := range New(writeUps).Probabilities(writeUps[0], true) {
		fmt.Println(chance > 0.5, pieces[0][i])
	}
	// Output:
	// true It was a sunny day.
	// false I filled the bucket
	// false and scrubbed the car.
	// true I think
	// true that my uncle is proud.
}
