package expect_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scriptmodel/toolkit/internal/expect"
)

// A printer is a test that prints its failures.
type printer struct{ testing.TB }

func (printer) Helper()                           {}
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

func ExampleNear() {
	for _, got := range []float64{0.51, 0.7, math.NaN()} {
		expect.Near(printer{}, "the share", got, 0.5, 0.1)
	}
	// Output:
	// the share = 0.7, want 0.5 within 0.1
	// the share = NaN, want 0.5 within 0.1
}
