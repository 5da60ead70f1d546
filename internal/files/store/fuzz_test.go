package store_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/files/store"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// fuzzFile gives the file of a name to a scene, whose other files are sound.
// Whatever opens has to have a landscape or an error.
func fuzzFile(f *testing.F, name, text string, seeds ...string) {
	folder := f.TempDir()
	reference.CopyModels(f, folder)
	for _, kind := range []string{"tables", "grids"} {
		reference.CopyCases(f, kind, filepath.Join(folder, kind))
	}
	for _, seed := range seeds {
		file, err := os.ReadFile(filepath.Join(folder, seed))
		if err != nil {
			file = []byte(seed)
		}
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), file, 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := fixture.Filed(folder, text)
		if err != nil {
			return
		}
		land := plot.New(s, nil)
		if span, err := land.HeightRange(); err == nil {
			if box := land.Box(span); !(box.Z.Lo < box.Z.Hi) || len(box.Trails(land)) != len(s.Paths) {
				t.Errorf("the heights are from %v to %v", box.Z.Lo, box.Z.Hi)
			}
		}
	})
}

const fewSamples = "\nsurface.grid = [3, 3]\ntraining.steps = 2"

func FuzzData(f *testing.F) {
	fuzzFile(f, "data.csv", "model = { data = 'data.csv', hidden = [2] }"+fewSamples,
		"a,b,c\n1,2,x\n3,4,y\n", "\ufeffTitle\r\n\r\n;a;b\r\n0;1,5;\"2\"\r\n1;3;4,5\r\n", "1\t2\n3\t4e2\n",
		"# a b\n1 true\n−2 false\n",
		"tables/gaps.csv", "tables/words.csv", "id;y;a\n1;1.446,5;5%\n2;-;7%\n3;2;9%\nTotal;3;\n",
		"1,2,3,c\n.1,.5,.3,a\n.4,.2,.1,b\n")
}

func FuzzDataArrays(f *testing.F) {
	header := `{"X":{"dtype":"U8","shape":[3,2],"data_offsets":[0,6]},` +
		`"y":{"dtype":"U8","shape":[3],"data_offsets":[6,9]}}`
	fuzzFile(f, "data.npz", "model = { data = 'data.npz', hidden = [2] }"+fewSamples,
		string(binary.LittleEndian.AppendUint64(nil, uint64(len(header))))+header+"123456010", "grids/matrix.npy")
}

func FuzzWeights(f *testing.F) {
	fuzzFile(f, "model.npz", "model = { data = 'iris', weights = ['model.npz'], activation = 'relu' }"+fewSamples,
		"iris/model.safetensors", "deep/float16.npz", "iris/directions.npz")
}

func FuzzGridCSV(f *testing.F) {
	fuzzFile(f, "grid.csv", "surface.file = 'grid.csv'", "x,y,loss\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n2,1,nan\n",
		"0;0;1,5\n0;1;2\n1;0;2\n1;1;-2\n",
		"grids/pivot.csv", "grids/matrix.csv", "grids/metrics.csv", "grids/blocks.dat",
		"x,y,loss,metric=acc,computed=2x2\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n")
}

func FuzzGridArrays(f *testing.F) {
	header := `{"x":{"dtype":"F16","shape":[2],"data_offsets":[0,4]},` +
		`"y":{"dtype":"F16","shape":[2],"data_offsets":[4,8]},` +
		`"loss":{"dtype":"F16","shape":[2,2],"data_offsets":[8,16]},` +
		`"path":{"dtype":"F16","shape":[2,3],"data_offsets":[16,28]}}`
	fuzzFile(f, "grid.npz", "surface.file = 'grid.npz'",
		string(binary.LittleEndian.AppendUint64(nil, uint64(len(header))))+header+"0102030405060708090a0b0c0d0e",
		"grids/mesh.npz", "grids/xyz.npz", "grids/matrix.npy")
}

func FuzzPicture(f *testing.F) {
	const text = "format = 1\nmodel.data = '../a.csv'"
	path := pictureOf(f, text)
	f.Add([]byte(read(path)))
	for _, file := range vectorFilesOf(f, text) {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		source, err := store.OpenFile(path)
		if err == nil && source.Text == nil && strings.Contains(source.Scene.Model.Data, "../") {
			t.Errorf("a picture names %s", source.Scene.Model.Data)
		}
	})
}
