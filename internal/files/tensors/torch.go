package tensors

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strings"
	"sync"
)

// storages has the bytes of each storage of a file from torch.save, by its key.
type storages struct {
	data  map[string]func() ([]byte, error)
	order binary.ByteOrder
}

// isLegacyTorch looks for the pickled magic number with which files began before PyTorch 1.6.
func isLegacyTorch(start []byte) bool {
	start = start[:min(len(start), 16)]
	return bytes.HasPrefix(start, []byte{0x80}) && bytes.Contains(start, []byte("\x8a\x0a\x6c\xfc\x9c"))
}

// torchFolder is the one folder of an archive from torch.save, with its slash.
func torchFolder(archive *zip.Reader) (folder string, found bool) {
	for _, member := range archive.File {
		folder, name := path.Split(member.Name)
		if name == "data.pkl" && strings.Count(folder, "/") == 1 {
			return folder, true
		}
	}
	return "", false
}

func parseTorchArchive(file []byte, archive *zip.Reader, folder string) (map[string]Tensor, error) {
	held := storages{data: map[string]func() ([]byte, error){}, order: binary.LittleEndian}
	var pickle, order []byte
	for _, member := range archive.File {
		var err error
		name := strings.TrimPrefix(member.Name, folder)
		key, isStorage := strings.CutPrefix(name, "data/")
		switch {
		case isStorage:
			held.data[key] = sync.OnceValues(func() ([]byte, error) { return unpack(file, member) })
		case name == "data.pkl":
			pickle, err = unpack(file, member)
		case name == "byteorder":
			order, err = unpack(file, member)
		}
		if err != nil {
			return nil, damagedTorch(err)
		}
	}
	if string(order) == "big" {
		held.order = binary.BigEndian
	}
	checkpoint, err := unpickle(pickle)
	if err != nil {
		return nil, damagedTorch(err)
	}
	return collect(checkpoint.root, held)
}

// unpack makes no copy of a member that is not compressed. PyTorch can be told to leave its checksums at 0.
func unpack(file []byte, member *zip.File) ([]byte, error) {
	if member.Method != zip.Store {
		packed, err := member.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(packed)
		return data, errors.Join(err, packed.Close())
	}
	start, err := member.DataOffset()
	if err != nil {
		return nil, err
	}
	end := start + int64(member.UncompressedSize64)
	if start < 0 || end > int64(len(file)) {
		return nil, io.ErrUnexpectedEOF
	}
	data := file[start:end]
	if member.CRC32 != 0 && member.CRC32 != crc32.ChecksumIEEE(data) {
		return nil, zip.ErrChecksum
	}
	return data, nil
}

// parseLegacyTorch reads five pickles in a row, and then the storages.
func parseLegacyTorch(file []byte) (map[string]Tensor, error) {
	const magicVersionAndSystem = 3
	for range magicVersionAndSystem {
		var err error
		_, file, err = sanitise(file)
		if err != nil {
			return nil, damagedTorch(err)
		}
	}
	checkpoint, err := unpickle(file)
	if err != nil {
		return nil, damagedTorch(err)
	}
	keys, err := unpickle(checkpoint.rest)
	if err != nil {
		return nil, damagedTorch(err)
	}
	held, err := legacyStorages(keys.rest, sequence(keys.root), checkpoint.storages)
	if err != nil {
		return nil, damagedTorch(err)
	}
	return collect(checkpoint.root, held)
}

// legacyStorages cuts up the end of a file. Each storage starts with its number of elements, whose size its id gives.
func legacyStorages(file []byte, keys []pickled, ids []*object) (storages, error) {
	sizes := map[string]int{}
	for _, id := range ids {
		key, kind := storageKeyAndType(id)
		sizes[key] = elementSize(kind)
	}
	held := storages{data: map[string]func() ([]byte, error){}, order: binary.LittleEndian}
	for i := range keys {
		key, _ := argument[string](keys, i)
		if sizes[key] == 0 {
			return held, errors.New("a storage is of an unknown type")
		}
		if len(file) < 8 {
			return held, io.ErrUnexpectedEOF
		}
		count := binary.LittleEndian.Uint64(file)
		file = file[8:]
		if count > uint64(len(file)/sizes[key]) {
			return held, io.ErrUnexpectedEOF
		}
		data := file[:int(count)*sizes[key]]
		file = file[len(data):]
		held.data[key] = func() ([]byte, error) { return data, nil }
	}
	return held, nil
}

func damagedTorch(err error) error {
	if errors.Is(err, errTooManyValues) {
		return err
	}
	return fmt.Errorf("this PyTorch file is cut off or damaged (%w)", err)
}
