package store

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"errorscape/internal/files/scenepng"
	"errorscape/internal/files/scenexml"
	"errorscape/internal/scene"
)

// maxPictureScene is larger than a scene file may be, because a scene may take more room when it is written out.
const maxPictureScene = 16 * scene.MaxFileBytes

// pictureFormat is a kind of picture that can hold a scene.
type pictureFormat struct {
	name string
	// find returns nil for a picture that holds none.
	find func(*bufio.Reader) (io.Reader, error)
}

// pictureFormatOf tells a picture by how it starts, and takes nothing from the reader.
func pictureFormatOf(file *bufio.Reader) (pictureFormat, bool) {
	start, _ := file.Peek(file.Size()) // or as much as there is
	text := strings.TrimLeft(string(start), "\ufeff \t\r\n")
	switch {
	case strings.HasPrefix(string(start), scenepng.Signature):
		return pictureFormat{"PNG", scenepng.Find}, true
	case strings.HasPrefix(text, "%PDF-"):
		return pictureFormat{"PDF", scenexml.Find}, true
	case strings.HasPrefix(text, "<") && strings.Contains(text, "<svg"):
		return pictureFormat{"SVG", scenexml.Find}, true
	}
	return pictureFormat{}, false
}

// read returns the text of a picture's scene.
func (f pictureFormat) read(file *bufio.Reader) ([]byte, error) {
	packed, err := f.find(file)
	if err != nil {
		return nil, err
	}
	if packed == nil {
		return nil, fmt.Errorf("this %s holds no scene: it was saved with --embed none, or by another program; "+
			"open the scene file that it was made from", f.name)
	}
	text, err := io.ReadAll(io.LimitReader(packed, maxPictureScene+1))
	if err != nil || len(text) > maxPictureScene {
		return nil, fmt.Errorf("the scene in this %s is damaged", f.name)
	}
	return text, nil
}
