// Package lesson turns a recorded learning cycle into the steps of a worked
// example. It only arranges the record's numbers, and computes none of its own.
package lesson

import (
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
	Phases [5]Phase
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
	// PerPattern says that the step comes once for each pattern.
	PerPattern bool

	write func(*page) Step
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
)

// mostRecorded bounds the parameters × patterns × cycles that are held at once.
const mostRecorded = 1_000_000

// MostCycles is how many cycles of a scene's network fit in a bounded record. It may be none.
func MostCycles(s loaded.Scene) int {
	return mostRecorded / (len(s.Params()) * len(s.Network.Patterns))
}

// New plans the lesson of a scene's own network: its derivation, if that is the scene's panel, and else its cycle.
func New(s loaded.Scene) (*Lesson, error) {
	if MostCycles(s) == 0 {
		return nil, scene.Invalid(fmt.Errorf(
			"%d parameters and %d patterns are too many for a lesson; use fewer patterns",
			len(s.Params()), len(s.Network.Patterns)))
	}
	l := &Lesson{Scene: s, Task: s.Task(), Descent: s.Descent(), Names: NewNames(s)}
	if s.Picture.Panel == scene.PanelDerivation {
		l.Phases = [5]Phase{Parts, Patterns, Surface, Slopes, Descent}
		l.Plan = newPlanner(l).derivation()
	} else {
		l.Phases = [5]Phase{Forward, Loss, Backward, Update, Check}
		l.Plan = newPlanner(l).cycle()
	}
	return l, nil
}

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

// Sheet records the cycle that starts from params, and has index cycles before it.
func (l *Lesson) Sheet(params []float64, index int) *quantity.Sheet {
	return quantity.NewSheet(l.Task, l.Descent, params, index)
}

// Sheets records so many cycles in a row, after skipping some, and refuses numbers that overflow.
func (l *Lesson) Sheets(start []float64, skipped, count int) (sheets []*quantity.Sheet, err error) {
	if most := MostCycles(l.Scene); count > most {
		return nil, scene.Invalid(fmt.Errorf("%d parameters and %d patterns allow a handout of at most %d cycles",
			len(start), len(l.Task.Patterns), most))
	}
	history := l.Descent.Keep(l.Task, start, skipped, nil)
	params := history.Replay().At(float64(skipped))
	for index := history.Steps(); index < skipped+count; index++ {
		sheet := l.Sheet(params, index)
		if index == 0 && !sheet.Cycle.Before.Finite() {
			return nil, scene.Invalid(errors.New("the numbers overflow; use smaller weights, inputs and targets"))
		}
		if !sheet.Cycle.After.Finite() {
			return nil, scene.Invalid(fmt.Errorf(
				"the numbers overflow in cycle %d; lower the learning rate, or stop before that cycle", index+1))
		}
		sheets = append(sheets, sheet)
		params = sheet.Cycle.After.Params
	}
	return sheets, nil
}

// Step writes one step of the plan with a cycle's numbers.
func (l *Lesson) Step(index int, sheet *quantity.Sheet) Step { return l.write(index, sheet, false) }

func (l *Lesson) write(index int, sheet *quantity.Sheet, asking bool) Step {
	entry := l.Plan[index]
	step := entry.write(newPage(l, sheet, entry.Pass, asking))
	step.Entry = entry
	if entry.PerPattern && !entry.Pass.Alone {
		step.Title += fmt.Sprintf(" (pattern %d)", entry.Pass.Pattern+1)
	}
	return step
}

// Span is the index of a phase's first step, and how many it has.
func (l *Lesson) Span(phase Phase) (first, count int) {
	for _, entry := range l.Plan {
		if entry.Phase < phase {
			first++
		} else if entry.Phase == phase {
			count++
		}
	}
	return first, count
}

// Lead is how many steps the ball is ahead of a cycle's start, at a step of the plan.
func (l *Lesson) Lead(index int) int {
	if l.Plan[index].Moved {
		return 1
	}
	return 0
}
