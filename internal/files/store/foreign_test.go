package store_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// archiveOf is a zip archive whose members all have the same content.
func archiveOf(t *testing.T, content string, names ...string) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range names {
		member, err := archive.Create(name)
		if err == nil {
			_, err = member.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	err := archive.Close()
	if err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func putFile(t *testing.T, folder, name, content string) {
	t.Helper()
	path := filepath.Join(folder, name)
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func modelScene(weights string) string {
	return "model = { data = 'two.csv', activation = 'relu', weights = ['" + weights + "'] }"
}

func TestAForeignFileIsNamedWithTheStepThatConvertsIt(t *testing.T) {
	t.Parallel()
	const objectArray = "\x93NUMPY\x01\x00\x37\x00{'descr': '|O', 'fortran_order': False, 'shape': (), }\n"
	folder := t.TempDir()
	reference.CopyCases(t, "models", folder)
	for _, c := range []struct{ name, content, what, step string }{
		{"surface.h5", "\x89HDF\r\n\x1a\n\x00xcoordinates", "HDF5", "errorscape script convert_h5 -o convert_h5.py"},
		{"model.h5", "\x89HDF\r\n\x1a\n\x00keras_version", "a Keras model in HDF5", "model.layers"},
		{"model.weights.h5", "\x89HDF\r\n\x1a\n\x00", "a Keras model in HDF5", "model.layers"},
		{"model.keras", archiveOf(t, "", "config.json", "model.weights.h5"), "a Keras model", "model.layers"},
		{"model.onnx", "\x08\x07\x12\x07pytorch", "an ONNX model", "onnx.load("},
		{"script.pt", archiveOf(t, "", "m/data.pkl", "m/constants.pkl"), "TorchScript", `script-converted.pt")`},
		{"model.ckpt.data-00000-of-00001", "\x00\x01", "a TensorFlow checkpoint", "model.layers"},
		{"model.tflite", "\x1c\x00\x00\x00TFL3", "a TensorFlow Lite model", "Keras"},
		{"model.gguf", "GGUF\x03\x00", "a GGUF model", "GGUFReader"},
		{"checkpoint_3", "\x81\xa6params\x00", "a Flax checkpoint", "msgpack_restore"},
		{"pickled.pt", "\x80\x04\x95\x00", "a pickle", "intercepts_"},
		{"model.joblib", "\x78\x9c\x00", "a pickle or a joblib file", "intercepts_"},
		{"dict.npy", objectArray, "a NumPy file of pickled", "numpy.savez("},
		{"ragged.npz", archiveOf(t, objectArray, "coefs.npy"), "a NumPy file of pickled", "ragged-converted.npz"},
		{"weights.mat", "MATLAB 5.0 MAT-file\x00\x01IM", "a MATLAB file", "scipy.io.loadmat("},
		{"new.mat", "MATLAB 7.3 MAT-file\x00\x02IM", "a MATLAB file", "-v7"},
		{"renamed.csv", archiveOf(t, "", "xl/workbook.xml"), "an Excel workbook", "as CSV"},
		{"old.xls", "\xd0\xcf\x11\xe0\x00", "an Excel workbook", "as CSV"},
		{"sheet.ods", archiveOf(t, "", "mimetype", "content.xml"), "an OpenDocument file", "as CSV"},
		{"data.parquet", "PAR1\x15\x00", "Parquet", "pandas.read_parquet("},
		{"data.feather", "ARROW1\x00\x00", "a Feather", "pandas.read_feather("},
		{"data.rds", "\x1f\x8b\x08\x00", "a file of R's", "readRDS("},
		{"data.RData", "\x1f\x8b\x08\x00", "a file of R's", "load("},
		{"data.arff", "% Iris\r\n\r\n@RELATION iris\r\n", "ARFF", "loadarff("},
		{"data.txt", "[\n {\"a\": 1}]", "JSON", "pandas.read_json("},
		{"data.jsonl", "{\"a\": 1}\n{\"a\": 2}\n", "JSON Lines", "lines=True"},
		{"data.csv.gz", "\x1f\x8b\x08\x00", "compressed with gzip", "Unpack"},
		{"data.zip", archiveOf(t, "", "data.csv"), "a zip archive", "Unpack"},
		{"run.tar", strings.Repeat("\x00", 257) + "ustar", "a tar", "Unpack"},
		{"lfs.safetensors", "version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer", "git lfs pull"},
		{"page.pth", "\n\n<!DOCTYPE html>\n<html>", "a web page", "Raw"},
	} {
		putFile(t, folder, c.name, c.content)
		for _, scene := range []string{modelScene(c.name), "surface.file = '" + c.name + "'"} {
			_, err := fixture.Filed(folder, scene)
			said := fmt.Sprint(err)
			if !strings.Contains(said, "this is "+c.what) || !strings.Contains(said, c.step) {
				t.Errorf("%s: got %v; want %q and %q", scene, err, c.what, c.step)
			}
		}
	}
	putFile(t, folder, "saved/saved_model.pb", "\x08\x01")
	putFile(t, folder, "tensorflow/cp.ckpt.index", "\x00\x01")
	for _, name := range []string{"saved", "tensorflow"} {
		_, err := fixture.Filed(folder, modelScene(name))
		if err == nil || !strings.Contains(err.Error(), "this is a TensorFlow checkpoint or SavedModel") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestATextTableIsNotForeignWhateverItIsCalledOrStartsWith(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for name, header := range map[string]string{
		"export.xls": "x,y,loss",
		"ascii.mat":  "x,y,loss",
		"par.csv":    "PAR1,PAR2,loss",
		"units.csv":  "[x],[y],[loss]",
		"matlab.csv": "MATLAB x,MATLAB y,loss",
	} {
		putFile(t, folder, name, header+"\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n")
		_, err := fixture.Filed(folder, "surface.file = '"+name+"'")
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFolderGivesEachCheckpointOnceAndInOrder(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	reference.CopyCases(t, "models", folder)
	torch := read(filepath.Join(folder, "args.pt"))
	arrays := read(filepath.Join(folder, "kernels.npz"))
	grid := archiveOf(t, "", "loss.npy")
	for name, c := range map[string]struct {
		files map[string]string
		// want is nil for a refusal.
		want []string
	}{
		"converted": {map[string]string{"x.pt": torch, "x.npz": arrays}, []string{"x.npz"}},
		"with-grid": {map[string]string{"x.pt": torch, "._x.pt": "", "grid.npz": grid}, []string{"x.pt"}},
		"hub":       {map[string]string{"model.bin": torch, "training_args.bin": ""}, []string{"model.bin"}},
		"tar":       {map[string]string{"10.pth.tar": torch, "9.pth.tar": torch}, []string{"9.pth.tar", "10.pth.tar"}},
		"by-epoch": {
			map[string]string{"epoch=1-loss=0.9.ckpt": torch, "epoch=2-loss=0.3.ckpt": torch},
			[]string{"epoch=1-loss=0.9.ckpt", "epoch=2-loss=0.3.ckpt"},
		},
		"by-loss": {map[string]string{"loss=0.9-epoch=1.ckpt": torch, "loss=0.3-epoch=2.ckpt": torch}, nil},
	} {
		for file, content := range c.files {
			putFile(t, folder, filepath.Join(name, file), content)
		}
		s, err := fixture.Filed(folder, modelScene(name))
		var got []string
		if err == nil {
			for _, path := range s.Files().Pinned().FileNames()[1:] { // after the data
				got = append(got, filepath.Base(path))
			}
		}
		refused := err != nil && strings.Contains(err.Error(), "do not say which came first")
		if !slices.Equal(got, c.want) || refused != (c.want == nil) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
