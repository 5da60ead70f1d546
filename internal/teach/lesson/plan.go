package lesson

import (
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// MostUnitSteps is the widest layer whose sums get a step each. A wider one's are a matrix product.
const MostUnitSteps = 4

// planner lists steps in order, and remembers where in the lesson it is.
type planner struct {
	lesson *Lesson
	task   nn.Task
	last   int // the output layer
	// next is what the next step will have in common with those before it.
	next Entry
	plan []Entry
}

func newPlanner(l *Lesson) *planner {
	planner := &planner{lesson: l, task: l.Task, last: l.lastLayer()}
	planner.next.Pass.Alone = l.batchSize() == 1
	return planner
}

func (pl *planner) add(write func(*page) Step) {
	pl.next.write = write
	pl.plan = append(pl.plan, pl.next)
}

func (pl *planner) addForLayer(l int, write func(*page, int) Step) {
	pl.add(func(p *page) Step { return write(p, l) })
}

// addTotal adds a step that only several patterns need.
func (pl *planner) addTotal(write func(*page) Step) {
	if !pl.next.Pass.Alone {
		pl.add(write)
	}
}

func (pl *planner) forEachPattern(plan func()) {
	pl.next.PerPattern = true
	for pattern := range pl.lesson.batchSize() {
		pl.next.Pass.Pattern = pattern
		plan()
	}
	pl.next.PerPattern = false
}

func (pl *planner) cycle() []Entry {
	pl.add(setUpStep)

	pl.next.Phase = Forward
	pl.forEachPattern(pl.forwardPass)

	pl.next.Phase = Loss
	pl.forEachPattern(func() {
		if pl.task.Loss.Softmax {
			pl.add(softmaxStep)
		} else {
			pl.add(errorStep)
		}
		pl.add(patternLossStep)
	})
	pl.addTotal(totalLossStep)

	pl.next.Phase = Backward
	pl.forEachPattern(pl.backwardPass)
	for _, b := range pl.blocks() {
		pl.addTotal(func(p *page) Step { return totalGradientStep(p, b) })
	}

	if at, chosen := pl.lesson.Scene.Chain(); chosen {
		pl.chain(at, func(Phase) Phase { return ChainRule })
	}

	pl.next.Phase = Update
	for _, b := range pl.blocks() {
		pl.next.Moved = b == biasesOf(0)
		pl.add(func(p *page) Step { return updateStep(p, b) })
	}

	pl.next.Phase = Check
	pl.next.Pass.After = true
	pl.next.Traced = 0
	pl.forEachPattern(func() {
		pl.forwardPass()
		if pl.task.Loss.Softmax {
			pl.add(softmaxStep)
		}
		pl.add(patternLossStep)
	})
	pl.addTotal(totalLossStep)
	pl.add(comparisonStep)
	return pl.plan
}

func (pl *planner) forwardPass() {
	pl.next.Known = 0
	for l, layer := range pl.task.Network.Layers {
		if layer.Units > MostUnitSteps {
			pl.addForLayer(l, layerSumsStep)
		} else {
			for unit := range layer.Units {
				pl.add(func(p *page) Step { return unitSumStep(p, l, unit) })
			}
		}
		pl.next.Known++
		pl.addForLayer(l, activationStep)
	}
}

func (pl *planner) backwardPass() {
	pl.next.Known = pl.last + 1
	pl.next.Traced = 0
	for l := pl.last; l >= 0; l-- {
		pl.delta(l)
		pl.addForLayer(l, gradientsStep)
	}
}

func (pl *planner) delta(l int) {
	switch {
	case l < pl.last:
		pl.addForLayer(l, hiddenSensitivityStep)
	case pl.task.Loss.SkipsSigmoid:
		pl.next.Traced++
		pl.add(directDeltaStep)
		return
	default:
		pl.add(outputSensitivityStep)
	}
	pl.addForLayer(l, slopeStep)
	pl.next.Traced++
	pl.addForLayer(l, deltaStep)
}

// blocks goes from the output back, as the gradients do.
func (pl *planner) blocks() (blocks []block) {
	for l := pl.last; l >= 0; l-- {
		blocks = append(blocks, weightsOf(l), biasesOf(l))
	}
	return blocks
}

// chainAlone is a lesson of nothing but one parameter's chain, whose parts are phases.
func (pl *planner) chainAlone(at nn.Parameter) []Entry {
	pl.next.Known = pl.last + 1
	pl.chain(at, func(part Phase) Phase { return part })
	return pl.plan
}

// chain adds one route's product, the sums that make the gradient of it, and the check.
func (pl *planner) chain(at nn.Parameter, phaseOf func(part Phase) Phase) {
	add := func(part Phase, write func(*page, nn.Parameter) Step) {
		pl.next.Phase = phaseOf(part)
		pl.add(func(p *page) Step { return write(p, at) })
	}
	pl.next.choosePattern = func(sheet *quantity.Sheet) int { return sheet.MainPattern(at) }
	pl.next.PerPattern = true
	add(Product, productStep)
	if quantity.CountRoutes(pl.task.Network, at) > 1 {
		add(RouteSum, routeSumStep)
	}
	pl.next.PerPattern = false
	if !pl.next.Pass.Alone {
		add(PatternSum, patternSumStep)
	}
	add(Difference, differenceStep)
	pl.next.choosePattern = nil
}

func (pl *planner) derivation() []Entry {
	pl.next.Phase = Parts
	pl.add(partsStep)
	pl.add(lossDefinitionStep)

	pl.next.Phase = Patterns
	pl.next.Alone = !pl.next.Pass.Alone
	pl.forEachPattern(func() {
		for l := range pl.last + 1 {
			pl.next.Known = l + 1
			pl.addForLayer(l, chainActivationStep)
		}
		pl.add(squaredErrorStep)
	})

	pl.next.Phase = Surface
	pl.next.Alone = false
	pl.addTotal(heightStep)
	pl.add(closedFormulaStep)

	pl.next.Phase = Slopes
	for l := pl.last; l >= 0; l-- {
		pl.addForLayer(l, chainDeltaStep)
		for _, at := range pl.lesson.parametersOf(l) {
			if pl.lesson.Trains(at) {
				pl.add(func(p *page) Step { return chainGradientStep(p, at) })
			}
		}
	}

	pl.next.Phase = Descent
	pl.next.Moved = true
	pl.add(chainUpdateStep)
	return pl.plan
}
