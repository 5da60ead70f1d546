// Package lesson turns a recorded learning cycle into the steps of a worked
// example. It only arranges the record's numbers, and computes none of its own.
package lesson

import (
	"fmt"

	"errorscape/internal/notation"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Phase is a part of the cycle.
type Phase int

// The five phases, and the statement of the problem before them.
const (
	Setup Phase = iota
	Forward
	Loss
	Backward
	Update
	Check
)

// Name is the phase in one word.
func (p Phase) Name() string {
	return [...]string{"Set-up", "Forward", "Loss", "Backward", "Update", "Check"}[p]
}

// Heading is the phase's number and full name.
func (p Phase) Heading() string {
	if p == Setup {
		return p.Name()
	}
	names := [...]string{"Forward pass", "Error and loss", "Backward pass", "Parameter update", "Second forward pass"}
	return fmt.Sprintf("Phase %d: %s", p, names[p-Forward])
}

// Step is one calculation: its formula, the numbers put in, and the result.
type Step struct {
	Phase                    Phase
	Title, Caption           string
	Formula, Numbers, Result []notation.Row
	Focus                    Focus
	// Idle marks, by their index, any parameters in the focus to which nothing happens.
	Idle []bool
	// Pass and Params are the network's state, of which Known layers have been computed so far.
	Pass   nn.PatternRecord
	Params []float64
	Known  int
}

// Focus is the part of the network at work.
type Focus struct {
	Part  Part
	Layer int
	// Unit narrows the focus to one unit of the layer, unless it is AllUnits.
	Unit int
}

// AllUnits is the Unit of a focus on a whole layer.
const AllUnits = -1

// Part is a kind of place in the network.
type Part int

// The parts. Weights are the edges into a layer.
const (
	Inputs Part = iota
	Weights
	Units
	Target
)

// Lesson is one learning cycle of a scene's network.
type Lesson struct {
	Scene   scene.Scene
	Network nn.Network
	Steps   []Step
}

// ForPanel is the first cycle of the network that a scene's panel replays,
// which may be another scene's.
func ForPanel(s scene.Scene) (Lesson, error) {
	opening := s.Lesson.Step
	if s.Lesson.Scene != "" {
		var err error
		if s, err = scene.Load(s.Lesson.Scene); err != nil {
			return Lesson{}, err
		}
	}
	cycles, err := Cycles(s, 1)
	if err != nil {
		return Lesson{}, err
	}
	lesson := New(s, cycles[0], 0)
	if opening < 0 || opening >= len(lesson.Steps) {
		return Lesson{}, scene.Invalid(fmt.Errorf("the lesson has no step %d; --lesson-step and lesson.step go from 0 to %d", opening, len(lesson.Steps)-1))
	}
	return lesson, nil
}

// MostCycles is how many cycles of a scene's network fit in a bounded record. It may be none.
func MostCycles(s scene.Scene) int { return 1_000_000 / (len(s.Params()) * len(s.Network.Patterns)) }

// Cycles records so many cycles, starting from the scene's own parameters.
func Cycles(s scene.Scene, count int) (cycles []nn.Cycle, err error) {
	task, descent, params := s.Task(), s.Descent(), s.Params()
	if most := MostCycles(s); count > most {
		limit := fmt.Sprintf("allow a lesson of at most %d cycles", most)
		if most == 0 {
			limit = "are too many for a lesson; use fewer patterns"
		}
		return nil, scene.Invalid(fmt.Errorf("%d parameters and %d patterns %s", len(params), len(task.Patterns), limit))
	}
	for range count {
		cycle := descent.Cycle(task, params)
		if !cycle.Before.Finite() || !cycle.After.Finite() {
			return nil, scene.Invalid(fmt.Errorf("the numbers overflow in cycle %d; lower the learning rate", len(cycles)+1))
		}
		cycles, params = append(cycles, cycle), cycle.After.Params
	}
	return cycles, nil
}

// New works through a cycle, which has index cycles before it.
func New(s scene.Scene, cycle nn.Cycle, index int) Lesson {
	b := &builder{scene: s, task: s.Task(), cycle: cycle, index: index}
	b.network, b.last = b.task.Network, len(s.Network.Layers)-1

	b.enter(Setup, cycle.Before)
	b.setUp()
	b.enter(Forward, cycle.Before)
	b.forEachPattern(b.forward)
	b.enter(Loss, cycle.Before)
	b.forEachPattern(func() { b.predictionError(); b.patternLoss() })
	b.totalLoss()
	b.enter(Backward, cycle.Before)
	b.forEachPattern(b.backward)
	b.totalGradients()
	b.enter(Update, cycle.Before)
	b.update()
	b.enter(Check, cycle.After)
	b.forEachPattern(func() { b.forward(); b.patternLoss() })
	b.totalLoss()
	b.comparison()
	return Lesson{Scene: s, Network: b.network, Steps: b.steps}
}

// builder writes steps in order, and remembers where in the cycle it is.
type builder struct {
	scene   scene.Scene
	task    nn.Task
	network nn.Network
	last    int // the output layer
	cycle   nn.Cycle
	index   int
	steps   []Step

	phase   Phase
	record  nn.Record
	pattern int
	known   int
	// suffix says in a title which pattern is meant.
	suffix string
}

func (b *builder) enter(phase Phase, record nn.Record) { b.phase, b.record = phase, record }

func (b *builder) forEachPattern(write func()) {
	for b.pattern = range b.record.Patterns {
		if b.several() {
			b.suffix = fmt.Sprintf(" (pattern %d)", b.pattern+1)
		}
		write()
	}
	b.suffix = ""
}

func (b *builder) several() bool { return len(b.task.Patterns) > 1 }

func (b *builder) pass() nn.PatternRecord { return b.record.Patterns[b.pattern] }

func (b *builder) add(step Step) {
	step.Phase, step.Title = b.phase, step.Title+b.suffix
	step.Pass, step.Params, step.Known = b.pass(), b.record.Params, b.known
	b.steps = append(b.steps, step)
}

// Outcome is the name, if the scene has one, of a single target of 0 or 1.
func Outcome(s scene.Scene, target []float64) []string {
	if len(s.Network.Outcomes) == 0 || len(target) != 1 || target[0] != 0 && target[0] != 1 {
		return nil
	}
	return s.Network.Outcomes[int(target[0]):][:1]
}

// Span is the index of a phase's first step, and how many it has.
func (l Lesson) Span(phase Phase) (first, count int) {
	for _, step := range l.Steps {
		if step.Phase < phase {
			first++
		} else if step.Phase == phase {
			count++
		}
	}
	return first, count
}
