package scene

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errorscape/internal/scene/tomltext"
)

// BesideKey is the list of tables that holds further scenes.
const BesideKey = "beside"

// File is all that a scene file holds.
type File struct {
	Scene
	// Beside has the scenes whose plots stand beside the first, with only the keys that are written; see [Over].
	Beside []Scene `toml:"beside,omitempty"`
}

// Held returns what one scene keeps when it stands beside another. The camera, the tour and the rest of the picture
// are then those of the whole figure.
func Held(s Scene) Scene {
	defaults := Defaults()
	defaults.Picture.Labels = s.Picture.Labels
	defaults.Picture.Path = s.Picture.Path
	s.Picture = defaults.Picture
	s.Camera = defaults.Camera
	s.Tour = nil
	s.Description = ""
	s.Lesson = Lesson{Scene: s.Lesson.Scene, Set: s.Lesson.Set, LossName: s.Lesson.LossName}
	return s
}

// IsFigureKey reports whether a key is for the whole figure, so that [Held] drops it.
func IsFigureKey(place string) bool {
	key := tomltext.KeyOf(place)
	own := map[string][]string{"picture": {"labels", "path"}, "lesson": {"scene", "set", "loss_name"}}
	if kept, isMixed := own[key[0]]; isMixed {
		return len(key) > 1 && !slices.Contains(kept, key[1])
	}
	return slices.Contains([]string{"camera", "tour", "description"}, key[0])
}

func (f File) checkBeside(written tomltext.Places) error {
	if len(f.Beside) >= MaxPlots {
		return AtItem(BesideKey, MaxPlots-1, fmt.Errorf("at most %d plots fit side by side", MaxPlots))
	}
	for index := range f.Beside {
		for _, place := range written.Within(tomltext.Item(BesideKey, index)).InOrder() {
			if IsFigureKey(place) {
				err := errors.New("this is for the whole figure; write it outside [[beside]]")
				return AtItem(BesideKey, index, At(place, err))
			}
		}
	}
	return nil
}

// Over completes an entry of [File.Beside] from another scene, as if its written keys were decoded over that.
func Over(base, entry Scene, written tomltext.Places) Scene {
	s := Merge(base, Scene{}, entry)
	for _, setting := range Settings() {
		if written.Has(setting.Key) { // even with a value of zero
			setting.Copy(&s, entry)
		}
	}
	s.Format = Format
	foldChoices(&s)
	return s
}

// EncodeBeside writes a scene as one entry of the list [BesideKey].
func EncodeBeside(s Scene) ([]byte, error) {
	text, err := Encode(s)
	if err != nil {
		return nil, err
	}
	_, text, _ = bytes.Cut(text, []byte("\n")) // which has the format
	text = regexp.MustCompile(`(?m)^\[+`).ReplaceAll(text, []byte("${0}"+BesideKey+"."))
	return fmt.Appendf(nil, "\n[[%s]]\n%s\n", BesideKey, strings.TrimRight(string(text), "\n")), nil
}
