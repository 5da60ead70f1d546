package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/loaded"
)

// Join returns a source whose scene has those of some others side by side. It has no file of its own.
func Join(parts []Source) Source {
	if len(parts) == 1 {
		return parts[0]
	}
	const longestName = 80
	joined := Source{Scene: parts[0].Scene, parts: parts}
	stems := []string{parts[0].stem()}
	for _, part := range parts[1:] {
		joined.Scene = joined.Scene.Beside(part.Scene)
		stems = append(stems, part.stem())
	}
	// A dot would be taken for the start of an ending.
	joined.Name = fmt.Sprintf("%.*s", longestName, strings.ReplaceAll(strings.Join(stems, "+"), ".", "-"))
	return joined
}

// Parts returns the sources that were joined to make this one, or else itself.
func (source Source) Parts() []Source {
	if source.parts == nil {
		return []Source{source}
	}
	return source.parts
}

// SceneFiles returns those of the [Source.Parts] that are scene files.
func (source Source) SceneFiles() []Source {
	return slices.DeleteFunc(slices.Clone(source.Parts()), func(part Source) bool { return !part.IsSceneFile() })
}

// Texts returns what all the parts' files held, to tell one version of them from another.
func (source Source) Texts() (all []byte) {
	for _, part := range source.Parts() {
		all = append(append(all, part.Text...), 0)
	}
	return all
}

// Reopen reads the source's scene files again.
func (source Source) Reopen() (_ Source, err error) {
	parts := slices.Clone(source.Parts())
	for i, part := range parts {
		if !part.IsSceneFile() {
			continue
		}
		parts[i], err = OpenFile(part.Path)
		if err != nil {
			return source, err
		}
	}
	return Join(parts), nil
}

// WithHeadings names after their files those plots of a joined source's scene that have the same heading.
// It is for a scene whose files have been read, since they decide the default titles.
func (source Source) WithHeadings(s loaded.Scene) loaded.Scene {
	if source.parts == nil {
		return s
	}
	var names []string
	for _, part := range source.parts {
		isNamesake := func(other Source) bool { return other.stem() == part.stem() && other.Path != part.Path }
		name := part.stem()
		if part.Path != "" && slices.ContainsFunc(source.parts, isNamesake) {
			name = filepath.Base(filepath.Dir(part.Path)) + "/" + part.Name
		}
		names = append(names, slices.Repeat([]string{name}, len(part.Scene.Sources()))...)
	}
	if len(names) != len(s.Sources()) { // a file has gained or lost a scene since it was joined
		return s
	}
	return s.WithDistinctHeadings(names)
}
