// Package model makes a task of a user's own files: a table of data, and a perceptron's weights or the sizes of
// a new one.
package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// The limits on a model.
const (
	MostParameters = 5_000_000
	MostRows       = 2_000_000
	// MostNumbers is for all checkpoints together.
	MostNumbers = 50_000_000
)

func checkSize(parameters, layers int) error {
	if parameters > MostParameters || layers > scene.MaxLayers {
		return fmt.Errorf("the network has %d parameters in %d layers; the limits are %d and %d",
			parameters, layers, MostParameters, scene.MaxLayers)
	}
	return nil
}

func checkOutputs(rows, outputs int) error {
	if rows*outputs > table.MostCells {
		return fmt.Errorf("%d rows of %d outputs are more than the limit of %d numbers", rows, outputs, table.MostCells)
	}
	return nil
}

// Recipe is what a model is made from. An activation or a loss that has no name is left to be chosen.
type Recipe struct {
	Data *table.Table
	// Kept names features that would otherwise be taken for identifiers.
	Targets, Ignored, Kept []string
	// Standardise is nil for the usual: a new network's data is standardised, and that of checkpoints is not.
	Standardise *bool
	// Checkpoints is one or more, all of the same layers. Without any, a new network has the Hidden sizes.
	Checkpoints      []Weights
	Runs             []Stretch
	Expected         scene.ExpectedLoss
	Hidden           []int
	Activation, Last nn.Activation
	Loss             nn.Loss

	// arrayColumns names the columns if they come from an array of inputs and one of targets. All but the targets
	// are then known to be features.
	arrayColumns []string
}

// Model is a network with its data. It never changes, so goroutines may share it.
type Model struct {
	*slice.Rows
	Layers []Layer
	Data   kind.Data
	// Test is nil if there is no test set.
	Test *TestSet
	// Checkpoints is nil if the network is yet to be trained.
	Checkpoints [][]float64
	// Runs groups the checkpoints, if there are several. Best is the index of the run that ends at the lowest loss.
	Runs []Run
	Best int
	// CentreLoss is the loss at [Model.Centre], for a model that has checkpoints.
	CentreLoss float64
	// Classes is 0 for a regression.
	Classes      int
	Standardised bool
	// Incomplete counts the data's rows that were left out for a missing value.
	Incomplete int
	// Assumed says, in a line, how the data was read, and Layout is that of the last checkpoint's [Weights].
	Assumed, Layout string

	schema schema
}

// New uses the recipe's table up. It refuses checkpoints that do not fit the data.
func New(r Recipe) (*Model, error) {
	c, err := chooseColumns(r)
	if err != nil {
		return nil, err
	}
	m := &Model{Incomplete: c.incomplete, Standardised: r.Checkpoints == nil}
	if r.Standardise != nil {
		m.Standardised = *r.Standardise
	}
	outputs := 0
	for _, checkpoint := range r.Checkpoints {
		m.Checkpoints = append(m.Checkpoints, checkpoint.Params)
		m.Layers = checkpoint.Layers
		m.Layout = checkpoint.Layout
		outputs = m.Layers[len(m.Layers)-1].Units
	}
	if m.Layers != nil && m.Layers[0].Inputs != c.inputs() {
		return nil, fmt.Errorf("the model takes %d inputs, and the data has %d features beside its target %s: %s; %s",
			m.Layers[0].Inputs, c.inputs(), c.List(c.targets), c.List(c.features),
			strings.Join(append(c.Notes, "--target and --ignore take columns out of them"), "; "))
	}
	goal, err := c.goal(r.Loss, outputs)
	if err != nil {
		return nil, err
	}
	m.Classes = goal.classes
	m.Data = c.describe(goal)
	m.schema = c.schema(goal)
	if m.Layers == nil {
		m.Layers = newLayers(slices.Concat([]int{c.inputs()}, r.Hidden, []int{len(goal.targets[0])}))
	}
	task, err := r.task(m.Layers, c, goal)
	if err != nil {
		return nil, err
	}
	m.Runs = runsOf(m.Checkpoints, r.Runs)
	treated := "used as given"
	if m.Standardised {
		treated = "standardised"
		standardise(task.Patterns, inputOf, m.Data.Inputs)
		if m.wantsStandardTargets(task) {
			goal.words += ", standardised"
			standardise(task.Patterns, targetOf, m.Data.Targets)
		}
	}
	m.Rows = slice.Pack(task)
	rows := fmt.Sprintf("%s of %s (%s), %s",
		plural.Count(c.Rows(), "row"), plural.Count(c.inputs(), "feature"), c.List(c.features), treated)
	m.Assumed = strings.Join(append([]string{rows, goal.words, "the loss is " + goal.loss.Name}, c.Notes...), "; ")
	if m.Checkpoints == nil {
		return m, nil
	}
	m.chooseCentre()
	return m, m.checkFit(r.Expected)
}

func (r Recipe) task(layers []Layer, c *columns, g goal) (task nn.Task, err error) {
	task.Loss = g.loss
	task.Network, err = r.network(layers, g.loss)
	if err != nil {
		return task, err
	}
	if err := checkOutputs(c.Rows(), task.Network.Outputs()); err != nil {
		return task, err
	}
	task.Patterns, err = c.patterns(g.targets)
	return task, err
}

// wantsStandardTargets is true of a regression that has no last activation. Trained weights may have learnt the
// targets as they are, so they get the scale on which some run ends best.
func (m *Model) wantsStandardTargets(task nn.Task) bool {
	if m.Classes > 0 || !task.Network.Layers[len(m.Layers)-1].Activation.IsLinear() {
		return false
	}
	if m.Checkpoints == nil {
		return true
	}
	unexplained := func(task nn.Task) float64 {
		_, lowest := lowestEnd(slice.Pack(task), m.ends())
		return lowest / constantLoss(task)
	}
	scaled := task
	scaled.Patterns = cloned(task.Patterns)
	standardise(scaled.Patterns, targetOf, nil)
	return unexplained(scaled) < unexplained(task)
}

// newLayers names them as nn.Sequential does, with an activation after each.
func newLayers(sizes []int) (layers []Layer) {
	for i, units := range sizes[1:] {
		layers = append(layers, Layer{Name: strconv.Itoa(2*i) + ".", Inputs: sizes[i], Units: units, Biased: true})
	}
	return layers
}

func (r Recipe) network(layers []Layer, loss nn.Loss) (nn.Network, error) {
	hidden, last := r.Activation, r.Last
	if hidden.Name == "" {
		hidden = nn.Tanh()
	}
	switch {
	case loss.SkipsSigmoid && last.Name != "" && !last.IsSigmoid() && !last.IsLinear():
		return nn.Network{}, fmt.Errorf("%s reads the last layer as logits, so --last-activation cannot be %s",
			loss.Name, last.Name)
	case loss.SkipsSigmoid:
		last = nn.Sigmoid()
	case last.Name == "":
		last = nn.Linear()
	}
	widest := slices.MaxFunc(layers, func(a, b Layer) int { return a.Units - b.Units })
	if widest.Units > scene.MaxUnits {
		return nn.Network{}, fmt.Errorf("a layer has %d units; the limit is %d", widest.Units, scene.MaxUnits)
	}
	network := Network(layers, hidden, last)
	return network, checkSize(network.Size(), len(layers))
}

// Start is where training begins: the first checkpoint, or weights drawn as nn.Linear draws them.
func (m *Model) Start(seed uint64) []float64 {
	if m.Checkpoints != nil {
		return m.Checkpoints[0]
	}
	const stream = 1 << 41 // apart from those of the directions and the batches
	random := rand.New(rand.NewPCG(seed, stream))
	params := make([]float64, 0, m.Network.Size())
	for _, layer := range m.Layers {
		for range layer.Units * (layer.Inputs + 1) {
			params = append(params, (2*random.Float64()-1)/math.Sqrt(float64(layer.Inputs)))
		}
	}
	return params
}

// Absent marks the biases that the model's layers do not have, or is nil.
func (m *Model) Absent() (absent []bool) {
	for l, layer := range m.Layers {
		if layer.Biased {
			continue
		}
		if absent == nil {
			absent = make([]bool, m.Network.Size())
		}
		for unit := range layer.Units {
			absent[m.Network.Index(nn.Parameter{Layer: l, Unit: unit, Input: nn.Bias})] = true
		}
	}
	return absent
}
