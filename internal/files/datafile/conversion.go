package datafile

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// format is a kind of file that has to be converted.
type format struct {
	what string
	// step has {file} for the file's name as a Python string, and {npz}, {csv} or {pt} for the new file.
	// {shell file} and {shell npz} are quoted for a shell.
	step    string
	isModel bool
}

func (f format) Error() string { return "this is " + f.what }

// conversion is the step that makes a file readable, if that is what an error calls for.
func conversion(path string, err error) string {
	found, isFormat := errors.AsType[format](err)
	if !isFormat {
		return ""
	}
	path = Shown(path)
	// renamed never gives the file's own name, which the step would overwrite.
	renamed := func(ending string) string {
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		if HasEnding(path, ending) {
			stem += "-converted"
		}
		return stem + ending
	}
	names := strings.NewReplacer(
		"{file}", strconv.Quote(path),
		"{npz}", strconv.Quote(renamed(".npz")),
		"{csv}", strconv.Quote(renamed(".csv")),
		"{pt}", strconv.Quote(renamed(".pt")),
		"{shell file}", ForShell(path),
		"{shell npz}", ForShell(renamed(".npz")),
	)
	return ". " + names.Replace(found.step)
}

// ForShell quotes a name, so that it stays one when it is pasted.
func ForShell(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if regexp.MustCompile(`^[\w./+-]+$`).MatchString(name) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

const inPython = "Convert it in Python:\n  "

// tableFormat takes Python's expression for a DataFrame.
func tableFormat(what, frame string) format {
	return format{what: what, step: inPython + frame + ".to_csv({csv}, index=False)"}
}

func fromPandas(what, function string) format {
	return tableFormat(what, "pandas."+function+"({file})")
}

func jsonFormat(hasLines bool) format {
	if hasLines {
		return tableFormat("JSON Lines", "pandas.read_json({file}, lines=True)")
	}
	found := fromPandas("JSON", "read_json")
	found.step = strings.Replace(found.step, "Convert it", "If it is a table, convert it", 1) +
		"\nSave weights or a grid with numpy.savez({npz}, NAME=ARRAY, …)"
	return found
}

func spreadsheet(what string) format {
	return format{what: what, step: "Save its sheet as CSV"}
}

// rData takes R's expression for a data frame.
func rData(frame string) format {
	return format{what: "a file of R's", step: "Convert it in R:\n  write.csv(" + frame + ", {csv}, row.names = FALSE)"}
}

func packedFormat(start []byte) format {
	if bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		return format{what: "compressed with gzip", step: "Unpack it, and name the file that is in it"}
	}
	return format{what: "a tar or another packed archive", step: "Unpack it, and name the file that is in it"}
}

func matlab(isHDF5 bool) format {
	const convert = `numpy.savez({npz}, **{k: v for k, v in scipy.io.loadmat({file}).items() if k[0] != "_"})`
	if isHDF5 {
		return format{what: "a MATLAB file", step: "Save it again with -v7, and convert it in Python:\n  " + convert}
	}
	return format{what: "a MATLAB file", step: inPython + convert}
}

func objectArrays() format {
	return format{
		what: "a NumPy file of pickled Python objects, which may run code",
		step: "Save each array under its own name, and words with .astype(str):\n  numpy.savez({npz}, **arrays)",
	}
}

func pickleFormat() format {
	return format{
		what: "a pickle or a joblib file, which may run code",
		step: "Load it in Python, and save a scikit-learn perceptron or a DataFrame:\n" +
			"  numpy.savez({npz}, **{f\"{k}{i}\": a for k in (\"coefs_\", \"intercepts_\") " +
			"for i, a in enumerate(getattr(model, k))})\n" +
			"  frame.to_csv({csv}, index=False)",
		isModel: true,
	}
}

// modelFormat takes Python's expression for a dict of arrays.
func modelFormat(what, arrays string) format {
	return format{what: what, step: inPython + "numpy.savez({npz}, **" + arrays + ")", isModel: true}
}

// fromTorch takes Python's expression for a state dict.
func fromTorch(what, state string) format {
	return format{what: what, step: inPython + "torch.save(" + state + ", {pt})", isModel: true}
}

// fromKerasModel numbers the layers, since Keras 3 calls every weight just kernel or bias.
func fromKerasModel(what, advice string) format {
	const arrays = `{f"{i}/{w.name}": w.numpy() for i, layer in enumerate(model.layers) for w in layer.weights}`
	return format{what: what, step: advice + ":\n  numpy.savez({npz}, **" + arrays + ")", isModel: true}
}

func tensorFlow() format {
	return fromKerasModel("a TensorFlow checkpoint or SavedModel", "Restore the model, and save its weights")
}
