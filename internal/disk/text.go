package disk

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
)

// ReadText returns the unpacked text of a file of at most limit bytes, for which no
// encoding can be named. Errors name the file.
func ReadText(path string, limit int64) (text string, err error) {
	data, err := ReadBytes(path, limit)
	if err == nil {
		text, err = Decode(data, "")
	}
	if bad, ok := errors.AsType[EncodingError](err); ok {
		err = fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", bad.Line)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadBytes returns a file of at most limit bytes, unpacked but not decoded. It
// refuses a larger one without reading it all. Errors leave out the file's name.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close() //nolint:errcheck // It was only read.
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(limit)
	}
	content, err := Unpack(file)
	if err != nil {
		return nil, err
	}
	return ReadAll(content, limit)
}

// Unpack returns r's content, unpacked if it is compressed with gzip.
func Unpack(r io.Reader) (*bufio.Reader, error) {
	content := bufio.NewReader(r)
	if magic, _ := content.Peek(2); string(magic) != "\x1f\x8b" {
		return content, nil
	}
	unpacked, err := gzip.NewReader(content)
	if err != nil {
		return nil, damaged(err)
	}
	return bufio.NewReader(unpacking{unpacked}), nil
}

type unpacking struct{ io.Reader }

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

// damaged does not wrap err, in which a parser would see the end of its own input.
func damaged(err error) error {
	return errors.New("the compressed file is damaged or cut short: " + err.Error())
}

// ReadAll reads r to its end, unless that is more than limit bytes away.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %g MiB", float64(limit)/(1<<20))
}
