package bundle

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"errorscape/internal/scene"
)

const linkPrefix = "#scene="

// Link returns the end of an address, from its #, that holds a scene's text.
func Link(text []byte) string {
	var packed bytes.Buffer
	compressor := zlib.NewWriter(&packed)
	_, _ = compressor.Write(text) // a buffer takes all
	_ = compressor.Close()
	return linkPrefix + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// IsLink reports whether the end of an address is meant to hold a scene.
func IsLink(fragment string) bool { return strings.HasPrefix(fragment, linkPrefix) }

// ReadLink undoes [Link]. It ignores what follows the scene, such as the full stop of the sentence that had the link.
func ReadLink(fragment string) ([]byte, error) {
	damaged := errors.New("the scene in this address is cut short or damaged; copy the whole link")
	coded := strings.TrimPrefix(fragment, linkPrefix)
	packed, _ := base64.RawURLEncoding.DecodeString(coded[:len(coded)-len(strings.TrimLeft(coded, linkAlphabet))])
	decompressor, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, damaged
	}
	text, err := io.ReadAll(io.LimitReader(decompressor, scene.MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, damaged
	case len(text) > scene.MaxFileBytes:
		return nil, errors.New("the scene in this address is larger than a scene file may be")
	}
	return text, nil
}

const linkAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
