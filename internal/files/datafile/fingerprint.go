package datafile

import (
	"bytes"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"
)

// ChangedError says that a file does not have the fingerprint that its scene holds.
type ChangedError struct {
	// File is as the user would type it, and flag is the one that names such a file.
	File, flag string
}

func (e *ChangedError) Error() string {
	remedy := "add --" + e.flag + " " + ForShell(e.File)
	if e.flag == "model" {
		remedy = "name all the weights with --model"
	}
	return e.File + " is not the file that this picture was drawn from; " +
		"put that one back, or to draw this one, " + remedy
}

// CheckFingerprint accepts any file if none is wanted. A file that could not be read has none, and its own error.
func CheckFingerprint(flag, path, found, wanted string) error {
	if wanted == "" || found == "" || found == wanted {
		return nil
	}
	return &ChangedError{File: Shown(path), flag: flag}
}

// A fingerprint guards against mistakes and not forgery, so it is a hash that keeps up with reading: XXH64.
func spellFingerprint(sum uint64) string { return fmt.Sprintf("%016x", sum) }

func fingerprintOf(held []byte) string { return spellFingerprint(xxhash.Sum64(held)) }

// fingerprinter hashes a text while it is read, each byte once however often its reader goes back.
// It leaves out carriage returns, which Git adds on Windows.
type fingerprinter struct {
	text       io.ReadSeeker
	digest     *xxhash.Digest
	at, hashed int64
}

func newFingerprinter(text io.ReadSeeker) *fingerprinter {
	return &fingerprinter{text: text, digest: xxhash.New()}
}

func (f *fingerprinter) Read(into []byte) (int, error) {
	count, err := f.text.Read(into)
	end := f.at + int64(count)
	if f.at <= f.hashed && f.hashed < end {
		for line := range bytes.SplitSeq(into[f.hashed-f.at:count], []byte{'\r'}) {
			_, _ = f.digest.Write(line) // which cannot fail
		}
		f.hashed = end
	}
	f.at = end
	return count, err
}

func (f *fingerprinter) Seek(offset int64, whence int) (at int64, err error) {
	f.at, err = f.text.Seek(offset, whence)
	return f.at, err
}

// finish reads whatever is left.
func (f *fingerprinter) finish() (fingerprint string, err error) {
	_, err = f.Seek(f.hashed, io.SeekStart)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(io.Discard, f)
	if err != nil {
		return "", err
	}
	return spellFingerprint(f.digest.Sum64()), nil
}
