package checkpoint

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"errorscape/assets"
	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
)

// namer names runs without giving away the names of the user's other folders.
type namer struct {
	// private lists paths that show a folder to be more than a run's own: the user's home, and the rest of the work.
	private []string
	// readBefore says that the scene has already named its run, if that has a name.
	readBefore bool
}

func newNamer(s scene.Scene, folder string) namer {
	here, _ := datafile.Folder(".") // without which there is one folder less to keep private
	home, _ := os.UserHomeDir()     // likewise
	n := namer{private: []string{here, home, folder}, readBefore: s.Fingerprints.Weights != nil}
	if _, builtIn := assets.Data(s.Model.Data); !builtIn {
		n.private = append(n.private, datafile.Locate(folder, s.Model.Data))
	}
	if s.Model.Test != "" {
		n.private = append(n.private, datafile.Locate(folder, s.Model.Test))
	}
	return n
}

// named calls each run after its folder, or after its files if it has no folder to itself.
func (n namer) named(runs []run) (all []scene.Run) {
	for i, r := range runs {
		switch {
		case r.Name != "":
		case len(runs) == 1:
			r.Name = n.loneName(r)
		default:
			r.Name = cmp.Or(n.nameAmong(r, runs), fmt.Sprintf("Run %d", i+1))
		}
		all = append(all, scene.Run{Name: printable(r.Name), Weights: r.Weights})
	}
	return numberedApart(all)
}

// loneName is empty unless the folder is the run's own. The name of any other is private, and says nothing of it.
func (n namer) loneName(r run) string {
	if len(r.Weights) == 1 || r.isScattered() || n.sharesFolder(r) || n.readBefore {
		return ""
	}
	return filepath.Base(r.folder())
}

// sharesFolder is true of a run in the user's home, or in a folder that has the rest of the work too.
func (n namer) sharesFolder(r run) bool { return slices.ContainsFunc(n.private, r.holds) }

// isScattered is true of files that were listed one by one, unless each has a folder within one folder.
func (r run) isScattered() bool {
	folder := r.folder()
	return r.loose && slices.ContainsFunc(r.Weights, func(path string) bool {
		return filepath.Dir(filepath.Dir(path)) != folder
	})
}

// nameAmong is the nearest folder whose name is not that of another run's too, as in sgd/checkpoints.
func (n namer) nameAmong(r run, runs []run) string {
	var others []string
	for _, other := range runs {
		if !slices.Equal(other.Weights, r.Weights) {
			others = append(others, other.folder())
		}
	}
	if r.isScattered() || slices.ContainsFunc(others, r.holds) || len(r.Weights) == 1 && n.sharesFolder(r) {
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
	return string(letters[:min(len(letters), scene.MaxRunName-len(" (100)"))])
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
