package scene

import (
	"cmp"
	"strings"

	"errorscape/nn"
)

func modelSettings() []Setting {
	var activations, losses []string
	for _, activation := range nn.Activations() {
		activations = append(activations, activation.Name)
	}
	for _, loss := range nn.Losses() {
		losses = append(losses, loss.Name)
	}
	return []Setting{{
		Key: "model.data", Flag: "data",
		Help: "a CSV or an .npz to train a new network on, or iris, circles, line or spiral",
		value: plainText("FILE", func(s *Scene) *string { return &s.Model.Data }).
			suggesting(append(GeneratedData(), "iris")...),
		Effect: ReadingFiles(),
	}, {
		Key: "model.test", Flag: "test",
		Help:   "a second table with the columns of --data, which is measured on and never learnt from",
		value:  plainText("FILE", func(s *Scene) *string { return &s.Model.Test }),
		Effect: ReadingFiles(NeedTestMetrics),
	}, {
		Key: "model.data_seed", Flag: "data-seed", Help: "draws the points of circles, line and spiral",
		value:  limited("N", func(s *Scene) **float64 { return &s.Model.DataSeed }, parseSeed, checkSeed),
		Effect: ReadingFiles(),
	}, {
		Key: "model.target", Flag: "target",
		Help:   "the column to predict, by name or number (default: the last); repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Target }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.ignore", Flag: "ignore", Help: "a column that is no feature; repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Ignore }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.keep", Flag: "keep", Help: "a feature that looks like an identifier; repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Keep }),
		Effect: ReadingFiles(),
	}, {
		Key: "table.decimal", Flag: "decimal", Help: "a table's decimal mark; the other one parts thousands",
		value: optionalChoice(func(s *Scene) *string { return &s.Table.Decimal },
			DecimalPoint, DecimalComma).spelled("point|comma"),
		Effect: ReadingFiles(),
	}, {
		Key: "table.header", Flag: "header", Help: "whether a table's first row names its columns",
		value: optionalChoice(func(s *Scene) *string { return &s.Table.Header }, HeaderYes, HeaderNo).
			spelled("yes|no"),
		Effect: ReadingFiles(),
	}, {
		Key: "model.standardise", Flag: "standardise",
		Help:   "give the features mean 0 and deviation 1 (default: unless with --model)",
		value:  optionalOnOff(func(s *Scene) **bool { return &s.Model.Standardise }, standardises),
		Effect: ReadingFiles(),
	}, {
		Key: "model.hidden", Flag: "hidden", Help: "the hidden layers of a new network, such as 32,16 (default 16)",
		value:  limited("SIZES", func(s *Scene) *[]int { return &s.Model.Hidden }, parseHidden, CheckHidden),
		Effect: ReadingFiles(),
	}, {
		Key: "model.weights", Flag: "model",
		Help:   "weights as .pt, .safetensors or .npz; each folder or pattern is a run; repeatable",
		value:  textList("FILE", func(s *Scene) *[]string { return &s.Model.Weights }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.activation", Flag: "activation", Help: "between the layers: " + Listed(activations, "or"),
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.Activation }, activations...),
		Effect: ReadingFiles(NeedHiddenLayer),
	}, {
		Key: "model.last_activation", Flag: "last-activation", Help: "after the last layer, if there is one",
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.LastActivation }, activations...),
		Effect: ReadingFiles(),
	}, {
		Key: "model.loss", Flag: "loss",
		Help:   Listed(losses, "or") + " (default: to suit the target); repeatable for --split loss",
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.Loss }, losses...),
		Effect: ReadingFiles(),
	}, {
		Key: "model.precision", Flag: "precision",
		Help: "train in float64 or float32 (default: float32 from 10,000 parameters)",
		value: optionalChoice(func(s *Scene) *string { return &s.Model.Precision },
			PrecisionFloat64, PrecisionFloat32),
		Effect: ReadingFiles(NeedModelTraining),
	}, {
		Key: "model.expect_loss", Flag: "expect-loss",
		Help:   "refuse a --model whose loss on the data is not this, to the digits given",
		value:  parsed("VALUE", func(s *Scene) *string { return &s.Model.ExpectLoss.Text }, parseExpectedLoss),
		Effect: ReadingFiles(),
	}, {
		Key: "model.directions", Flag: "directions",
		Help: "random, pca, hessian, through or a file (default: pca for a run, else random)",
		value: parsed("NAME|FILE", func(s *Scene) *string { return &s.Model.Directions }, parseDirections).
			suggesting(NamedDirections()...),
		Effect: ReadingFiles(NeedPathToPrint),
	}}
}

func standardises(s *Scene) bool { return *cmp.Or(s.Model.Standardise, new(!s.Model.HasWeights())) }

// parseHidden takes sizes such as 32,16 or 32-16 or [32, 16].
func parseHidden(text string) ([]int, error) {
	text = strings.NewReplacer(",", "x", "-", "x").Replace(strings.Trim(text, "[]()"))
	sizes := ParseWholeNumbers(text)
	if sizes == nil {
		return nil, CheckHidden([]int{-1}) // whose error says what is expected
	}
	return sizes, nil
}

func parseExpectedLoss(text string) (string, error) {
	var m Model
	err := m.ExpectLoss.UnmarshalText([]byte(text))
	return m.ExpectLoss.Text, err
}

// parseDirections keeps the letter case of a file's name.
func parseDirections(text string) (string, error) {
	if lower := strings.ToLower(text); isNamedDirections(lower) {
		return lower, nil
	}
	return text, nil
}
