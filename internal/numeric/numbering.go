package numeric

import "encoding/binary"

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
	return Members(numbers, len(distinct))
}

// Members returns the indices that have each label from 0 to n-1. A negative label is left out.
func Members(labels []int, n int) [][]int {
	members := make([][]int, n)
	for i, label := range labels {
		if label >= 0 {
			members[label] = append(members[label], i)
		}
	}
	return members
}

// AppendKey appends bytes that differ for any two sequences, so that one can be the key of a map.
func AppendKey(key []byte, sequence []int) []byte {
	for _, x := range sequence {
		key = binary.AppendUvarint(key, uint64(x))
	}
	return key
}
