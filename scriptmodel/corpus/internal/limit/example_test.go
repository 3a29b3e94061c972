package limit_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

func ExampleTooMany() {
	fmt.Println(limit.TooMany(message.Line(1), "columns", limit.Columns))
	// Output: line 1: there are more columns than the limit of 4096
}
