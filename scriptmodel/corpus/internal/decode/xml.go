package decode

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/orisano/gosax"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// declaration matches the start of an XML file, up to the encoding that it names.
var declaration = grid.Pattern(`^<\?xml\s[^>]*encoding\s*=\s*["']([^"']*)`)

// declaredEncoding returns the encoding that a file's XML declaration names, or "". One
// that could be read a byte at a time is not UTF-16, whatever it says.
func declaredEncoding(head []byte) (string, error) {
	found := declaration().FindStringSubmatch(string(head))
	if found == nil || grid.Among(strings.ToLower(found[1]), "utf-8 utf-16 utf-16le utf-16be") {
		return "", nil
	}
	if _, err := disk.NewTextReader(nil, found[1]); err != nil {
		return "", fmt.Errorf("line 1 declares the unknown encoding %s: name the file's own with --encoding (Input.Encoding)", grid.Quote(found[1]))
	}
	return found[1], nil
}

// A node is a start tag, an end tag or a piece of text. It is valid until the next.
type node struct {
	// kind is gosax's EventStart, EventEnd or EventText.
	kind uint8
	// path has the names of the open elements without their prefixes, ending in this tag's.
	path []string
	at   grid.Place
	// data is a tag's attributes, or the text.
	data []byte
}

func (n *node) name() string { return n.path[len(n.path)-1] }

// raw returns an attribute as it is written.
func (n *node) raw(name string) []byte {
	for rest := n.data; len(rest) > 0; {
		a, more, err := gosax.NextAttribute(rest)
		if err != nil {
			break
		}
		if rest = more; string(localName(a.Key)) == name && len(a.Value) > 1 {
			return a.Value[1 : len(a.Value)-1]
		}
	}
	return nil
}

func (n *node) attribute(name string) string { return disk.CleanText(unescape(n.raw(name))) }

func unescape(raw []byte) string { return html.UnescapeString(string(raw)) }

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// A boundedReader fails once it has given more than left bytes.
type boundedReader struct {
	io.Reader
	left int
}

func (r *boundedReader) Read(p []byte) (int, error) {
	if r.left < 0 {
		return 0, fmt.Errorf("a tag or text is longer than the limit of %d MiB", grid.MaxLineBytes>>20)
	}
	// gosax takes a read of no bytes for the end.
	n, err := io.ReadAtLeast(r.Reader, p, 1)
	r.left -= n
	return n, err
}

// walkXML visits the nodes of a document that is UTF-8. It is several times as fast
// as encoding/xml, which matters for event logs.
func walkXML(r io.Reader, visit func(*node) error) error {
	source := &boundedReader{Reader: r}
	reader := gosax.NewReaderSize(source, 1<<16)
	reader.EmitSelfClosingTag = true
	n, names := &node{}, stringPool{}
	for line := 1; ; {
		source.left, n.at = grid.MaxLineBytes, grid.AtLine(line)
		event, err := reader.Event()
		if n.kind, n.data = event.Type(), event.Bytes; n.kind != gosax.EventEnd {
			line += bytes.Count(n.data, []byte("\n"))
		}
		switch _, isEncoding := errors.AsType[disk.EncodingError](err); {
		case isEncoding:
			return err
		case errors.Is(err, io.EOF), n.kind == gosax.EventEOF && len(n.path) > 0:
			return n.at.Errorf("malformed XML: the file is cut short")
		case err != nil:
			return n.at.Errorf("%w", err)
		case n.kind == gosax.EventEOF:
			return nil
		case n.kind == gosax.EventCData:
			n.kind, n.data = gosax.EventText, []byte(html.EscapeString(strings.TrimSuffix(strings.TrimPrefix(string(n.data), "<![CDATA["), "]]>")))
		case n.kind == gosax.EventStart || n.kind == gosax.EventEnd:
			err = n.readTag(names)
		}
		if err == nil && len(n.path) > 0 {
			err = visit(n)
		}
		if err != nil {
			return err
		}
		if n.kind == gosax.EventEnd {
			n.path = n.path[:len(n.path)-1]
		}
	}
}

// A stringPool has one copy of each name or value that a document repeats.
type stringPool map[string]string

func (pool stringPool) get(raw []byte) string {
	const most = 200_000 // The pool stays small where all values differ.
	value, ok := pool[string(raw)]
	if !ok {
		if value = unescape(raw); len(pool) < most {
			pool[string(raw)] = value
		}
	}
	return value
}

// readTag keeps the path up to date.
func (n *node) readTag(names stringPool) error {
	name, attributes := gosax.Name(n.data)
	name, n.data = localName(name), attributes
	switch {
	case n.kind == gosax.EventEnd && (len(n.path) == 0 || n.name() != string(name)):
		return n.at.Errorf("malformed XML: the tag %s closes no element", grid.Quote(string(name)))
	case n.kind == gosax.EventEnd:
	case len(n.path) == grid.MaxDepth:
		return grid.TooDeep(n.at)
	default:
		n.path = append(n.path, names.get(name))
	}
	return nil
}

// openArchive applies the limit on size before anything is unpacked.
func openArchive(content, what string) (*zip.Reader, error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("not %s: it is damaged, has a password, or is another format under this name", what)
	}
	left := uint64(grid.MaxArchiveBytes)
	for _, file := range archive.File {
		// archive/zip fails on a member that is longer than it declares.
		if file.UncompressedSize64 > left {
			return nil, fmt.Errorf("the file unpacks to more than the limit of %d MiB", grid.MaxArchiveBytes>>20)
		}
		left -= file.UncompressedSize64
	}
	return archive, nil
}

func walkMember(archive *zip.Reader, name string, visit func(*node) error) error {
	member, err := archive.Open(name)
	if err == nil {
		defer member.Close() //nolint:errcheck // It was only read.
		err = walkXML(member, visit)
	}
	if err != nil {
		return fmt.Errorf("its part %s: %w", grid.Quote(name), err)
	}
	return nil
}
