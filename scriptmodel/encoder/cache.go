package encoder

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

const (
	limitVariable    = "SCRIPTMODEL_VECTORS_MB"
	defaultMegabytes = 250
	// cacheVersion goes up when the files' layout or any vector changes.
	cacheVersion = 2
	packSuffix   = ".vectors"
	// A pack of 1,024 is under 2 MB, so the limit is kept in small steps.
	packVectors = 1024
	// maxPacks bounds the time of a search that finds nothing.
	maxPacks = 2000
)

// A cache keeps vectors in files called packs, which are never changed:
//
//	count, size (uint32); count keys; count × (size float32s, CRC-32 of key and numbers)
//
// A vector that fails its CRC is encoded again. So a pack may be half written,
// damaged or removed at any time, and processes share the cache without locks.
// Nor is it an error if the cache cannot be read or written.
type cache struct {
	dir string
	// prefix starts the name of each pack of this encoder on this processor.
	prefix string
	limit  int64
}

type cacheKey [sha256.Size]byte

const packHeaderBytes, keyBytes = 8, len(cacheKey{})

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
	if dir, err := cacheDir(); err == nil {
		c.dir, c.limit = dir, int64(megabytes)*1e6
	}
	return c, nil
}

func cacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "scriptmodel", "vectors"), err
}

// ClearCache deletes the vectors that were kept for every encoder, from which a
// text can be guessed. It returns their folder. Downloaded models stay.
func ClearCache() (string, error) {
	dir, err := cacheDir()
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
			if readPack(path, pack.Size(), wanted); len(wanted) < before {
				_ = os.Chtimes(path, time.Time{}, time.Now())
			}
		}
	}
}

// readPack answers, and removes from wanted, the requests that a pack holds.
func readPack(path string, fileBytes int64, wanted map[cacheKey]*request) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var header [packHeaderBytes]byte
	if _, err := io.ReadFull(file, header[:]); err != nil {
		return
	}
	count, size := int64(binary.LittleEndian.Uint32(header[:])), int64(binary.LittleEndian.Uint32(header[4:]))
	first, recordBytes := packHeaderBytes+count*int64(keyBytes), 4*size+4
	if count < 1 || count > packVectors || first+count*recordBytes != fileBytes {
		return
	}
	keys, record := make([]byte, first-packHeaderBytes), make([]byte, recordBytes)
	if _, err := io.ReadFull(file, keys); err != nil {
		return
	}
	for i := range count {
		r := wanted[cacheKey(keys[int(i)*keyBytes:])]
		if r == nil {
			continue
		}
		_, err := file.ReadAt(record, first+i*recordBytes)
		if err != nil || binary.LittleEndian.Uint32(record[4*size:]) != recordSum(r.key, record[:4*size]) {
			continue
		}
		r.vector = make([]float32, size)
		for j := range r.vector {
			r.vector[j] = math.Float32frombits(binary.LittleEndian.Uint32(record[4*j:]))
		}
		delete(wanted, r.key)
	}
}

func recordSum(key cacheKey, numbers []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, numbers)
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
	pack = binary.LittleEndian.AppendUint32(pack, uint32(len(requests[0].vector)))
	for _, r := range requests {
		pack = append(pack, r.key[:]...)
	}
	for _, r := range requests {
		start := len(pack)
		for _, x := range r.vector {
			pack = binary.LittleEndian.AppendUint32(pack, math.Float32bits(x))
		}
		pack = binary.LittleEndian.AppendUint32(pack, recordSum(r.key, pack[start:]))
	}
	return pack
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
