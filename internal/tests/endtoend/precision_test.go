package endtoend_test

import (
	"testing"

	"errorscape/internal/tests/reference"
)

func TestOnlyANewLargeNetworkIsTrainedInFloat32(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const small, large = "--data iris --steps 5 --hidden 9", "--data iris --steps 5 --hidden 100,100"
	if s.run("descend "+small) != s.run("descend --precision float64 "+small) {
		t.Error("a small network is not trained in float64")
	}
	quick, exact := s.run("descend "+large), s.run("descend --precision float64 "+large)
	if quick == exact || quick != s.run("descend --directions pca "+large) {
		t.Error("a large network is not trained in float32")
	}
	reference.Close(t, "losses", column(t, quick, 5), column(t, exact, 5), 1e-4)

	s.write("old.toml", "format = 1\n[model]\ndata = 'iris'\nhidden = [100, 100]\n[training]\nsteps = 5\n")
	if s.run("descend old.toml") != exact || s.run("descend old.toml --precision float32") != quick {
		t.Error("a scene with no precision does not keep float64 until it is given another")
	}
	s.run("render -o new.png --size 160x90 --grid 5 " + large)
	if s.run("descend new.png") != quick {
		t.Error("a picture does not keep float32")
	}
	s.refuses("descend line --precision float32", 2, "always trained in float64")
}
