package checkpoint

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/maruel/natural"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
)

// run is a scene's run with the path of each checkpoint.
type run struct {
	scene.Run
	// loose says that its files were listed one by one, so that no folder was given for it.
	loose bool
}

// Find expands a scene's folders and patterns, which start from a folder, and names the runs that have no name.
func Find(s scene.Scene, folder string) (Found, error) {
	runs, err := runsAmong(s.Model.Weights, folder)
	if err != nil {
		return Found{}, err
	}
	for _, given := range s.Model.Runs {
		r := run{Run: scene.Run{Name: given.Name}}
		for _, name := range given.Weights {
			found, err := expand(datafile.Locate(folder, name))
			if err != nil {
				return Found{}, err
			}
			r.Weights = append(r.Weights, slices.Concat(found...)...)
		}
		if err := checkOnce(r.Weights); err != nil {
			return Found{}, err
		}
		runs = append(runs, r)
	}
	if len(runs) > scene.MaxPaths {
		return Found{}, fmt.Errorf("the checkpoints make %d runs, and the limit is %d", len(runs), scene.MaxPaths)
	}
	return newFound(runs, newNamer(s, folder)), nil
}

// runsAmong makes a run of each folder and pattern in a scene's weights, and one of the files. Numbered folders of
// one checkpoint each, such as checkpoint-100 and checkpoint-200, count as files.
func runsAmong(names []string, folder string) (runs []run, err error) {
	alike := map[string]int{}
	for _, name := range names {
		alike[withoutNumbers(datafile.Locate(folder, name))]++
	}
	var all []string
	for _, name := range names {
		path := datafile.Locate(folder, name)
		found, err := expand(path)
		if err != nil {
			return nil, err
		}
		files := slices.Concat(found...)
		all = append(all, files...)
		if len(files) > 1 || files[0] != path && alike[withoutNumbers(path)] == 1 {
			for _, own := range found {
				runs = append(runs, run{Run: scene.Run{Weights: own}})
			}
			continue
		}
		if !slices.ContainsFunc(runs, run.isLoose) {
			runs = append(runs, run{loose: true})
		}
		loose := &runs[slices.IndexFunc(runs, run.isLoose)]
		loose.Weights = append(loose.Weights, files[0])
	}
	return runs, checkOnce(all)
}

func (r run) isLoose() bool { return r.loose }

func checkOnce(paths []string) error {
	seen := map[string]bool{}
	for _, path := range paths {
		if seen[path] {
			return fmt.Errorf("%s is among the checkpoints twice; give each once with --model", datafile.Shown(path))
		}
		seen[path] = true
	}
	return nil
}

// SortIntoRuns recovers the runs from the names into which a shell has expanded patterns: by their folders, and by
// the words in their names. A name that is no file of weights, such as a folder's, is a run by itself.
func SortIntoRuns(names []string) (runs []scene.Run) {
	files := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !datafile.IsTensors(name) })
	for _, together := range byHome(files) {
		series := groupBy(together, withoutNumbers)
		if len(series) == len(together) { // so no numbers say what belongs together
			series = groupBy(together, filepath.Dir)
		}
		for _, own := range series {
			runs = append(runs, scene.Run{Weights: own})
		}
	}
	for _, name := range names {
		if !datafile.IsTensors(name) {
			runs = append(runs, scene.Run{Weights: []string{name}})
		}
	}
	slices.SortFunc(runs, func(a, b scene.Run) int {
		return slices.Index(names, a.Weights[0]) - slices.Index(names, b.Weights[0])
	})
	for _, r := range runs {
		slices.SortFunc(r.Weights, natural.Compare) // a shell puts 10 before 2
	}
	return runs
}

// byHome groups files by the nearest folder that holds another of them too.
func byHome(paths []string) [][]string {
	held := map[string]int{}
	for _, path := range paths {
		for _, folder := range foldersAbove(path) {
			held[folder]++
		}
	}
	return groupBy(paths, func(path string) string {
		for _, folder := range foldersAbove(path) {
			if held[folder] > 1 {
				return folder
			}
		}
		return ""
	})
}

// foldersAbove has the nearest first.
func foldersAbove(path string) (folders []string) {
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		folders = append(folders, path)
	}
	return folders
}

// groupBy keeps the order of the paths.
func groupBy(paths []string, keyOf func(path string) string) (groups [][]string) {
	indices := map[string]int{}
	for _, path := range paths {
		key := keyOf(path)
		if _, known := indices[key]; !known {
			indices[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indices[key]] = append(groups[indices[key]], path)
	}
	return groups
}
