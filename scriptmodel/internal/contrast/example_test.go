package contrast_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
)

func ExampleCount_Share() {
	share, low, high := contrast.Count{Yes: 8, Of: 10}.Share()
	fmt.Printf("%.2f, from %.2f to %.2f\n", share, low, high)
	// Output: 0.80, from 0.49 to 0.94
}
