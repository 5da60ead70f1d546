// Package assets holds the built-in scenes. Each is an ordinary scene file.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed scenes/*/*.toml
var files embed.FS

// SceneNames lists the built-in networks, and then the formulas.
func SceneNames() []string { return append(NetworkNames(), namesIn("formulas")...) }

// NetworkNames lists the built-in scenes that have a network.
func NetworkNames() []string { return namesIn("networks") }

func namesIn(folder string) (names []string) {
	paths, _ := fs.Glob(files, "scenes/"+folder+"/*.toml") // fails only on a malformed pattern
	for _, p := range paths {
		names = append(names, strings.TrimSuffix(path.Base(p), ".toml"))
	}
	return names
}

// Scene is the text of a built-in scene, if there is one of that name.
func Scene(name string) (text []byte, ok bool) {
	for _, folder := range []string{"networks", "formulas"} {
		if text, err := files.ReadFile("scenes/" + folder + "/" + name + ".toml"); err == nil {
			return text, true
		}
	}
	return nil, false
}
