// Package assets holds the built-in scenes. Each is an ordinary scene file.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed scenes/*.toml
var files embed.FS

// SceneNames lists the built-in scenes in alphabetical order.
func SceneNames() (names []string) {
	paths, _ := fs.Glob(files, "scenes/*.toml") // fails only on a malformed pattern
	for _, p := range paths {
		names = append(names, strings.TrimSuffix(path.Base(p), ".toml"))
	}
	return names
}

// Scene is the text of a built-in scene, if there is one of that name.
func Scene(name string) (text []byte, ok bool) {
	text, err := files.ReadFile("scenes/" + name + ".toml")
	return text, err == nil
}
