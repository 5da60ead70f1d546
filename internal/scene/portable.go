package scene

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Fingerprints tell the contents of a scene's files from any others. A file that has none is taken as it is.
type Fingerprints struct {
	Data       string `toml:"data,omitempty"`
	Directions string `toml:"directions,omitempty"`
	Grid       string `toml:"grid,omitempty"`
	// Weights has one for each checkpoint, run after run.
	Weights []string `toml:"weights,omitempty"`
}

// Pinned is [Scene.Anchored] with the very files that were read: with their fingerprints, and with no checkpoint
// that a folder or a pattern has gained since.
func (s Scene) Pinned() Scene {
	if s.Unread() {
		return s.Anchored()
	}
	s.Model.Weights, s.Model.Runs = nil, s.Files.Runs
	if runs := s.Files.Runs; len(runs) == 1 && runs[0].Name == "" {
		s.Model.Weights, s.Model.Runs = runs[0].Weights, nil
	}
	s.Fingerprints = s.Files.Fingerprints
	if s.Model.DirectionsFile() == "" {
		s.Fingerprints.Directions = ""
	}
	return s.Anchored()
}

// WithoutFolders is [Scene.Pinned] as a PNG holds it. Of the user's folders it has only those that a run is named
// after, and those that tell checkpoints apart.
func (s Scene) WithoutFolders() Scene {
	pinned := s.Pinned()
	short := pinned.Renamed(baseName)
	runs := append([]Run{{Weights: pinned.Model.Weights}}, pinned.Model.Runs...)
	names := shortNames(runs)
	short.Model.Weights = names[0]
	for i := range short.Model.Runs {
		short.Model.Runs[i].Weights = names[i+1]
	}
	return short
}

// Confined names no file outside the scene's own folder, whoever wrote it. Only checkpoints may be in folders below.
func (s Scene) Confined() Scene {
	s = s.Renamed(func(name string) string {
		base := baseName(name)
		switch {
		case isLocal(name):
			return name
		case isLocal(base):
			return base
		}
		return "_"
	})
	m := s.Model
	s = s.Renamed(baseName)
	s.Model.Weights, s.Model.Runs = m.Weights, m.Runs
	return s
}

func isLocal(name string) bool {
	return filepath.IsLocal(name) && !strings.Contains(name, `\`) && !slices.Contains(parts(name), "..")
}

// DataName is what to call a model's data.
func (s Scene) DataName() string {
	return Scene{Model: Model{Data: s.Model.Data}}.Renamed(baseName).Model.Data
}

// DirectionsName is what to call the file of a model's directions.
func (s Scene) DirectionsName() string { return baseName(s.Model.Directions) }

func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// parts is a path's folders, and then its file.
func parts(name string) []string {
	name = name[len(filepath.VolumeName(name)):]
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
}

// shortNames has the end of the path of each run's checkpoints. Different files keep different names.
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

// depth is how many parts of its checkpoints' paths a run needs: from the folder that it is named after, or else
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
