package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/files/table"
	"errorscape/internal/plural"
	"errorscape/nn"
)

// goal is what a network is to learn from the target columns.
type goal struct {
	loss    nn.Loss
	targets [][]float64
	// classes is 0 for a regression.
	classes int
	// classNames is as [kind.Data] has it.
	classNames []string
	// classIndices is as [schema] has it.
	classIndices map[string]int
	// words describes it for the user.
	words string
}

// mostGuessedClasses is how many whole numbers are still taken for classes, when neither a loss nor a model says.
const mostGuessedClasses = 20

// goal decides between classification and regression. The loss has no name if it is left to be chosen, and
// outputs is 0 for a model that is yet to be made.
func (c *columns) goal(loss nn.Loss, outputs int) (g goal, err error) {
	if len(c.targets) > 1 {
		if c.isOneHot(c.targets) && (loss.Name == "" || loss.Softmax) {
			return c.oneHotClassification(outputs)
		}
		return c.regression(loss, outputs)
	}
	classes, ofRow := c.classes()
	words, whole := c.Words(c.targets[0]), !slices.ContainsFunc(classes, class.fractional)
	tooMany := len(classes) > min(mostGuessedClasses, max(c.Rows()/2, 2))
	switch {
	case loss.Softmax:
	case words > 0 && words < c.Rows()/2:
		_, err = c.numbers()
		return g, fmt.Errorf("%w; if these are all classes, add --loss cross-entropy", err)
	case words > 0 && outputs == 0 && len(classes) > 2 && shareUnit(classNames(classes)):
		return g, fmt.Errorf("%w; leave the unit out, or if these are classes, add --loss cross-entropy",
			c.Unexpected(0, c.targets[0], "a number"))
	case words > 0 && outputs == 0 && len(classes) > max(c.Rows()/2, mostGuessedClasses):
		return g, fmt.Errorf("the target %s has %d different values in %d rows, so it is no class; "+
			"name another with --target, or leave it out with --ignore", c.List(c.targets), len(classes), c.Rows())
	case words > 0, outputs > 1:
	case loss.SkipsSigmoid && len(classes) == 2 && whole:
	case loss.Name != "", !whole, outputs == 1 && len(classes) != 2, outputs == 0 && tooMany:
		return c.regression(loss, outputs)
	}
	return c.classification(loss, outputs, classes, ofRow)
}

func (c *columns) oneHotClassification(outputs int) (goal, error) {
	g, err := c.regression(nn.CrossEntropy(), outputs)
	g.classes = len(c.targets)
	for _, column := range c.targets {
		g.classNames = append(g.classNames, cmp.Or(c.Header(column), c.Name(column)))
	}
	g.words = fmt.Sprintf("classification into %d one-hot classes (%s)", g.classes, c.List(c.targets))
	return g, err
}

func (c *columns) classification(loss nn.Loss, outputs int, classes []class, ofRow []int) (g goal, err error) {
	target, first, last := c.List(c.targets), classes[0], classes[len(classes)-1]
	if err := c.checkSpellings(c.targets[0], "class", classNames(classes)); err != nil && outputs != len(classes) {
		return g, err
	}
	g.classes = len(classes)
	g.classNames = labels(classes)
	g.classIndices = indicesOf(classes)
	g.words = fmt.Sprintf("classification of %s into %d classes (%s)", target, len(classes), listed(classes))
	indexOutputs := last.name == "" && !slices.ContainsFunc(classes, class.fractional) &&
		first.number >= 0 && last.number < float64(outputs)
	switch {
	case outputs == 0 && len(classes) == 1:
		return g, fmt.Errorf("the target %s is %v in every row, so there is nothing to learn; "+
			"name another with --target",
			target, last)
	case outputs == 0 && len(classes) == c.Rows() && len(classes) > mostGuessedClasses:
		return g, fmt.Errorf("the target %s is different in every row, so it is no class; "+
			"name another with --target, or leave it out with --ignore", target)
	case outputs == 0 && loss.SkipsSigmoid && len(classes) == 2:
		outputs = 1
	case outputs == 0:
		outputs = len(classes)
	case outputs > len(classes) && len(classes) > 1 && indexOutputs:
		for row := range ofRow {
			ofRow[row] = int(classes[ofRow[row]].number)
		}
		g.classNames = labels(numberedClasses(outputs))
		g.classIndices = indicesOf(numberedClasses(outputs))
		g.words += fmt.Sprintf(", which number the model's %d outputs from 0", outputs)
	case max(outputs, 2) != len(classes):
		return g, fmt.Errorf("the model has %s, and the data's target %s has %d different values: %s",
			plural.Count(outputs, "output"), target, len(classes), listed(classes))
	case outputs == 1 && loss.Softmax:
		return g, fmt.Errorf("%s needs an output for each of the 2 classes, and the model has 1 output; use %s",
			loss.Name, nn.BinaryCrossEntropy().Name)
	}
	g.targets = indicators(ofRow, outputs)
	g.loss = loss
	if loss.Name == "" && outputs == 1 {
		g.loss = nn.BinaryCrossEntropy()
	} else if loss.Name == "" {
		g.loss = nn.CrossEntropy()
	}
	return g, nil
}

// regression also serves for several columns of probabilities.
func (c *columns) regression(loss nn.Loss, outputs int) (g goal, err error) {
	if outputs != 0 && outputs != len(c.targets) {
		return g, fmt.Errorf("the model has %s, and the data has %s: %s; give --target once for each",
			plural.Count(outputs, "output"), plural.Count(len(c.targets), "target column"), c.List(c.targets))
	}
	g = goal{loss: loss, words: "regression on " + c.List(c.targets)}
	if loss.Name == "" {
		g.loss = nn.MSE()
	}
	g.targets, err = c.numbers()
	if err != nil || !loss.Softmax && !loss.SkipsSigmoid {
		return g, err
	}
	for row, targets := range g.targets {
		if i := slices.IndexFunc(targets, func(t float64) bool { return t < 0 || t > 1 }); i >= 0 {
			return g, c.Unexpected(row, c.targets[i], "a probability from 0 to 1 for "+loss.Name)
		}
		if total := floats.Sum(targets); loss.Softmax && math.Abs(total-1) > 1e-6 {
			return g, fmt.Errorf("%s: %s needs targets that add up to 1; found %v", c.Place(row), loss.Name, total)
		}
	}
	return g, nil
}

// numbers is the targets of a regression.
func (c *columns) numbers() ([][]float64, error) {
	all := make([]float64, 0, c.Rows()*len(c.targets))
	targets := make([][]float64, c.Rows())
	for row := range targets {
		for _, column := range c.targets {
			value := c.Row(row)[column]
			switch {
			case math.IsNaN(value) && c.Words(column) == c.Rows():
				return nil, fmt.Errorf("%w; classes need one target column, and cross-entropy as the loss",
					c.Unexpected(row, column, "a number"))
			case math.IsNaN(value):
				return nil, c.Unexpected(row, column, "a number")
			case table.Unfit(value):
				return nil, c.tooLarge(row, column)
			}
			all = append(all, value)
		}
		targets[row] = slices.Clip(all[row*len(c.targets):])
	}
	return targets, nil
}
