package lesson

// planner lists steps in order, and remembers where in the lesson it is.
type planner struct {
	*Lesson
	last int // the output layer
	next Entry
}

func (p *planner) add(write func(*writer) Step) {
	p.next.write = write
	p.Plan = append(p.Plan, p.next)
}

func (p *planner) forEachPattern(plan func()) {
	p.next.PerPattern = true
	for p.next.Pass.Pattern = range p.Task.Patterns {
		plan()
	}
	p.next.PerPattern = false
}

// total adds a step that only several patterns need.
func (p *planner) total(write func(*writer) Step) {
	if !p.next.Pass.Alone {
		p.add(write)
	}
}

func (p *planner) planCycle() {
	p.Phases = [5]Phase{Forward, Loss, Backward, Update, Check}
	p.add((*writer).setUp)

	p.next.Phase = Forward
	p.forEachPattern(p.planForward)

	p.next.Phase = Loss
	p.forEachPattern(func() {
		p.add((*writer).predictionError)
		p.add((*writer).patternLoss)
	})
	p.total((*writer).totalLoss)

	p.next.Phase = Backward
	p.forEachPattern(p.planBackward)
	for _, b := range p.blocks() {
		p.total(func(w *writer) Step { return w.totalGradient(b) })
	}

	p.next.Phase = Update
	for _, b := range p.blocks() {
		p.next.Moved = b == block{0, true}
		p.add(func(w *writer) Step { return w.update(b) })
	}

	p.next.Phase, p.next.Pass.After, p.next.Traced = Check, true, 0
	p.forEachPattern(func() {
		p.planForward()
		if p.Task.Loss.Softmax {
			p.add((*writer).softmax)
		}
		p.add((*writer).patternLoss)
	})
	p.total((*writer).totalLoss)
	p.add((*writer).comparison)
}

// MostUnitSteps is the widest layer whose sums get a step each. A wider one's are a matrix product.
const MostUnitSteps = 4

func (p *planner) planForward() {
	p.next.Known = 0
	for l, layer := range p.Task.Network.Layers {
		if layer.Units > MostUnitSteps {
			p.add(func(w *writer) Step { return w.weightedSums(l) })
		} else {
			for unit := range layer.Units {
				p.add(func(w *writer) Step { return w.weightedSum(l, unit) })
			}
		}
		p.next.Known++
		p.add(func(w *writer) Step { return w.activation(l) })
	}
}

func (p *planner) planBackward() {
	p.next.Known, p.next.Traced = p.last+1, 0
	for l := p.last; l >= 0; l-- {
		if l == p.last && p.Task.Loss.SkipsSigmoid {
			p.next.Traced++
			p.add((*writer).directDelta)
		} else {
			p.add(func(w *writer) Step { return w.sensitivity(l) })
			p.add(func(w *writer) Step { return w.slope(l) })
			p.next.Traced++
			p.add(func(w *writer) Step { return w.delta(l) })
		}
		p.add(func(w *writer) Step { return w.gradients(l) })
	}
}

// blocks goes from the output back, as the gradients do.
func (p *planner) blocks() (blocks []block) {
	for l := p.last; l >= 0; l-- {
		blocks = append(blocks, block{layer: l}, block{layer: l, biases: true})
	}
	return blocks
}

func (p *planner) planDerivation() {
	p.Phases = [5]Phase{Parts, Patterns, Surface, Slopes, Descent}
	p.next.Phase = Parts
	p.add((*writer).parts)
	p.add((*writer).errorDefinition)

	p.next.Phase, p.next.Alone = Patterns, !p.next.Pass.Alone
	p.forEachPattern(func() {
		for l := range p.last + 1 {
			p.next.Known = l + 1
			p.add(func(w *writer) Step { return w.chainActivation(l) })
		}
		p.add((*writer).errorAndSquare)
	})

	p.next.Phase, p.next.Alone = Surface, false
	p.total((*writer).height)
	p.add((*writer).closedFormula)

	p.next.Phase = Slopes
	for l := p.last; l >= 0; l-- {
		p.add(func(w *writer) Step { return w.chainDelta(l) })
		for _, parameter := range p.parametersOf(l) {
			if p.Trains(parameter) {
				p.add(func(w *writer) Step { return w.chainGradient(parameter) })
			}
		}
	}

	p.next.Phase, p.next.Moved = Descent, true
	p.add((*writer).chainUpdate)
}
