package encoder

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

const (
	limitVariable    = "SCRIPTMODEL_VECTORS_MB"
	defaultMegabytes = 250
	// cacheVersion goes up when the files' layout or any vector changes.
	cacheVersion = 3
	packSuffix   = ".vectors"
	// A pack of 1,024 is under 2 MB, so the limit is kept in small steps.
	packVectors = 1024
	// maxPacks bounds the time of a search that finds nothing.
	maxPacks = 2000
)

// A cache keeps vectors in files called packs, which are never changed:
//
//	count (uint32); count keys; count vectors of float32s; CRC-32 of all that
//
// A pack that fails its CRC is passed over. So a pack may be half written,
// damaged or removed at any time, and processes share the cache without locks.
// Nor is it an error if the cache cannot be read or written.
type cache struct {
	dir string
	// prefix starts the name of each pack of this encoder on this processor.
	prefix string
	limit  int64
}

type cacheKey [sha256.Size]byte

func openCache(checksum string) (cache, error) {
	megabytes := uint64(defaultMegabytes)
	if text := os.Getenv(limitVariable); text != "" {
		var err error
		if megabytes, err = strconv.ParseUint(text, 10, 32); err != nil {
			return cache{}, fmt.Errorf("%s is %q, and must be a whole number of megabytes", limitVariable, text)
		}
	}
	maker := sha256.Sum256(fmt.Appendln(nil, cacheVersion, checksum, runtime.GOARCH, lanes.Instructions()))
	c := cache{prefix: fmt.Sprintf("%x-", maker[:16])}
	if dir, err := disk.CacheDir("vectors", ""); err == nil {
		c.dir, c.limit = dir, int64(megabytes)*1e6
	}
	return c, nil
}

// ClearCache deletes the vectors that were kept for every encoder, from which a
// text can be guessed. It returns their folder. Downloaded models stay.
func ClearCache() (string, error) {
	dir, err := disk.CacheDir("vectors", "")
	if err != nil {
		return "", err
	}
	// The folder may be a link to a larger disk, so it is emptied and not removed.
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return dir, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), packSuffix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return dir, err
}

func (cache) key(s span) cacheKey {
	return sha256.Sum256(fmt.Appendf(nil, "%d %d %s", s.Start, s.End, s.Text))
}

// fill gives the requests the vectors that are kept for them.
func (c cache) fill(requests []*request) {
	if c.limit == 0 {
		return
	}
	wanted := make(map[cacheKey]*request, len(requests))
	for _, r := range requests {
		wanted[r.key] = r
	}
	for _, pack := range c.packs() {
		if before := len(wanted); before > 0 && strings.HasPrefix(pack.Name(), c.prefix) {
			path := filepath.Join(c.dir, pack.Name())
			if readPack(path, wanted); len(wanted) < before {
				_ = os.Chtimes(path, time.Time{}, time.Now())
			}
		}
	}
}

// readPack answers, and removes from wanted, the requests that a pack holds. It reads
// the vectors only if one of the keys is wanted.
func readPack(path string, wanted map[cacheKey]*request) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var count uint32
	if binary.Read(file, binary.LittleEndian, &count) != nil || count > packVectors {
		return
	}
	keys := make([]byte, count*sha256.Size)
	_, _ = io.ReadFull(file, keys) // A short file fails the CRC.
	if !slices.ContainsFunc(slices.Collect(slices.Chunk(keys, sha256.Size)), func(key []byte) bool { return wanted[cacheKey(key)] != nil }) {
		return
	}
	pack, _ := os.ReadFile(path)
	start, end := 4+len(keys), len(pack)-crc32.Size
	if end < start || binary.LittleEndian.Uint32(pack[end:]) != crc32.ChecksumIEEE(pack[:end]) {
		return
	}
	size := (end - start) / int(count)
	for i := range int(count) {
		if r := wanted[cacheKey(keys[i*sha256.Size:])]; r != nil {
			r.vector = make([]float32, size/4)
			_, _ = binary.Decode(pack[start+i*size:], binary.LittleEndian, r.vector) // The bytes are there.
			delete(wanted, r.key)
		}
	}
}

// keep stores the vectors that the requests have, and makes room for them.
func (c cache) keep(requests []*request) {
	if c.limit == 0 {
		return
	}
	defer c.trim()
	answered := slices.DeleteFunc(slices.Clone(requests), func(r *request) bool { return r.vector == nil })
	room := c.limit
	for chunk := range slices.Chunk(answered, packVectors) {
		pack := encodePack(chunk)
		if room -= int64(len(pack)); room < 0 || os.MkdirAll(c.dir, 0o700) != nil {
			return
		}
		file, err := os.CreateTemp(c.dir, c.prefix+"*"+packSuffix) // Its mode is 0600.
		if err != nil {
			return
		}
		_, _ = file.Write(pack)
		_ = file.Close()
	}
}

func encodePack(requests []*request) []byte {
	pack := binary.LittleEndian.AppendUint32(nil, uint32(len(requests)))
	for _, r := range requests {
		pack = append(pack, r.key[:]...)
	}
	for _, r := range requests {
		pack, _ = binary.Append(pack, binary.LittleEndian, r.vector) // It takes any float32s.
	}
	return binary.LittleEndian.AppendUint32(pack, crc32.ChecksumIEEE(pack))
}

// trim removes the packs that were used longest ago, down to the limits.
func (c cache) trim() {
	room := c.limit
	for i, pack := range c.packs() {
		if room -= pack.Size(); room < 0 || i >= maxPacks {
			_ = os.Remove(filepath.Join(c.dir, pack.Name()))
		}
	}
}

// packs lists the packs of every encoder, the last used first.
func (c cache) packs() []fs.FileInfo {
	entries, _ := os.ReadDir(c.dir)
	var packs []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && strings.HasSuffix(info.Name(), packSuffix) {
			packs = append(packs, info)
		}
	}
	slices.SortStableFunc(packs, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return packs
}
