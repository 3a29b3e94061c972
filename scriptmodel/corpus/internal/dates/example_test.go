package dates_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/dates"
)

func ExampleParse() {
	fmt.Println(dates.Parse("01/02/24 9:30 PM", dates.DayFirst))
	// Output: 2024-02-01 21:30:00 +0000 UTC true
}
