package order_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/order"
)

func ExampleWholeNumber() {
	fmt.Println(order.WholeNumber("3.0"))
	// Output: 3 true
}
