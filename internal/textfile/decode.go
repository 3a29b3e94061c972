package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8 without a byte-order mark. It reads UTF-8,
// UTF-16 with a byte-order mark, and Windows-1252, as browsers tell them apart.
func Decode(data []byte) (string, error) {
	// The library looks at 1024 bytes, distrusts their last character and obeys
	// HTML tags, so it is shown the text from the first accent on, without tags.
	telling := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	telling = bytes.ReplaceAll(telling[:min(len(telling), 1024)], []byte("<"), []byte(" "))
	encoding, _, _ := charset.DetermineEncoding(append(telling, '\n'), "")
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return string(text), err
}
