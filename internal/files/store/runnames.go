package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"errorscape/assets"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// named calls each run after its folder, or after its files if it has no folder to itself.
func named(runs []run, s loaded.Scene) (all []scene.Run) {
	for i, r := range runs {
		switch {
		case r.Name != "":
		case len(runs) == 1:
			r.Name = r.loneName(s)
		default:
			r.Name = cmp.Or(r.nameAmong(runs, s), fmt.Sprintf("Run %d", i+1))
		}
		all = append(all, scene.Run{Name: printable(r.Name), Weights: r.Weights})
	}
	return numberedApart(all)
}

// loneName is empty unless the folder is the run's own. The name of any other is private, and says nothing of it.
// A scene with fingerprints has been read before, and has named its run if that has a name.
func (r run) loneName(s loaded.Scene) string {
	if len(r.Weights) == 1 || r.isScattered() || r.sharesFolder(s) || s.Fingerprints.Weights != nil {
		return ""
	}
	return filepath.Base(r.folder())
}

// sharesFolder is true of a run in the user's home, or in a folder that has the rest of the work too.
func (r run) sharesFolder(s loaded.Scene) bool {
	here, _ := Folder(".")      // without which there is one folder less to keep private
	home, _ := os.UserHomeDir() // likewise
	others := []string{here, home, s.Files.Folder}
	if _, builtIn := assets.Data(s.Model.Data); !builtIn {
		others = append(others, s.Locate(s.Model.Data))
	}
	return slices.ContainsFunc(others, r.holds)
}

// isScattered is true of files that were listed one by one, unless each has a folder within one folder.
func (r run) isScattered() bool {
	folder := r.folder()
	return r.loose && slices.ContainsFunc(r.Weights, func(path string) bool {
		return filepath.Dir(filepath.Dir(path)) != folder
	})
}

// nameAmong is the nearest folder whose name is not that of another run's too, as in sgd/checkpoints.
func (r run) nameAmong(runs []run, s loaded.Scene) string {
	var others []string
	for _, other := range runs {
		if !slices.Equal(other.Weights, r.Weights) {
			others = append(others, other.folder())
		}
	}
	if r.isScattered() || slices.ContainsFunc(others, r.holds) || len(r.Weights) == 1 && r.sharesFolder(s) {
		return r.stem()
	}
	folder := r.folder()
	for folder != filepath.Dir(folder) {
		name := filepath.Base(folder)
		others = slices.DeleteFunc(others, func(other string) bool { return filepath.Base(other) != name })
		if len(others) == 0 {
			return name
		}
		folder = filepath.Dir(folder)
		for i := range others {
			others[i] = filepath.Dir(others[i])
		}
	}
	return ""
}

// folder is the nearest that holds all of a run's checkpoints.
func (r run) folder() string {
	folder := filepath.Dir(r.Weights[0])
	for _, path := range r.Weights {
		for !isWithin(folder, path) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

func (r run) holds(path string) bool { return isWithin(r.folder(), path) }

func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// stem is how the names of a run's files start, before their numbers: sgd for sgd_1.pt and sgd_2.pt.
func (r run) stem() string {
	stem := filepath.Base(r.Weights[0])
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	if len(r.Weights) == 1 {
		return stem
	}
	for _, path := range r.Weights {
		for !strings.HasPrefix(filepath.Base(path), stem) {
			stem = stem[:len(stem)-1]
		}
	}
	return strings.TrimRight(strings.TrimRight(stem, "0123456789"), "-_=. ")
}

// printable is a name that a scene can hold, with room for a number.
func printable(name string) string {
	letters := slices.DeleteFunc([]rune(strings.ToValidUTF8(name, "")), unicode.IsControl)
	return string(letters[:min(len(letters), scene.MostRunName-len(" (100)"))])
}

func numberedApart(runs []scene.Run) []scene.Run {
	counts := map[string]int{}
	for i, r := range runs {
		counts[r.Name]++
		if counts[r.Name] > 1 {
			runs[i].Name = fmt.Sprintf("%s (%d)", r.Name, counts[r.Name])
		}
	}
	return runs
}
