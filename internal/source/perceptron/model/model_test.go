package model_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func fromCSV(text string, recipe model.Recipe) (_ *model.Model, err error) {
	recipe.Data, err = table.Read(strings.NewReader(text), table.Options{MostRows: 1000})
	if err != nil {
		return nil, err
	}
	return model.New(recipe)
}

func TestTheTargetDecidesWhatIsLearnt(t *testing.T) {
	for targets, want := range map[string]string{
		"b a b a b a":       `classification of "t" into 2 classes ("a", "b"); the loss is cross-entropy`,
		"10 9 10 2 2 9":     "3 classes (2, 9, 10)",
		"0.5 1 2 0.5 1 2":   `regression on "t", standardised; the loss is mse`,
		"12 45 33 70 18 25": "regression",
	} {
		text := "f,t\n"
		for i, target := range strings.Fields(targets) {
			text += fmt.Sprintf("%d,%s\n", i*i, target)
		}
		if m, err := fromCSV(text, model.Recipe{}); err != nil || !strings.Contains(m.Assumed, want) {
			t.Errorf("%s: got %v, %v; want %q", targets, m, err, want)
		}
	}
}

func TestFeaturesAreStandardisedOnlyForANewNetwork(t *testing.T) {
	const text = "kind,f,constant,name\na,1,7,p\nb,5,7,q\n"
	recipe := model.Recipe{Targets: []string{"kind"}, Ignored: []string{"name"}}
	for _, want := range [][]float64{{-1, 0, 1, 0, 1, 0, 0, 1}, {1, 7, 1, 0, 5, 7, 0, 1}} {
		m, err := fromCSV(text, recipe)
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Concat(m.Patterns[0].Input, m.Patterns[0].Target, m.Patterns[1].Input, m.Patterns[1].Target)
		reference.Close(t, m.Assumed, got, want, 1e-15)
		recipe.Checkpoints = []model.Weights{{Layers: m.Layers, Params: make([]float64, m.Network.Size())}}
	}
}

func TestDataThatCannotBeLearntIsRefused(t *testing.T) {
	threeOutputs := model.Recipe{Checkpoints: []model.Weights{{Layers: []model.Layer{{Inputs: 1, Units: 3}}}}}
	for _, c := range []struct {
		text   string
		recipe model.Recipe
		want   string
	}{
		{"f,t\n1,a\n2.x,b\n3,a\n", model.Recipe{}, `line 3, column "f": expected a number, found "2.x"`},
		{"f,t\n1 kg,0\n2 kg,1\n3 kg,0\n1 kg,1\n", model.Recipe{},
			`line 2, column "f": expected a number, found "1 kg"`},
		{"f,t\nred,0\nRed,1\nred,0\nblue,1\n", model.Recipe{}, `line 3 has the category "Red" and line 2 has "red"`},
		{"f,t\n1,a\n2,NA\n3,b\n4,\n5,?\n", model.Recipe{}, `"t" lacks 3, and no --ignore would be enough`},
		{"class,f,g\na,1,2\nb,3,4\n", model.Recipe{}, "say --target class or --target g"},
		{"f,target,species\n1,0,a\n2,1,b\n", model.Recipe{}, "say --target target or --target species"},
		{"f,g,t\n1,2,a\n2,3,b\n", model.Recipe{Ignored: []string{"f,g"}}, "no column is left to be a feature"},
		{"k,f,t\na,1,2\nb,3,4\n", model.Recipe{}, "--ignore"},
		{"f,t\n1,cat\n2,dog\n3,Cat\n", model.Recipe{}, `line 4 has the class "Cat" and line 2 has "cat"`},
		{"f,t\n1,a\n2,a\n", model.Recipe{}, "nothing to learn"},
		{"f,t\n1,a\n2,b\n", model.Recipe{Targets: []string{"class"}}, `no column "class"; there are "f", "t"`},
		{"f,g,t\n1,2,a\n2,3,b\n", threeOutputs, "takes 1 inputs, and the data has 2 features"},
		{"f,t\n1,a\n2,b\n", threeOutputs, "3 outputs, and the data's target \"t\" has 2 different values"},
	} {
		if _, err := fromCSV(c.text, c.recipe); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestEveryNumberTypeInNaturalOrderGivesPyTorchsLoss(t *testing.T) {
	losses := reference.OfModels(t).Deep
	if len(losses) != 7 {
		t.Fatal(losses)
	}
	for name, want := range losses {
		text := "[model]\ndata = 'iris/data.csv'\nactivation = 'gelu'\nweights = ['deep/" + name + "']"
		m := fixture.ModelFiles(fixture.Referenced(t, text)).Model
		reference.Relative(t, name, []float64{m.Exact(m.Checkpoints[0])}, []float64{want}, 1e-12)
	}
}

func TestATensorThatCannotBeHonouredIsRefusedByName(t *testing.T) {
	for name, c := range map[string]struct {
		shape []int
		want  string
	}{
		"conv1.weight":     {[]int{8, 1, 3, 3}, `"conv1.weight" (8 × 1 × 3 × 3) belongs to a convolution`},
		"bn.running_mean":  {[]int{8}, `"bn.running_mean" (8) belongs to batch norm`},
		"norm.weight":      {[]int{8}, `"norm.weight" (8) belongs to a normalisation layer`},
		"embedding.weight": {[]int{9, 4}, "belongs to an embedding"},
		"temperature":      {nil, `"temperature" (a single number) is neither`},
		"fc2.weight": {
			[]int{3, 7}, `"fc1.weight" (8 × 4) has 8 outputs, and "fc2.weight" (3 × 7) takes 7 inputs`,
		},
	} {
		_, err := model.ReadWeights(map[string]tensors.Tensor{
			"fc1.weight": {Shape: []int{8, 4}}, name: {Shape: c.shape},
		})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestADamagedFileIsAnErrorAndNoPanic(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	reference.CopyModels(t, folder)
	for _, name := range []string{"float16.npz", "float32.safetensors"} {
		whole, err := os.ReadFile(filepath.Join(folder, "deep", name))
		if err != nil {
			t.Fatal(err)
		}
		for round := range 600 {
			file, cut := slices.Clone(whole), round%2 == 0
			file[random.IntN(len(file))] = byte(random.IntN(256))
			if cut {
				file = file[:random.IntN(len(file))]
			}
			arrays, err := tensors.Parse(file)
			if err == nil {
				_, err = model.ReadWeights(arrays)
			}
			if cut && err == nil {
				t.Fatalf("%s is read from %d of its %d bytes", name, len(file), len(whole))
			}
		}
	}
}

func TestLayersAreTakenInTheOnlyOrderThatTheirSizesAndNamesAllow(t *testing.T) {
	for names, want := range map[string]string{
		"input hidden output": "input hidden output",
		"fc9 fc10 classifier": "fc9 fc10 classifier",
		"9.up 10.down 11.up":  "9.up 10.down 11.up",
		"left right top":      "more than one order",
	} {
		views := map[string]safetensors.TensorView{}
		for i, name := range strings.Fields(names) {
			units := uint64(5 - 2*(i/2))
			data := make([]byte, 4*5*units)
			views[name+".weight"], _ = safetensors.NewTensorView(safetensors.F32, []uint64{units, 5}, data)
		}
		file, _ := safetensors.Serialize(views, nil)
		arrays, err := tensors.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		weights, err := model.ReadWeights(arrays)
		got := fmt.Sprint(err)
		for _, layer := range weights.Layers {
			got += " " + strings.TrimSuffix(layer.Name, ".")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s", names, got)
		}
	}
}
