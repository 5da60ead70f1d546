// Package rule writes out an optimizer's update rule with one step's numbers
// in it. It only arranges what nn has declared and recorded.
package rule

import (
	"math"
	"slices"

	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Line is one assignment, and what it gives along x and y.
type Line struct {
	Formula notation.Row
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
	Curvature // a row of the Hessian
	Solved    // the gradient divided by the Hessian
	Gradient
	Momentum
	Scale
	Step
)

// Lines works through the step that follows so many. Loss is the symbol for what is descended.
func Lines(d nn.Descent, taken int, axes [2]nn.Update, loss notation.Node) (lines []Line) {
	for _, equation := range d.Rule(taken) {
		arguments := notation.Arguments{'L': loss}
		for i, value := range equation.Numbers {
			arguments['1'+rune(i)] = number(value)
			if value == 0 && equation.Gives == nn.TermStep { // a schedule's last rate, where "−0g" would read badly
				arguments['1'+rune(i)] = notation.Row{number(0), notation.Dot}
			}
		}
		lines = append(lines, Line{
			Formula: notation.AsRow(notation.Expand(equation.Formula, arguments)),
			Values:  [2]float64{axes[0].Value(equation.Gives), axes[1].Value(equation.Gives)},
			Role:    roleOf(equation.Gives),
		})
	}
	return lines
}

// WithHessian puts some rows of the Hessian before the line that uses it. They are part of it if it has more.
func WithHessian(lines []Line, rows [][2]float64, part bool, loss notation.Node) []Line {
	at := slices.IndexFunc(lines, func(line Line) bool { return line.Role == Solved })
	if at < 0 || len(rows) == 0 {
		return lines
	}
	var added []Line
	for _, row := range rows {
		added = append(added, Line{Values: row, Role: Curvature})
	}
	added[0].Formula = notation.AsRow(notation.Expand("H = ∇^2$L", notation.Arguments{'L': loss}))
	if part {
		added[0].Formula = append(added[0].Formula, notation.Remark("in part"))
	}
	return slices.Insert(lines, at, added...)
}

// number has six significant digits, or a seventh for a whole number, so that any count of steps is exact.
func number(value float64) notation.Word {
	if value == math.Trunc(value) && value < 1e7 {
		return notation.Word(notation.Fixed(value, 0))
	}
	return notation.Word(notation.Significant(value, 6))
}

func roleOf(term nn.Term) Role {
	switch term {
	case nn.TermBefore, nn.TermAfter:
		return Place
	case nn.TermOldVelocity, nn.TermOldSquare:
		return Earlier
	case nn.TermSolved:
		return Solved
	case nn.TermGradient:
		return Gradient
	case nn.TermNewVelocity:
		return Momentum
	case nn.TermScale:
		return Scale
	case nn.TermStep:
		return Step
	}
	return Working
}
