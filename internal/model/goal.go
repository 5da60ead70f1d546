package model

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gonum.org/v1/gonum/floats"

	"errorscape/nn"
)

// goal is what a network is to learn from the target columns.
type goal struct {
	loss    nn.Loss
	targets [][]float64
	// classes is nil for a regression.
	classes []class
	words   string
}

// mostGuessedClasses is how many whole numbers are still taken for classes, when neither a loss nor a model says.
const mostGuessedClasses = 20

// goal takes a loss that may have no name, and the outputs of a model, which are 0 for one that is yet to be made.
func (c columns) goal(loss nn.Loss, outputs int) (g goal, err error) {
	if len(c.targets) > 1 {
		return c.regression(loss, outputs)
	}
	classes, ofRow := c.classes()
	words, whole := c.words(c.targets[0]), !slices.ContainsFunc(classes, class.fractional)
	switch {
	case loss.Softmax:
	case words > 0 && words < c.Rows()/2:
		_, err = c.numbers()
		return g, fmt.Errorf("%w; if these are all classes, add --loss cross-entropy", err)
	case words > 0, outputs > 1:
	case loss.SkipsSigmoid && len(classes) == 2 && whole:
	case loss.Name != "", !whole, outputs == 1 && len(classes) != 2, outputs == 0 && (len(classes) > mostGuessedClasses || len(classes) > max(c.Rows()/2, 2)):
		return c.regression(loss, outputs)
	}
	return c.classification(loss, outputs, classes, ofRow)
}

func (c columns) classification(loss nn.Loss, outputs int, classes []class, ofRow []int) (g goal, err error) {
	target, last := c.List(c.targets), classes[len(classes)-1]
	if err := c.checkTwins(classes, ofRow); err != nil && outputs != len(classes) {
		return g, err
	}
	switch {
	case outputs == 0 && len(classes) == 1:
		return g, fmt.Errorf("the target %s is %v in every row, so there is nothing to learn; name another with --target", target, last)
	case outputs == 0 && len(classes) == c.Rows() && len(classes) > mostGuessedClasses:
		return g, fmt.Errorf("the target %s is different in every row, so it is no class; name another with --target, or leave it out with --ignore", target)
	case outputs == 0 && loss.SkipsSigmoid && len(classes) == 2:
		outputs = 1
	case outputs == 0:
		outputs = len(classes)
	case outputs > len(classes) && last.name == "" && classes[0].number == 0 && last.number == float64(outputs-1) && !slices.ContainsFunc(classes, class.fractional):
		// These can only be the outputs' own numbers, some of which the data lacks.
		for row := range ofRow {
			ofRow[row] = int(classes[ofRow[row]].number)
		}
	case max(outputs, 2) != len(classes):
		return g, fmt.Errorf("the model has %s, and the data's target %s has %d different values: %s", Count(outputs, "output"), target, len(classes), listed(classes))
	case outputs == 1 && loss.Softmax:
		return g, fmt.Errorf("%s needs an output for each of the 2 classes, and the model has 1 output; use %s", loss.Name, nn.BinaryCrossEntropy().Name)
	}
	if loss.Name == "" && outputs == 1 {
		loss = nn.BinaryCrossEntropy()
	} else if loss.Name == "" {
		loss = nn.CrossEntropy()
	}
	return goal{loss, indicators(ofRow, outputs), classes, fmt.Sprintf("classification of %s into %d classes (%s)", target, len(classes), listed(classes))}, nil
}

// checkTwins refuses two classes that may be one, typed in two ways. Single letters are what they are.
func (c columns) checkTwins(classes []class, ofRow []int) error {
	seen := map[string]int{}
	for i, own := range classes {
		plain := strings.ToLower(strings.TrimRight(norm.NFKC.String(own.name), "."))
		if twin, found := seen[plain]; found && utf8.RuneCountInString(plain) > 1 {
			return fmt.Errorf("line %d has the class %v and line %d has %v; spell them alike if they are one, or more differently if they are two",
				c.Line(slices.Index(ofRow, twin)), classes[twin], c.Line(slices.Index(ofRow, i)), own)
		}
		seen[plain] = i
	}
	return nil
}

func listed(classes []class) string {
	var names []string
	for i, own := range classes {
		if i < 3 || i == len(classes)-1 || len(classes) <= 5 {
			names = append(names, own.String())
		} else if i == 3 {
			names = append(names, "…")
		}
	}
	return strings.Join(names, ", ")
}

// regression also serves for several columns of probabilities.
func (c columns) regression(loss nn.Loss, outputs int) (g goal, err error) {
	if outputs != 0 && outputs != len(c.targets) {
		return g, fmt.Errorf("the model has %s, and the data has %s: %s; give --target once for each", Count(outputs, "output"), Count(len(c.targets), "target column"), c.List(c.targets))
	}
	if g = (goal{loss: loss, words: "regression on " + c.List(c.targets)}); loss.Name == "" {
		g.loss = nn.MSE()
	}
	if g.targets, err = c.numbers(); err != nil || !loss.Softmax && !loss.SkipsSigmoid {
		return g, err
	}
	for row, targets := range g.targets {
		if i := slices.IndexFunc(targets, func(t float64) bool { return t < 0 || t > 1 }); i >= 0 {
			return g, c.Unexpected(row, c.targets[i], "a probability from 0 to 1 for "+loss.Name)
		}
		if total := floats.Sum(targets); loss.Softmax && math.Abs(total-1) > 1e-6 {
			return g, fmt.Errorf("line %d: %s needs targets that add up to 1; found %v", c.Line(row), loss.Name, total)
		}
	}
	return g, nil
}
