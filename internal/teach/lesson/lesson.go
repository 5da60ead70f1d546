// Package lesson turns a recorded learning cycle into the steps of a worked
// example. It only arranges the numbers of a [quantity.Sheet], and computes none of its own.
package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Lesson is the plan of steps that every cycle of a scene's network goes
// through. A step is written only when it is asked for.
type Lesson struct {
	Scene   loaded.Scene
	Task    nn.Task
	Descent nn.Descent
	Names   *Names
	// Phases leaves out the set-up.
	Phases []Phase
	Plan   []Entry
}

// Entry is what is known of a step without any numbers.
type Entry struct {
	Phase Phase
	// Pass is the one on show.
	Pass quantity.Pass
	// Known counts the layers that have their activations, and Traced, from the output back, those with their deltas.
	Known, Traced int
	// Moved says that the update is complete, so that the ball has taken its step.
	Moved bool
	// Alone says that the step is about its pattern's own error surface.
	Alone bool
	// PerPattern says that the step is about one pattern.
	PerPattern bool

	write func(*page) Step
	// choosePattern, unless it is nil, lets a cycle's numbers decide the pattern on show.
	choosePattern func(*quantity.Sheet) int
}

// Step is one calculation: its formula, the numbers put in, and the result.
type Step struct {
	Entry
	// Caption holds for any numbers.
	Title, Caption string
	// Remark, which may be empty, says what happened to these numbers, and so gives the result away.
	Remark                   string
	Formula, Numbers, Result []notation.Row
	Focus                    Focus
	// Route is the one that is lit, if the focus is on a chain.
	Route quantity.Route
}

// Focus is the part of the network at work.
type Focus struct {
	Part Part
	// Layer and Unit narrow the focus, unless they are All.
	Layer, Unit int
}

// All is every layer, or every unit of a layer.
const All = -1

// Covers reports whether the focus includes a unit.
func (f Focus) Covers(layer, unit int) bool {
	return (f.Layer == All || f.Layer == layer) && (f.Unit == All || f.Unit == unit)
}

// Part is a kind of work in the network.
type Part int

// The parts. Those from Signals on are on the edges into a layer, or at its biases.
const (
	Whole   Part = iota // the network as it stands
	Units               // activations, slopes and deltas
	Outcome             // outputs against targets
	Signals             // weighted values going forward
	Deltas              // weighted deltas going back
	Gradients
	Updates
	OneRoute  // the factors along the step's route
	AllRoutes // every way from the route's parameter to the loss
)

// mostRecorded bounds the parameters × patterns × cycles that are held at once.
const mostRecorded = 1_000_000

// MostCycles is how many cycles of a scene's network fit in a bounded record. It may be none.
func MostCycles(s loaded.Scene) int {
	return mostRecorded / (len(s.Params()) * len(s.Network.Patterns))
}

// New plans the lesson of a scene's own network, as its panel has it: the derivation, the chain of one parameter,
// or else the cycle.
func New(s loaded.Scene) (*Lesson, error) {
	l, err := NewWhole(s)
	if at, chosen := s.Chain(); chosen && err == nil {
		l.adopt(newPlanner(l).chainAlone(at))
	}
	return l, err
}

// NewWhole is [New] for a handout, in which a chain stands within the whole cycle, after the backward pass.
func NewWhole(s loaded.Scene) (*Lesson, error) {
	if MostCycles(s) == 0 {
		return nil, scene.Invalid(fmt.Errorf(
			"%d parameters and %d patterns are too many for a lesson; use fewer patterns",
			len(s.Params()), len(s.Network.Patterns)))
	}
	l := &Lesson{Scene: s, Task: s.Task(), Descent: s.TaughtDescent(), Names: NewNames(s)}
	if s.Picture.Panel == scene.PanelDerivation {
		l.adopt(newPlanner(l).derivation())
	} else {
		l.adopt(newPlanner(l).cycle())
	}
	return l, nil
}

func (l *Lesson) adopt(plan []Entry) {
	l.Plan = plan
	l.Phases = nil
	for _, entry := range plan {
		if entry.Phase != Setup && !slices.Contains(l.Phases, entry.Phase) {
			l.Phases = append(l.Phases, entry.Phase)
		}
	}
}

// batchSize is how many patterns a cycle learns from.
func (l *Lesson) batchSize() int { return cmp.Or(l.Descent.Batch, len(l.Task.Patterns)) }

func (l *Lesson) lastLayer() int { return len(l.Task.Network.Layers) - 1 }

// parametersWhere lists those that pass a test, in the order of a parameter slice.
func (l *Lesson) parametersWhere(test func(nn.Parameter) bool) []nn.Parameter {
	return slices.DeleteFunc(l.Task.Network.Parameters(), func(p nn.Parameter) bool { return !test(p) })
}

// parametersOf is a layer's weights, row by row, and then its biases.
func (l *Lesson) parametersOf(layer int) []nn.Parameter {
	return l.parametersWhere(func(p nn.Parameter) bool { return p.Layer == layer })
}

// Trains reports whether a parameter is not frozen.
func (l *Lesson) Trains(p nn.Parameter) bool { return l.Descent.Trains(l.Task.Network.Index(p)) }

// FirstSheet records the first cycle of a run from params.
func (l *Lesson) FirstSheet(params []float64) *quantity.Sheet {
	return quantity.NewSheet(l.Task, l.Descent, l.Descent.Keep(l.Task, params, 0, nil).Replay(), 0)
}

// Sheets records so many cycles in a row, after skipping some, and refuses numbers that overflow.
func (l *Lesson) Sheets(start []float64, skipped, count int) (sheets []*quantity.Sheet, err error) {
	if most := MostCycles(l.Scene); count > most {
		return nil, scene.Invalid(fmt.Errorf("%d parameters and %d patterns allow a handout of at most %d cycles",
			len(start), len(l.Task.Patterns), most))
	}
	history := l.Descent.Keep(l.Task, start, skipped+count, nil)
	replay := history.Replay()
	for index := min(skipped, history.Steps()); index < skipped+count; index++ {
		sheet := quantity.NewSheet(l.Task, l.Descent, replay, index)
		if index == 0 && !sheet.Cycle.Before.Finite() {
			return nil, scene.Invalid(errors.New("the numbers overflow; use smaller weights, inputs and targets"))
		}
		if !sheet.Cycle.After.Finite() || index == history.Steps() { // where the run diverged
			return nil, scene.Invalid(fmt.Errorf(
				"the numbers overflow in cycle %d; lower the learning rate, or stop before that cycle", index+1))
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// Step writes one step of the plan with a cycle's numbers.
func (l *Lesson) Step(index int, sheet *quantity.Sheet) Step { return l.write(index, sheet, medium{}) }

// Answer is [Lesson.Step] for a handout whose numbers are to have at least so many decimals.
func (l *Lesson) Answer(index int, sheet *quantity.Sheet, decimals int) Step {
	return l.write(index, sheet, medium{decimals: decimals})
}

func (l *Lesson) write(index int, sheet *quantity.Sheet, m medium) Step {
	entry := l.Plan[index]
	if entry.choosePattern != nil {
		entry.Pass.Pattern = entry.choosePattern(sheet)
	}
	step := entry.write(newPage(l, sheet, entry.Pass, m))
	step.Entry = entry
	if entry.PerPattern && len(l.Task.Patterns) > 1 {
		step.Title += fmt.Sprintf(" (pattern %d)", sheet.Pattern(entry.Pass.Pattern)+1)
	}
	return step
}

// Span is the index of a phase's first step, and how many it has.
func (l *Lesson) Span(phase Phase) (first, count int) {
	isOf := func(entry Entry) bool { return entry.Phase == phase }
	for _, entry := range l.Plan {
		if isOf(entry) {
			count++
		}
	}
	return slices.IndexFunc(l.Plan, isOf), count
}

// Lead is how many steps the ball is ahead of a cycle's start, at a step of the plan.
func (l *Lesson) Lead(index int) int {
	if l.Plan[index].Moved {
		return 1
	}
	return 0
}
