// Package bundle packs what a web page holds beside its player: a scene and its files, or a scene alone for a link.
package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Bundle is all of a page's content.
type Bundle struct {
	Scene []byte
	// Grids has the .npz files that the scene names.
	Grids map[string][]byte
	// Fonts has what the page needs of the bold, the roman, the italic and the user's font. The last may be nil.
	Fonts [4][]byte
}

// The members of the zip archive.
const (
	sceneMember            = "scene.toml"
	gridPrefix, fontPrefix = "grids/", "fonts/"
)

// Pack returns the bundle in Base85, in which nothing means anything to HTML.
func (b Bundle) Pack() (string, error) {
	members := map[string][]byte{sceneMember: b.Scene}
	for i, font := range b.Fonts {
		if font != nil {
			members[fontPrefix+strconv.Itoa(i)] = font
		}
	}
	for name, grid := range b.Grids {
		members[gridPrefix+name] = toDifferences(grid)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, err := archive.Create(name)
		if err == nil {
			_, err = io.Copy(member, bytes.NewReader(members[name]))
		}
		if err != nil {
			return "", err
		}
	}
	err := archive.Close()
	return string(AppendBase85(nil, packed.Bytes())), err
}

// Unpack undoes [Bundle.Pack].
func Unpack(text string) (Bundle, error) {
	packed, err := fromBase85(text)
	if err != nil {
		return Bundle{}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed))) // which ignores zeros after its end
	if err != nil {
		return Bundle{}, err
	}
	members := map[string][]byte{}
	b := Bundle{Grids: map[string][]byte{}}
	for _, member := range archive.File {
		content, readErr := fs.ReadFile(archive, member.Name)
		err = cmp.Or(err, readErr)
		members[member.Name] = content
		if name, isGrid := strings.CutPrefix(member.Name, gridPrefix); isGrid {
			b.Grids[name] = fromDifferences(content)
		}
	}
	b.Scene = members[sceneMember]
	for i := range b.Fonts {
		b.Fonts[i] = members[fontPrefix+strconv.Itoa(i)]
	}
	return b, err
}
