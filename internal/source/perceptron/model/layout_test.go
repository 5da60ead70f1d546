package model_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"errorscape/internal/files/tensors"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// layoutFile is one that testdata/layouts.py wrote.
func layoutFile(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", "layouts", name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func weightsIn(file []byte) (model.Weights, error) {
	arrays, err := tensors.Parse(file)
	if err != nil {
		return model.Weights{}, err
	}
	return model.ReadWeights(arrays)
}

// pyTorchsParameters is each layer's weights, row by row, and then its biases.
func pyTorchsParameters(t *testing.T) (params []float64) {
	t.Helper()
	err := json.Unmarshal(layoutFile(t, "parameters.json"), &params)
	if err != nil {
		t.Fatal(err)
	}
	return params
}

func TestEveryCheckpointAndLayoutGivesPyTorchsParameters(t *testing.T) {
	const (
		byShape    = "weights stored units × inputs, as their shapes say"
		transposed = "weights stored inputs × units, as their shapes say"
		keras      = "weights stored inputs × units, as in Keras"
	)
	want := pyTorchsParameters(t)
	for name, layout := range map[string]string{
		"plain.pt":           "",
		"legacy4.pt":         "",
		"wrapped.pt":         "",
		"averaged.pt":        "",
		"parameters.pt":      "",
		"half.pt":            "",
		"bfloat16.pt":        "",
		"views.pt":           "",
		"cuda.pt":            "",
		"training.pt":        `the state dict under "net"`,
		"legacy.pth.tar":     `the state dict under "net"`,
		"protocol4.pt":       `the state dict under "net"`,
		"lightning.ckpt":     `the state dict under "state_dict"`,
		"tuple.pt":           `the state dict under "0"`,
		"named_tuple.pt":     `the state dict under "0"`,
		"attribute.pt":       `the state dict under "best.weights"`,
		"whole_optimizer.pt": `the state dict under "model"`,
		"copies.pt":          `the state dict under "best"`,
		"per_layer.pt":       `the state dict under "layers"`,
		"list.pt":            byShape,
		"two_lists.pt":       byShape,
		"column_biases.npz":  byShape,
		"pairs.pt":           transposed,
		"row_biases.npz":     transposed,
		"untransposed.npz":   transposed,
		"get_weights.npz":    transposed,
		"biases_last.npz":    transposed,
		"leaves.npz":         transposed,
		"keras.npz":          keras,
		"keras3.npz":         keras,
		"keras_advised.npz":  keras,
		"flax.npz":           "weights stored inputs × units, as in Flax",
		"haiku.npz":          "weights stored inputs × units, as in Haiku",
		"sklearn.npz":        "weights stored inputs × units, as in scikit-learn",
	} {
		got, err := weightsIn(layoutFile(t, name))
		if err != nil || !slices.Equal(got.Params, want) || got.Layout != layout {
			t.Errorf("%s: got the layers %v, the layout %q and %v", name, got.Layers, got.Layout, err)
		}
	}
}

func TestACheckpointThatIsNotOnePerceptronIsRefused(t *testing.T) {
	for name, want := range map[string]string{
		"ema.pt": `under "ema" and under "model"; save the one that you want alone, ` +
			`as with torch.save(checkpoint["ema"], FILE) or torch.save(checkpoint["model"], FILE)`,
		"shadow.pt":         `under "model" and under "ema.shadow_params"`,
		"gan.ckpt":          `under "discriminator" and under "generator"`,
		"whole_inside.pt":   "torch.save(model.state_dict(), FILE)",
		"optimizer.pt":      "an optimizer's state, and no model",
		"loose_biases.pt":   "a list of tensors beside others",
		"sparse.pt":         `"2.weight" is of type a sparse`,
		"numpy_bias.pt":     `"2.bias" is of type a pickled NumPy array`,
		"convolution.pt":    `"weight" (2 × 1 × 3 × 3) belongs to a convolution`,
		"per_layer_norm.pt": `"norm" belongs to a normalisation layer`,
		"recurrent.pt":      `"bias_hh_l0" (4) is neither`,
	} {
		_, err := weightsIn(layoutFile(t, name))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v; want one line with %q", name, err, want)
		}
	}
}

type shapes map[string][]uint64

// zeros is a file of tensors with those shapes.
func (s shapes) zeros(t *testing.T) []byte {
	t.Helper()
	views := map[string]safetensors.TensorView{}
	for name, shape := range s {
		size := uint64(4)
		for _, side := range shape {
			size *= side
		}
		view, err := safetensors.NewTensorView(safetensors.F32, shape, make([]byte, size))
		if err != nil {
			t.Fatal(err)
		}
		views[name] = view
	}
	file, err := safetensors.Serialize(views, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestNamesOrShapesSettleTheTransposition(t *testing.T) {
	for _, c := range []struct {
		file shapes
		// sizes is the inputs, and then each layer's units.
		sizes []int
	}{
		{shapes{"0.weight": {2, 3}, "1.weight": {3, 2}}, []int{3, 2, 3}},
		{shapes{"0.kernel": {2, 3}, "1.kernel": {3, 2}}, []int{2, 3, 2}},
		{shapes{"W1": {4, 8}, "W2": {8, 3}}, []int{4, 8, 3}},
		{shapes{"W_hidden": {4, 8}, "W_out": {8, 3}}, []int{4, 8, 3}},
		{shapes{"Wxh": {8, 4}, "bh": {8, 1}, "Why": {4, 8}, "by": {4, 1}}, []int{4, 8, 4}},
		{shapes{"weights_input_hidden": {4, 8}, "bias_hidden": {8}, "weights_hidden_output": {8, 1}}, []int{4, 8, 1}},
		{shapes{"W1": {2, 2}, "b1": {2}, "W2": {2, 1}, "b2": {1}}, []int{2, 2, 1}},
		{shapes{"w": {4}, "b": {1}, "epoch": {1}}, []int{4, 1}},
		{shapes{"coef_": {3, 4}, "intercept_": {3}, "classes_": {3}}, []int{4, 3}},
		{shapes{"arr_0": {4, 8}, "arr_1": {1, 8}, "arr_2": {8, 3}, "arr_3": {1, 3}}, []int{4, 8, 3}},
		{shapes{"arr_0": {4, 8}, "arr_1": {8, 3}, "arr_2": {3}}, []int{4, 8, 3}},
	} {
		weights, err := weightsIn(c.file.zeros(t))
		if err != nil {
			t.Errorf("%v: %v", c.file, err)
			continue
		}
		sizes := []int{weights.Layers[0].Inputs}
		for _, layer := range weights.Layers {
			sizes = append(sizes, layer.Units)
		}
		if !slices.Equal(sizes, c.sizes) {
			t.Errorf("%v: got %v; want %v", c.file, sizes, c.sizes)
		}
	}
}

func TestALayoutThatNothingSettlesIsRefused(t *testing.T) {
	const both = "W @ x, with weights of units × inputs, or a %s network that computes x @ W"
	for _, c := range []struct {
		file shapes
		want string
	}{
		{shapes{"W1": {3, 3}, "b1": {3}}, strings.Replace(both, "%s", "3-3", 1)},
		{shapes{"arr_0": {2, 3}, "arr_1": {3, 2}}, strings.Replace(both, "%s", "2-3-2", 1)},
		{shapes{"W": {4, 3}}, "0.kernel if it is inputs × units"},
		{shapes{"W1": {4, 8}, "W2": {7, 3}}, `"W1" (4 × 8) has 8 outputs, and "W2" (7 × 3) takes 7 inputs`},
		{shapes{"0.weight": {3, 3}, "1.kernel": {3, 3}}, "named in different ways"},
		{shapes{"W1": {4, 8}, "b2": {8}}, `"b2" (8) is the bias of no weight`},
		{shapes{"W1": {4, 8}, "b1": {8}, "mean": {4}}, `"mean" (4) is neither`},
		{shapes{"fc.weight_orig": {4, 8}, "fc.weight_mask": {4, 8}}, `"fc.weight_mask" (4 × 8) is neither`},
		{shapes{"norm/w": {4}, "norm/b": {4}}, "belongs to a normalisation layer"},
		{shapes{"arr_0": {4, 8}, "arr_1": {8}, "arr_2": {8}}, `"arr_2" (8) follows no matrix`},
	} {
		_, err := weightsIn(c.file.zeros(t))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v; want %q", c.file, err, c.want)
		}
	}
}

func TestDirectionsAreLaidOutAsTheirModelIs(t *testing.T) {
	want := pyTorchsParameters(t)
	var doubled []float64
	for _, value := range want {
		doubled = append(doubled, 2*value)
	}
	for modelFile, directionsFile := range map[string]string{
		"keras.npz":   "directions.npz",
		"training.pt": "directions.pt",
		"wrapped.pt":  "directions_pair.pt",
	} {
		weights, err := weightsIn(layoutFile(t, modelFile))
		if err != nil {
			t.Fatal(err)
		}
		arrays, err := tensors.Parse(layoutFile(t, directionsFile))
		if err != nil {
			t.Fatal(err)
		}
		got, err := model.ReadDirections(arrays, weights.Layers)
		if err != nil || !slices.Equal(got[0], want) || !slices.Equal(got[1], doubled) {
			t.Errorf("%s: got %v, %v", directionsFile, got, err)
		}
	}
}

func TestTheCasesGivePyTorchsLoss(t *testing.T) {
	folder := t.TempDir()
	reference.CopyCases(t, "models", folder)
	for _, name := range []string{
		"other_key.pt", "numpy_scalar.pt", "args.pt", "run", "run/model_*.pth",
		"kernels.npz", "get_weights.npz", "w1b1.npz", "untransposed.npz",
	} {
		s, err := fixture.Filed(folder, "model = { data = 'two.csv', activation = 'relu', weights = ['"+name+"'] }")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		m := fixture.ModelFiles(s).Model
		loss := m.Exact(m.Checkpoints[len(m.Checkpoints)-1])
		if math.Abs(loss-0.0181668) > 5e-8 {
			t.Errorf("%s: got the loss %v", name, loss)
		}
	}
	_, err := fixture.Filed(folder, "model = { data = 'two.csv', weights = ['whole.pt'] }")
	if err == nil || !strings.Contains(err.Error(), "state_dict()") || strings.Contains(err.Error(), "\n") {
		t.Errorf("whole.pt: got %v", err)
	}
}

func TestACutOffCheckpointIsRefused(t *testing.T) {
	for _, name := range []string{"plain.pt", "bfloat16.pt"} {
		whole := layoutFile(t, name)
		for length := range whole {
			_, err := weightsIn(whole[:length])
			if err == nil {
				t.Fatalf("%s is read from %d of its %d bytes", name, length, len(whole))
			}
		}
	}
}

// FuzzCheckpoint starts mostly from the legacy format, whose pickle no checksum guards.
func FuzzCheckpoint(f *testing.F) {
	for _, name := range []string{"bfloat16.pt", "legacy4.pt", "legacy.pth.tar", "views.pt", "haiku.npz"} {
		f.Add(layoutFile(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		weights, err := weightsIn(file)
		if err != nil {
			return
		}
		size := 0
		for _, layer := range weights.Layers {
			size += layer.Units * (layer.Inputs + 1)
		}
		if size == 0 || size != len(weights.Params) {
			t.Errorf("the layers %v have %d parameters", weights.Layers, len(weights.Params))
		}
	})
}
