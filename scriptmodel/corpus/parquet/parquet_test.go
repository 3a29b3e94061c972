package parquet_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	_ "github.com/scriptmodel/toolkit/scriptmodel/corpus/parquet"
)

func Example() {
	c, err := corpus.Files("testdata/lists.parquet").Load()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Table().Col("esd"), c.Table().Col("text"))
	// Output: [7 7 8] [boil pour pay]
}

// The files were written by PyArrow, one with the times of Spark.
func TestFiles(t *testing.T) {
	const log = "7/boil 09:01 [ 2024-03-01]; 7/pour 09:02 [1.5 2024-03-01]; 8/pay 09:03 [ 2024-03-01]; "
	const nested = "a/boil 00:00 [12345678901234567890.10 0.20  12.50 2024-03-01 [1.5,null]]; " +
		"a/pour 00:00 [12345678901234567890.10 0.20  -0.05 2024-03-01 []]; b/pay 00:00 [    2024-03-02 ]; "
	for file, want := range map[string]string{"log": log, "spark": log, "nested": nested, "chats": "1user/hi 00:00 [m ]; 1assistant/find 00:00 [m ]; "} {
		c, err := corpus.Files("testdata/" + file + ".parquet").Load()
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for i, esd := range c.ESDs {
			for j, step := range esd.Steps {
				got += fmt.Sprintf("%s%s/%s %s %s; ", esd.ID, step.Speaker, step.Text, step.Time.Format("15:04"), c.Values(i, j))
			}
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", file, got, want)
		}
	}
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	data, err := os.ReadFile("testdata/log.parquet")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := (corpus.Input{}).Read("a.parquet", strings.NewReader(string(data[:len(data)/2]))); err == nil || !strings.Contains(err.Error(), "a.parquet: not a Parquet file") {
		t.Errorf("the error is %v", err)
	}
}

// A panic of the library comes back as an error, so damage gives a corpus or names the file.
func FuzzDamagedFile(f *testing.F) {
	data, err := os.ReadFile("testdata/chats.parquet")
	if err != nil {
		f.Fatal(err)
	}
	for at := 0; at < len(data); at += 7 {
		f.Add(uint16(at), []byte{^data[at]})
	}
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		damaged := slices.Clone(data)
		copy(damaged[int(at)%len(data):], damage)
		if _, err := (corpus.Input{}).Read("a.parquet", bytes.NewReader(damaged)); err != nil && !strings.HasPrefix(err.Error(), "a.parquet: ") {
			t.Error(err)
		}
	})
}

func TestDecimalsAreNumbers(t *testing.T) {
	type row struct {
		ESD  string  `parquet:"esd"`
		Text string  `parquet:"text"`
		Cost int64   `parquet:"cost,decimal(2:10)"`
		Gain [2]byte `parquet:"gain,decimal(3:4)"`
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, []row{{"a", "boil water", 1250, [2]byte{0xff, 0xfb}}, {"a", "drink tea", -700, [2]byte{1, 0}}}); err != nil {
		t.Fatal(err)
	}
	c, err := (corpus.Input{}).Read("a.parquet", &file)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(c.Values(0, 0), c.Values(0, 1)); got != "[12.50 -0.005] [-7.00 0.256]" {
		t.Errorf("the decimals are %s", got)
	}
}

func TestValuesAreSpelledAsInCSV(t *testing.T) {
	type row struct {
		ESD   uint32           `parquet:"esd"`
		Text  string           `parquet:"text"`
		Clock int32            `parquet:"clock,time(millisecond)"`
		Size  float32          `parquet:"size"`
		Code  [2]byte          `parquet:"code"`
		Marks map[int32]string `parquet:"marks"`
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, []row{{4e9, "boil water", 90_500, 1_200_007, [2]byte{'a', '7'}, map[int32]string{1: "good"}}}); err != nil {
		t.Fatal(err)
	}
	c, err := (corpus.Input{}).Read("a.parquet", &file)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(c.ESDs[0].ID, c.Values(0, 0), c.Columns[3].Name); got != "4000000000[00:01:30.5 1200007 a7 good]marks.1" {
		t.Errorf("the values are %s", got)
	}
}
