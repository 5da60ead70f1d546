// Package scenexml defines the XML element in which a PDF or an SVG keeps the text of its scene, and reads it.
//
// An SVG has it among its metadata, and a PDF in its XMP packet, which is never compressed so that a program can find
// it by scanning. Neither file is parsed, so nothing else in it has any effect.
package scenexml

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
)

// tag opens the element. No title or label can be taken for it, since in XML they have no bare <.
const tag = "<errorscape:scene"

// searched bounds the time that a foreign file can take. Ours have the element at their start.
const searched = 256 << 20

// Element holds a scene's text, compressed and in base 64.
func Element(scene []byte) string {
	var packed bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // which is valid
	_, _ = compressor.Write(scene)                                // a buffer takes all
	_ = compressor.Close()
	text := base64.StdEncoding.EncodeToString(packed.Bytes())
	return tag + ` xmlns:errorscape="urn:errorscape">` + text + "</errorscape:scene>"
}

// Find returns the text of the first scene in a file, or nil if it has none.
func Find(file *bufio.Reader) (io.Reader, error) {
	const window = 1 << 16
	buffered := bufio.NewReaderSize(io.LimitReader(file, searched), window)
	for {
		data, err := buffered.Peek(window)
		if at := bytes.Index(data, []byte(tag)); at >= 0 {
			_, _ = buffered.Discard(at) // which has been peeked at
			return content(buffered)
		}
		if errors.Is(err, io.EOF) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		_, _ = buffered.Discard(len(data) - len(tag))
	}
}

// content decodes the element that starts a reader.
func content(element *bufio.Reader) (io.Reader, error) {
	_, tagErr := element.ReadSlice('>')
	text, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, characterData{element}))
	if tagErr != nil || err != nil {
		return nil, errors.New("its scene is damaged")
	}
	return text, nil
}

// characterData reads up to the next tag, without the white space that an editor may have added.
type characterData struct{ file *bufio.Reader }

func (c characterData) Read(data []byte) (count int, err error) {
	for count < len(data) {
		char, err := c.file.ReadByte()
		switch {
		case err != nil:
			return count, err
		case char == '<':
			_ = c.file.UnreadByte() // which has just been read
			return count, io.EOF
		case char > ' ':
			data[count] = char
			count++
		}
	}
	return count, nil
}
