package message_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

func ExamplePlace_Errorf() {
	fmt.Println(message.Row(7).Errorf("%s is no position", message.Quote("last")))
	// Output: row 7: "last" is no position
}
