package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
)

// withReleasedFiles puts what format 1's first release wrote beside the files that it read.
func (s shell) withReleasedFiles() shell {
	s.withSamples("tables")
	models := s.t.TempDir()
	reference.CopyModels(s.t, models)
	for _, folder := range []string{"testdata/format-1", filepath.Join(models, "iris"), filepath.Join(models, "run")} {
		if err := os.CopyFS(s.folder, os.DirFS(folder)); err != nil {
			s.t.Fatal(err)
		}
	}
	return s
}

func TestWhatTheFirstReleaseStoredGivesItsNumbers(t *testing.T) {
	t.Parallel()
	s := newShell(t).withReleasedFiles()
	names, _ := filepath.Glob("testdata/format-1/*.paths")
	if len(names) != 11 {
		t.Fatal(names)
	}
	for _, path := range names {
		name := strings.TrimSuffix(filepath.Base(path), ".paths")
		paths, want := s.run("descend "+name), s.read(name+".paths")
		for _, index := range []int{0, 2, 3, 4, 5} {
			first := column(t, want, index)
			reference.Close(t, name+"'s paths", column(t, paths, index)[:len(first)], first, 1e-6)
		}
		s.run("grid --grid 4 --backend cpu -o heights.csv " + name)
		_, heights, _ := strings.Cut(s.read("heights.csv"), "\n")
		for index := range 3 {
			want := column(t, s.read(name+".heights"), index)
			reference.Relative(t, name+"'s heights", column(t, "header\n"+heights, index), want, 1e-5)
		}
		s.run("render --size 160x100 -o again.png " + name)
	}
}

func TestTheRightReadingWinsWhereTheFirstReleaseMisread(t *testing.T) {
	t.Parallel()
	s := newShell(t).withReleasedFiles()
	reference.Close(t, "(2, 1)", s.heights("indexed.png --x 2:3 --y 1:2 --grid 2")[:1], []float64{28}, 0)
	want := column(t, s.read("trained.png.paths"), 5)
	reference.Close(t, "without the identifier", column(t, s.run("descend identified.png"), 5), want, 1e-6)
	s.refuses("descend thousands.png", 2, "--decimal comma")
	s.says("descend thousands.png --decimal comma --steps 500", "loss 0.0009159")
}
