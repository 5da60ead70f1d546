package loaded

import (
	"slices"

	"errorscape/internal/source/kind"
)

// Followed returns the paths of the files that another program may keep replacing while the scene is shown.
func (f Files) Followed() (paths []string) {
	for _, source := range f.scene.Sources() {
		if path := source.followedPath(); path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// followedPath is empty unless the scene's own source has read a file that it can follow.
func (s Scene) followedPath() string {
	if followed, ok := s.Definition().(kind.Followed); ok && !s.Unread() {
		return s.Files().Locate(followed.FollowedFile())
	}
	return ""
}

// Renewal is what a followed file held at one moment.
type Renewal struct {
	path     string
	contents kind.Contents
}

// Reread reads one of [Files.Followed] again, as the first source that has it does.
func (f Files) Reread(path string) (r Renewal, err error) {
	for _, source := range f.scene.Sources() {
		if source.followedPath() == path {
			r.path = path
			r.contents, err = source.readContents()
			break
		}
	}
	return r, err
}

// Renewed gives each source of a file its new contents, and reports whether any had others. It fails, and changes
// nothing, if the scene asks for something that those lack.
func (f Files) Renewed(r Renewal) (s Scene, changed bool, _ error) {
	s = f.scene
	for index, source := range s.Sources() {
		if r.contents == nil || source.followedPath() != r.path {
			continue
		}
		followed := source.Definition().(kind.Followed)
		if followed.Holds(r.contents) {
			continue
		}
		if index == 0 {
			source = s // whose step may be one that only another source reaches
		}
		source.Scene = followed.WithoutFileDefaults()
		renewed, err := source.WithContents(r.contents)
		if err != nil {
			return f.scene, false, err
		}
		s, changed = s.WithSource(index, renewed), true
	}
	return s, changed, nil
}
