// Package assets holds the built-in scenes and their data. Each is an ordinary file.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed scenes/*/*.toml data/*.csv
var files embed.FS

// SceneNames lists the built-in networks, the models, and then the formulas.
func SceneNames() []string {
	return slices.Concat(NetworkNames(), namesIn("models"), namesIn("formulas"))
}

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
	for _, folder := range []string{"networks", "models", "formulas"} {
		if text, err := files.ReadFile("scenes/" + folder + "/" + name + ".toml"); err == nil {
			return text, true
		}
	}
	return nil, false
}

// Data is the CSV of a built-in data set, if there is one of that name. Iris is R. A. Fisher's.
func Data(name string) (text []byte, ok bool) {
	text, err := files.ReadFile("data/" + name + ".csv")
	return text, err == nil
}
