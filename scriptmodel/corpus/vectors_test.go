package corpus_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func ExampleReadVectors() {
	fmt.Println(corpus.ReadVectors("testdata/vectors/pandas.csv"))
	// Output: [[0.5 -1.25 2] [0 0.125 -3] [4 1.5 -0.75] [1 0 0.25]] <nil>
}

// savedVectors returns the files in which NumPy and pandas saved one array.
func savedVectors(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/vectors/*")
	if err != nil || len(paths) == 0 {
		t.Fatal("no files of vectors", err)
	}
	return paths
}

func readVectorsFrom(t *testing.T, content string) ([][]float32, error) {
	path := filepath.Join(t.TempDir(), "mine")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return corpus.ReadVectors(path)
}

func npyFile(kind, shape string, numbers ...float32) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", kind, shape)
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + string(data)
}

func TestVectorsAsNumPyAndPandasSaveThem(t *testing.T) {
	want := [][]float32{{0.5, -1.25, 2}, {0, 0.125, -3}, {4, 1.5, -0.75}, {1, 0, 0.25}}
	for _, path := range savedVectors(t) {
		if got, err := corpus.ReadVectors(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", path, got, err)
		}
	}
}

func TestVectorTablesOfOtherShapes(t *testing.T) {
	const pairs = "[[0.5 1] [2 -3.5]]"
	for content, want := range map[string]string{
		"0.5,1\n2,-3.5":     pairs,
		"0.5,1\r2,-3.5\r":   pairs,
		"0.5, 1\n2, -3.5\n": pairs,
		"0,5;1\n2;-3,5\n":   pairs,
		"\ufeffx,y,\r\n0.5,1,\r\n\r\n2,-3.5,\r\n,,\r\n":           pairs,
		"0,1\n0.5,1.0\n2.0,-3.5\n":                                pairs,
		"\"\",\"V1\",\"V2\"\n\"1\",0.5,1\n\"2\",2,-3.5\n":         pairs,
		"\"V1\" \"V2\"\n\"1\" 0.5 1\n\"2\" 2 -3.5\n":              pairs,
		"esd,position,text,a,b\n7,1,\"x, y\",0.5,1\n7,2,z,2,-3.5": pairs,
		"name,0,1\nx,0.5,1\ny,2,-3.5\n":                           pairs,
		"0.5\n2\n":                                                "[[0.5] [2]]",
	} {
		if got, err := readVectorsFrom(t, content); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
}

func TestBadVectorsAreRefusedByRow(t *testing.T) {
	nan := float32(math.NaN())
	for content, want := range map[string]string{
		"":                             "no vectors",
		"a,b\n":                        "no vectors",
		"a,b\n.1,.2\n.3\n":             "row 2 (line 3): it has 1 cells",
		".1,.2\n.3,.4,.5\n":            "row 2 (line 2): it has 3 cells",
		".1,.2\n.3,nan\n":              "row 2 (line 2): column 2",
		".1;.2\n.3;NA\n":               "row 2 (line 2): column 2",
		"nan,nan\n.1,.2\n":             "row 1 (line 1): column 1",
		"# x\n.1,.2\n#N/A,.2\n":        "row 2 (line 3): column 1",
		"NA,NA\n.1,.2\n":               "row 1 (line 1): column 1",
		",.2\n.1,.2\n":                 "row 1 (line 1): column 1",
		",0,1\n0,.1,.2\n1,.3,\n":       "row 2 (line 3): it has 2 cells",
		".1,.2\n,\n.3,.4\n":            "row 2 (line 2): column 1",
		",\n.1,.2\n":                   "row 1 (line 1): column 1",
		".1,-inf\n":                    "row 1 (line 1): column 2",
		".1,1e39\n":                    "row 1 (line 1): column 2",
		strings.Repeat(".1,", 20000):   "limit of 16384",
		"PK\x03\x04":                   "archive",
		"\x93NUMPY\x01":                "header is damaged",
		"\x93NUMPY\x09\x00":            "header is damaged",
		npyFile("<f4", "2, 1", 1, nan): "row 2: number 1 is NaN",
		npyFile("<f4", "2, 2", 1, 2):   "cut short",
		npyFile("<f4", "1, 1", 1, 2):   "goes on",
		npyFile("<f4", "2,", 1, 2):     "shape is (2)",
		npyFile("<f4", "0, 3"):         "no vectors",
		npyFile("<f4", "3, 0"):         "no numbers",
		npyFile("|O", "2,"):            "not of float16",
		npyFile("<f4", "400000, 4000"): "limit of 100000000",
		npyFile("<f4", strings.Repeat("9", 30)+", 4"): "limit of 5000000",
	} {
		if _, err := readVectorsFrom(t, content); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mine: ") {
			t.Errorf("%.80q: got %v, want the file and %q", content, err, want)
		}
	}
}

func TestCheckVectorsNamesTheRow(t *testing.T) {
	for steps, want := range map[int]string{1: "row 2 has no step", 2: "row 2 has 1 numbers", 3: "row 3 is missing"} {
		if err := corpus.CheckVectors([][]float32{{1, 2}, {3}}, steps); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d steps: got %v, want %q", steps, err, want)
		}
	}
}

func FuzzReadVectors(f *testing.F) {
	for _, path := range savedVectors(f) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, content string) {
		vectors, err := readVectorsFrom(t, content)
		for _, vector := range vectors {
			if err != nil || len(vector) == 0 || len(vector) != len(vectors[0]) {
				t.Fatalf("got %v, %v", vectors, err)
			}
		}
	})
}
