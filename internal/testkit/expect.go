package testkit

import (
	"math"
	"testing"
)

// Near fails the test unless got is within the tolerance of want. NaN is near nothing.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.15g, want %.15g within %.2g", what, got, want, tolerance)
	}
}
