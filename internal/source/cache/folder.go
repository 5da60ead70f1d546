package cache

import (
	"cmp"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"errorscape/internal/source"
)

// folder holds a file for each grid: its heights as little-endian float64s, and then a checksum of its key and those.
// It needs no lock, since a file appears whole by renaming, and one that another process removes is only a miss.
// A file's modification time is when it was last used.
type folder struct {
	path string
	// limit is the bytes that the files may take together.
	limit int64
}

const (
	extension    = ".grid"
	checksumSize = 8
	// leastCharge is what even a small file counts for against the limit, which bounds their number too.
	leastCharge = 64 << 10
)

func (f folder) pathOf(key source.Fingerprint) string {
	return filepath.Join(f.path, key.String()+extension)
}

func fileSize(heights int) int64 { return 8*int64(heights) + checksumSize }

func checksum(key source.Fingerprint, encoded []byte) uint64 {
	digest := xxhash.New()
	_, _ = digest.Write(key[:]) // which never fails
	_, _ = digest.Write(encoded)
	return digest.Sum64()
}

// load returns so many heights, if a sound file has them.
func (f folder) load(key source.Fingerprint, count int) (heights []float64, found bool) {
	path := f.pathOf(key)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != fileSize(count) {
		return nil, false
	}
	content, err := os.ReadFile(path)
	if err != nil || int64(len(content)) != fileSize(count) {
		return nil, false
	}
	encoded, sum := content[:8*count], content[8*count:]
	if binary.LittleEndian.Uint64(sum) != checksum(key, encoded) {
		return nil, false
	}
	heights = make([]float64, count)
	if _, err := binary.Decode(encoded, binary.LittleEndian, heights); err != nil {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // a read-only cache still serves
	return heights, true
}

// store keeps some heights if it can, unless they would crowd most others out.
func (f folder) store(key source.Fingerprint, heights []float64) {
	size := fileSize(len(heights))
	if size > f.limit/2 {
		return
	}
	content, err := binary.Append(make([]byte, 0, size), binary.LittleEndian, heights)
	if err != nil {
		return
	}
	content = binary.LittleEndian.AppendUint64(content, checksum(key, content))
	f.evictDownTo(f.limit - max(size, leastCharge))
	_ = f.write(f.pathOf(key), content) // the next run computes them again
}

// write makes a file that only the user can read. It is not synced, since the checksum tells of one that a crash tore.
func (f folder) write(path string, content []byte) error {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	// With this extension, eviction also clears up after a process that was killed.
	file, err := os.CreateTemp(f.path, "partial-*"+extension)
	if err != nil {
		return err
	}
	_, writeErr := file.Write(content)
	err = cmp.Or(writeErr, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// evictDownTo removes the least recently used files, until the rest take at most so many bytes.
func (f folder) evictDownTo(room int64) {
	files := f.files()
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		room -= max(file.Size(), leastCharge)
		if room < 0 {
			_ = os.Remove(filepath.Join(f.path, file.Name())) // another process may have been quicker
		}
	}
}

// files lists those that the cache has written.
func (f folder) files() (files []fs.FileInfo) {
	entries, _ := os.ReadDir(f.path) // there may be no folder yet
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), extension) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	return files
}
