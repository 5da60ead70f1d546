package datafile

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"errorscape/internal/files/tensors"
)

// Foreign names a file that errorscape cannot read, and [Error] adds the step that converts it. It is nil for text
// tables, scenes and whatever else may be read, and for a file that cannot be opened, which its reader will report.
// An ending counts only if the content is not text, since many an .xls is a table with tabs.
func Foreign(path string) error {
	found := identify(path)
	if found == (format{}) {
		return nil
	}
	return found
}

func identify(path string) format {
	start := startOf(path)
	switch {
	case start == nil:
		return identifyTensorFlow(path)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return identifyArchive(path)
	case tensors.HoldsObjects(bytes.NewReader(start)):
		return objectArrays()
	case tensors.Recognises(start):
		return format{}
	case isText(start):
		return identifyText(start, path)
	}
	return identifyBinary(start, path)
}

// startOf is nil for anything but an ordinary file, since a pipe could keep it waiting.
func startOf(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64<<10)) // what could be read will do
	return start
}

// isText allows any encoding: UTF-16 with its mark, or bytes without the control characters that binary files have.
func isText(start []byte) bool {
	if bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
		return true
	}
	return !slices.ContainsFunc(start, func(b byte) bool { return b < '\t' })
}

// identifyTensorFlow knows the folder of a SavedModel, and the prefix that the files of a checkpoint share.
func identifyTensorFlow(path string) format {
	for _, sign := range []string{filepath.Join(path, "saved_model.pb"), path + ".index"} {
		if startOf(sign) != nil && len(Glob(path, "*.npz")) == 0 {
			return tensorFlow()
		}
	}
	return format{}
}

func identifyText(start []byte, path string) format {
	start = bytes.TrimPrefix(start, []byte("\ufeff"))
	matches := func(pattern string) bool { return regexp.MustCompile(pattern).Match(start) }
	switch {
	case matches(`^version https://git-lfs`):
		return format{what: "a Git LFS pointer, and not the file itself", step: "Fetch that with `git lfs pull`"}
	case matches(`(?is)^\s*(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b`):
		return format{what: "a web page, and not the file itself", step: "Download that by its Raw or Download link"}
	case matches(`^\s*<\?xml`):
		return fromPandas("XML", "read_xml")
	case matches(`(?i)^(\s*%.*\n)*\s*@relation\s`):
		return tableFormat("ARFF", `pandas.DataFrame(scipy.io.arff.loadarff({file})[0])`+
			`.map(lambda v: v.decode() if type(v) is bytes else v)`)
	case matches(`^\s*(\{\s*"|\[\s*\{|\[\s*\[\s*-?\d.*,)`), HasEnding(path, ".json") && matches(`^\s*[\[{]`):
		return jsonFormat(matches(`^\{.*\}\s*\n\{`))
	case HasEnding(path, ".pkl", ".pickle") && matches(`^(\([dl]p\d|c[\w.]+\n\w+\np\d)`):
		return pickleFormat()
	}
	return format{}
}

func identifyBinary(start []byte, path string) format {
	begins := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return bytes.HasPrefix(start, []byte(sign)) })
	}
	hasAt := func(offset int, sign string) bool {
		return bytes.HasPrefix(start[min(offset, len(start)):], []byte(sign))
	}
	switch {
	case begins("MATLAB"), HasEnding(path, ".mat"):
		return matlab(begins("MATLAB 7.3"))
	case begins("\x89HDF"), HasEnding(path, ".h5", ".hdf5"):
		return identifyHDF5(start, path)
	case begins("RDX2\n", "RDX3\n"), HasEnding(path, ".rdata", ".rda"):
		return rData("get(load({file}))")
	case begins("X\n\x00\x00"), HasEnding(path, ".rds"):
		return rData("readRDS({file})")
	case begins("\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"), HasEnding(path, ".pkl", ".pickle", ".joblib"):
		return pickleFormat()
	case begins("\x1f\x8b", "BZh", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!"), hasAt(257, "ustar"):
		return packedFormat(start)
	case begins("PAR1"):
		return fromPandas("Parquet", "read_parquet")
	case begins("ARROW1", "FEA1"):
		return fromPandas("a Feather or Arrow file", "read_feather")
	case begins("\xd0\xcf\x11\xe0"):
		return spreadsheet("an Excel workbook")
	case begins("<stata_dta>"), HasEnding(path, ".dta"):
		return fromPandas("a Stata file", "read_stata")
	case begins("$FL2", "$FL3"):
		return fromPandas("an SPSS file", "read_spss")
	case HasEnding(path, ".sas7bdat"):
		return fromPandas("a SAS file", "read_sas")
	case begins("SQLite format 3"):
		return tableFormat("an SQLite database", `pandas.read_sql("select * from TABLE", sqlite3.connect({file}))`)
	case begins("GGUF"):
		return modelFormat("a GGUF model", `{t.name: t.data for t in gguf.GGUFReader({file}).tensors}`)
	case hasAt(4, "TFL3"):
		return fromKerasModel("a TensorFlow Lite model", "Save the Keras model that it was made from")
	case HasEnding(path, ".pb", ".index", ".meta"), strings.Contains(filepath.Ext(path), "-of-"):
		return tensorFlow()
	case HasEnding(path, ".onnx"), begins("\x08") && hasAt(2, "\x12"):
		return modelFormat("an ONNX model",
			`{t.name: onnx.numpy_helper.to_array(t) for t in onnx.load({file}).graph.initializer}`)
	case HasEnding(path, ".msgpack"), isMessagePackMap(start):
		return modelFormat("a Flax checkpoint in MessagePack",
			`flax.traverse_util.flatten_dict(flax.serialization.msgpack_restore(open({file}, "rb").read()), sep="/")`)
	}
	return format{}
}

// isMessagePackMap looks for a map of up to 15 entries, whose first key is a short string.
func isMessagePackMap(start []byte) bool {
	return len(start) > 1 && start[0]&0xf0 == 0x80 && start[1]&0xe0 == 0xa0
}

func identifyHDF5(start []byte, path string) format {
	kerasWords := regexp.MustCompile(`keras_version|model_weights|layer_names|dense`)
	if strings.HasSuffix(strings.ToLower(path), ".weights.h5") || kerasWords.Match(start) {
		return fromKerasModel("a Keras model in HDF5", "Load it in Keras, and save its weights")
	}
	return format{
		what: "HDF5, which errorscape cannot read",
		step: "If it is a surface from loss-landscape, convert it:\n" +
			"  errorscape script convert_h5 -o convert_h5.py\n" +
			"  python convert_h5.py {shell file} {shell npz}\n" +
			"  errorscape {shell npz}",
	}
}

func identifyArchive(path string) format {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return format{}
	}
	defer archive.Close()
	has := func(ending string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, ending) })
	}
	switch {
	case has("/constants.pkl"):
		return fromTorch("TorchScript", "torch.jit.load({file}).state_dict()")
	case has("/archive_format"), has("_exported_program.json"):
		return fromTorch("a program from torch.export", "torch.export.load({file}).state_dict")
	case has("/data.pkl") && !HasEnding(path, ".zip"), has("/data.pkl") && has("/version"):
		return format{}
	case has("model.weights.h5"):
		return fromKerasModel("a Keras model", "Load it in Keras, and save its weights")
	case has("xl/workbook.xml"), has("xl/workbook.bin"):
		return spreadsheet("an Excel workbook")
	case has("content.xml") && has("mimetype"):
		return spreadsheet("an OpenDocument file")
	case slices.ContainsFunc(archive.File, func(f *zip.File) bool { return !strings.HasSuffix(f.Name, ".npy") }):
		return format{what: "a zip archive", step: "Unpack it, and name the file that is in it"}
	case !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return !holdsObjects(f) }):
		return objectArrays()
	}
	return format{}
}

func holdsObjects(member *zip.File) bool {
	file, err := member.Open()
	if err != nil {
		return false
	}
	defer file.Close()
	return tensors.HoldsObjects(file)
}

// IsModelFormat reports whether an error of [Foreign] is for another library's model.
func IsModelFormat(err error) bool {
	found, isFormat := errors.AsType[format](err)
	return isFormat && found.isModel
}
