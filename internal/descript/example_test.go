package descript_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/descript"
)

func ExampleScenario() {
	fmt.Println(descript.Scenario("esds/second_esd/making coffee.new.xml"))
	fmt.Println(descript.Scenario("washing ones hair.new.xml"))
	// Output:
	// making coffee false
	// washing one's hair true
}
