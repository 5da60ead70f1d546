// Package rule writes out an optimizer's update rule with one step's numbers
// in it. It only arranges what nn has recorded.
package rule

import (
	"strconv"

	n "errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Line is one assignment, and what it gives along x and y.
type Line struct {
	Formula n.Row
	Values  [2]float64
	Role    Role
}

// Role is what a line is to the picture.
type Role int

// The roles. Those from Gradient on are drawn at the ball.
const (
	Working Role = iota
	Earlier      // a value from before this step
	Place
	Gradient
	Momentum
	Scale
	Step
)

const (
	theta, g, m, v, s = n.Word("𝜃"), n.Letter("g"), n.Letter("m"), n.Letter("v"), n.Letter("s")
	mHat, vHat        = n.Letter("m̂"), n.Letter("v̂")
	becomes           = n.Operator("←")
	thin, minus, over = n.Word("\u2009"), n.Word("−"), n.Word("\u2009/\u2009")
)

func number(value float64) n.Node { return n.Word(n.Significant(value, 6)) }

func times(factor float64, of n.Node) n.Node {
	if factor == 1 {
		return of
	}
	return n.Row{number(factor), thin, of}
}

type writer struct {
	nn.Descent
	taken int
	axes  [2]nn.Update
	lines []Line
}

// Lines works through the step that follows so many. Loss is the symbol for what is descended.
func Lines(d nn.Descent, taken int, axes [2]nn.Update, loss n.Node) []Line {
	w := &writer{Descent: d, taken: taken, axes: axes}
	w.add(Place, func(u nn.Update) float64 { return u.Before }, theta)
	w.add(Gradient, func(u nn.Update) float64 { return u.Gradient }, g, n.Equals, n.Word("∇"), loss)
	if d.WeightDecay != 0 && d.Optimizer != nn.AdamW {
		w.add(Working, func(u nn.Update) float64 { return u.Decayed }, g, becomes, g, n.Plus, times(d.WeightDecay, theta))
	}
	step := [...]func() n.Row{
		nn.GD: w.plain, nn.Momentum: w.momentum, nn.Nesterov: w.nesterov, nn.Adagrad: w.adagrad, nn.RMSprop: w.rmsprop, nn.Adam: w.adam, nn.AdamW: w.adam,
	}[d.Optimizer]()
	change := n.Row{n.Word("Δ"), theta}
	w.add(Step, func(u nn.Update) float64 { return u.Step }, change, n.Equals, minus, step)
	w.add(Place, func(u nn.Update) float64 { return u.After }, theta, becomes, theta, n.Plus, change)
	return w.lines
}

func (w *writer) add(role Role, value func(nn.Update) float64, formula ...n.Node) {
	w.lines = append(w.lines, Line{formula, [2]float64{value(w.axes[0]), value(w.axes[1])}, role})
}

func (w *writer) velocity(kept float64, added n.Node) {
	w.add(Earlier, func(u nn.Update) float64 { return u.Old.Velocity }, m, n.Word(" before"))
	w.add(Momentum, func(u nn.Update) float64 { return u.New.Velocity }, m, becomes, times(kept, m), n.Plus, added)
}

func (w *writer) square(kept, added float64) {
	w.add(Earlier, func(u nn.Update) float64 { return u.Old.Square }, v, n.Word(" before"))
	w.add(Working, func(u nn.Update) float64 { return u.New.Square }, v, becomes, times(kept, v), n.Plus, times(added, n.Script{Base: g, Sup: n.Word("2")}))
}

func (w *writer) root(of n.Node) n.Node { return n.Group{n.Root{Of: of}, n.Plus, number(w.Epsilon)} }

func (w *writer) scale(rate, square n.Node) {
	w.add(Scale, func(u nn.Update) float64 { return u.Scale }, s, n.Equals, rate, over, w.root(square))
}

// The methods below add an optimizer's own lines, and return what is subtracted from θ.

func (w *writer) plain() n.Row { return n.Row{times(w.Rate, g)} }

func (w *writer) momentum() n.Row {
	share := 1 - w.Dampening
	if w.taken == 0 || w.Momentum == 0 {
		share = 1
	}
	w.velocity(w.Momentum, times(share, g))
	return n.Row{times(w.Rate, m)}
}

func (w *writer) nesterov() n.Row {
	w.velocity(w.Momentum, g)
	return n.Row{times(w.Rate, n.Group{g, n.Plus, times(w.Momentum, m)})}
}

func (w *writer) adagrad() n.Row {
	w.square(1, 1)
	rate := number(w.Rate)
	if w.RateDecay != 0 {
		rate = n.Row{rate, over, n.Group{n.Word("1"), n.Plus, n.Word(strconv.Itoa(w.taken) + "×"), number(w.RateDecay)}}
	}
	w.scale(rate, v)
	return n.Row{s, thin, g}
}

func (w *writer) rmsprop() n.Row {
	w.square(w.Alpha, 1-w.Alpha)
	if w.scale(number(w.Rate), v); w.Momentum == 0 {
		return n.Row{s, thin, g}
	}
	w.velocity(w.Momentum, n.Row{g, over, w.root(v)})
	return n.Row{times(w.Rate, m)}
}

func (w *writer) adam() n.Row {
	filled := func(beta float64) n.Node {
		return n.Group{n.Word("1"), n.Minus, n.Script{Base: number(beta), Sup: n.Index(w.taken)}}
	}
	w.velocity(w.Beta1, times(1-w.Beta1, g))
	w.square(w.Beta2, 1-w.Beta2)
	w.add(Working, func(u nn.Update) float64 { return u.Unbiased.Velocity }, mHat, n.Equals, m, over, filled(w.Beta1))
	w.add(Working, func(u nn.Update) float64 { return u.Unbiased.Square }, vHat, n.Equals, v, over, filled(w.Beta2))
	w.scale(number(w.Rate), vHat)
	if w.Optimizer == nn.AdamW && w.WeightDecay != 0 {
		return n.Row{s, thin, mHat, n.Minus, number(w.Rate), n.Word("×"), number(w.WeightDecay), thin, theta}
	}
	return n.Row{s, thin, mHat}
}
