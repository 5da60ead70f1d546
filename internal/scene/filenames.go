package scene

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Fingerprints tell the contents of a scene's files from any others. A file that has none is taken as it is.
type Fingerprints struct {
	Data       string `toml:"data,omitempty"`
	Test       string `toml:"test,omitempty"`
	Directions string `toml:"directions,omitempty"`
	Grid       string `toml:"grid,omitempty"`
	// Weights has one for each checkpoint, run after run.
	Weights []string `toml:"weights,omitempty"`
}

// Renamed passes the name of each file through a function. Built-in data keeps its name.
func (s Scene) Renamed(rename func(name string) string) Scene {
	s.Model.Weights = slices.Clone(s.Model.Weights)
	s.Model.Runs = slices.Clone(s.Model.Runs)
	for r, run := range s.Model.Runs {
		s.Model.Runs[r].Weights = slices.Clone(run.Weights)
	}
	for _, name := range fileNames(&s) {
		*name = rename(*name)
		if isReserved(*name) {
			*name = "./" + *name
		}
	}
	return s
}

// FileNames lists the files, folders and patterns that the scene names.
func (s Scene) FileNames() (names []string) {
	for _, name := range fileNames(&s) {
		names = append(names, *name)
	}
	return names
}

func fileNames(s *Scene) []*string {
	names := []*string{&s.Surface.File}
	if !IsBuiltInData(s.Model.Data) {
		names = append(names, &s.Model.Data)
	}
	names = append(names, &s.Model.Test)
	if s.Model.DirectionsFile() != "" {
		names = append(names, &s.Model.Directions)
	}
	for i := range s.Model.Weights {
		names = append(names, &s.Model.Weights[i])
	}
	for _, run := range s.Model.Runs {
		for i := range run.Weights {
			names = append(names, &run.Weights[i])
		}
	}
	return slices.DeleteFunc(names, func(name *string) bool { return *name == "" })
}

// isReserved reports whether a scene would take a name for something other than a file.
func isReserved(name string) bool {
	return IsBuiltInData(name) || isNamedDirections(name)
}

// CheckFileNames keeps a terminal's control codes out of the messages that name files.
func CheckFileNames(names []string) error {
	for _, name := range slices.Backward(names) {
		if strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf(`the file name %q holds a control character; `+
				`write a path's backslashes in single quotes, as in 'runs\new.csv'`, name)
		}
	}
	return nil
}

// WithShortNames drops the user's folders from the names of some scenes' files, which must be whole paths. It keeps
// only those that a run is named after, and those that tell files apart.
func WithShortNames(scenes []Scene) []Scene {
	short := make([]Scene, len(scenes))
	var names []*string
	var paths []string
	for i, s := range scenes {
		short[i] = withShortNames(s)
		names = append(names, fileNames(&short[i])...)
		paths = append(paths, s.FileNames()...)
	}
	for deeper := len(scenes) > 1 || scenes[0].Model.Test != ""; deeper; {
		deeper = false
		clashing := foldersOfClashes(names, paths)
		for i, name := range names {
			own, depth := parts(paths[i]), len(parts(path.Clean(*name)))
			if clashing[filepath.Dir(paths[i])] && depth < len(own) {
				*name = path.Join(own[len(own)-depth-1:]...)
				deeper = true
			}
		}
	}
	return short
}

// foldersOfClashes finds the folders of the paths that differ, and yet have the same name.
func foldersOfClashes(names []*string, paths []string) map[string]bool {
	clashing := map[string]bool{}
	pathOf := map[string]string{}
	for i, name := range names {
		if earlier, found := pathOf[*name]; found && earlier != paths[i] {
			clashing[filepath.Dir(earlier)] = true
			clashing[filepath.Dir(paths[i])] = true
		}
		pathOf[*name] = paths[i]
	}
	return clashing
}

func withShortNames(s Scene) Scene {
	runs := append([]Run{{Weights: s.Model.Weights}}, s.Model.Runs...)
	names := shortNames(runs)
	s = s.Renamed(baseName)
	s.Model.Weights = names[0]
	for i := range s.Model.Runs {
		s.Model.Runs[i].Weights = names[i+1]
	}
	return s
}

// Confined names no file outside the scene's own folder, whoever wrote it. Checkpoints may be in folders below.
// So may a file that has a fingerprint, where files may have the same names: if the scene is one of several, or has
// a test set.
func Confined(s Scene, ofSeveral bool) Scene {
	local := s.Renamed(func(name string) string {
		base := baseName(name)
		switch {
		case isLocal(name):
			return name
		case isLocal(base):
			return base
		}
		return "_"
	})
	s = local.Renamed(baseName)
	s.Model.Weights = local.Model.Weights
	s.Model.Runs = local.Model.Runs
	mayClash := ofSeveral || s.Model.Test != ""
	if mayClash && s.Fingerprints.Data != "" {
		s.Model.Data = local.Model.Data
	}
	if mayClash && s.Fingerprints.Test != "" {
		s.Model.Test = local.Model.Test
	}
	if mayClash && s.Fingerprints.Directions != "" {
		s.Model.Directions = local.Model.Directions
	}
	if ofSeveral && s.Fingerprints.Grid != "" {
		s.Surface.File = local.Surface.File
	}
	return s
}

func isLocal(name string) bool {
	return filepath.IsLocal(name) && !strings.Contains(name, `\`) && !slices.Contains(parts(name), "..")
}

func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// parts splits a path into its folders and its file.
func parts(name string) []string {
	name = name[len(filepath.VolumeName(name)):]
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
}

// shortNames returns the end of the path of each run's checkpoints. Different files keep different names.
func shortNames(runs []Run) [][]string {
	depths := make([]int, len(runs))
	for i, run := range runs {
		depths[i] = run.depth()
	}
	names := make([][]string, len(runs))
	for deeper := true; deeper; {
		files := map[string]map[string]bool{}
		for i, run := range runs {
			names[i] = nil
			for _, file := range run.Weights {
				own := parts(file)
				name := path.Join(own[max(len(own)-depths[i], 0):]...)
				names[i] = append(names[i], name)
				if files[name] == nil {
					files[name] = map[string]bool{}
				}
				files[name][file] = true
			}
		}
		deeper = false
		for i := range runs {
			clashes := func(name string) bool { return len(files[name]) > 1 && len(parts(name)) == depths[i] }
			if slices.ContainsFunc(names[i], clashes) {
				depths[i]++
				deeper = true
			}
		}
	}
	return names
}

// depth returns how many parts of its checkpoints' paths a run needs: from the folder that it is named after, or else
// from the numbered folders that they have to themselves.
func (r Run) depth() int {
	if len(r.Weights) == 0 {
		return 1
	}
	first, last := parts(r.Weights[0]), parts(r.Weights[len(r.Weights)-1])
	shared := 0
	for shared < min(len(first), len(last))-1 && first[shared] == last[shared] {
		shared++
	}
	for i := shared - 1; i >= max(shared-2, 0); i-- { // as in sgd, or sgd/checkpoints
		if strings.EqualFold(first[i], r.Name) {
			return len(first) - i
		}
	}
	if len(first) == len(last) && len(first)-shared == 2 {
		return 2
	}
	return 1
}
