package numeric

// Numbering is a numbering of values of one type. Its zero value is empty.
type Numbering[T comparable] struct {
	Values  []T
	numbers map[T]int
}

// Add returns a value's number, and gives a new value the next.
func (n *Numbering[T]) Add(value T) int {
	number, ok := n.numbers[value]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		number = len(n.Values)
		n.numbers[value], n.Values = number, append(n.Values, value)
	}
	return number
}

// Find returns a value's number, if it has one.
func (n *Numbering[T]) Find(value T) (number int, ok bool) {
	number, ok = n.numbers[value]
	return number, ok
}

// Number returns the number of each value, and the distinct values.
func Number[T comparable](values []T) (numbers []int, distinct []T) {
	var n Numbering[T]
	numbers = make([]int, len(values))
	for i, value := range values {
		numbers[i] = n.Add(value)
	}
	return numbers, n.Values
}

// Distinct keeps the first of equal values.
func Distinct[T comparable](values []T) []T {
	_, distinct := Number(values)
	return distinct
}

// Groups returns the indices at which each distinct value stands.
func Groups[T comparable](values []T) [][]int {
	numbers, distinct := Number(values)
	groups := make([][]int, len(distinct))
	for i, number := range numbers {
		groups[number] = append(groups[number], i)
	}
	return groups
}
