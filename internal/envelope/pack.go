package envelope

import (
	"bytes"
	"compress/gzip"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"
)

const memberSize = 2 << 20

// A packer compresses what it is given on all cores, as gzip members that read
// as one stream. It holds only the plain text of the members in hand.
type packer struct {
	size    int
	plain   []byte
	members []*bytes.Buffer
	group   errgroup.Group
}

func newPacker() *packer {
	p := &packer{}
	p.group.SetLimit(runtime.GOMAXPROCS(0))
	return p
}

func (p *packer) add(data []byte) {
	p.size += len(data)
	for len(p.plain)+len(data) >= memberSize {
		room := memberSize - len(p.plain)
		p.pack(append(p.plain, data[:room]...))
		p.plain, data = make([]byte, 0, memberSize), data[room:]
	}
	p.plain = append(p.plain, data...)
}

func (p *packer) pack(plain []byte) {
	member := &bytes.Buffer{}
	p.members = append(p.members, member)
	p.group.Go(func() error {
		w, err := gzip.NewWriterLevel(member, gzip.BestSpeed)
		if err != nil {
			return err
		}
		_, err = w.Write(plain)
		return errors.Join(err, w.Close())
	})
}

func (p *packer) finish() ([]byte, error) {
	p.pack(p.plain)
	err := p.group.Wait()
	members := make([][]byte, len(p.members))
	for i, member := range p.members {
		members[i] = member.Bytes()
	}
	return bytes.Join(members, nil), err
}
