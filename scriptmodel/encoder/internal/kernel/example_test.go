package kernel

import "fmt"

func ExampleMatrix_Mul() {
	var a, product Matrix
	a.Reset(1, 2)
	copy(a.Row(0), []float32{3, 4})
	var transposed Packed
	transposed.SetTransposed(&a)
	product.Mul(&a, &transposed, nil)
	fmt.Println(product.Row(0))
	// Output: [25]
}
