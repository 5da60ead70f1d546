package ui

import (
	"cmp"
	"math"

	"errorscape/internal/teach/notation"
)

// Track is how a slider's length stands for values.
type Track struct {
	Low, High float64
	Spacing   Spacing
}

// Spacing is how values are spread along a track.
type Spacing int

const (
	// Linear spreads them evenly.
	Linear Spacing = iota
	// Whole is Linear in whole numbers.
	Whole
	// Log gives equal ratios equal room.
	Log
	// LogOrZero is Log with 0 at its low end.
	LogOrZero
	// LogWhole is Log in whole numbers.
	LogWhole
	// NearOne gives 0.9, 0.99 and 0.999 equal room.
	NearOne
)

// warp maps a value to the scale that is even along the track.
func (t Track) warp(value float64) float64 {
	switch t.Spacing {
	case Linear, Whole:
		return value
	case NearOne:
		return -math.Log(1 - value)
	}
	return math.Log(value)
}

// Fraction is how far along the track a value is, from 0 to 1.
func (t Track) Fraction(value float64) float64 {
	low, high := t.warp(t.Low), t.warp(t.High)
	return clampFraction((t.warp(value) - low) / (high - low))
}

// Value is the inverse of Fraction, rounded to what a person would type.
func (t Track) Value(fraction float64) float64 {
	low, high := t.warp(t.Low), t.warp(t.High)
	at := low + fraction*(high-low)
	switch {
	case t.Spacing == Linear:
		return RoundedWithin(at, t.High-t.Low)
	case t.Spacing == Whole:
		return math.Round(at)
	case t.Spacing == NearOne:
		return notation.Round(1-notation.Round(math.Exp(-at), 2), 12)
	case t.Spacing == LogOrZero && fraction == 0:
		return 0
	case t.Spacing == LogWhole:
		return math.Round(notation.Round(math.Exp(at), 2))
	}
	return notation.Round(math.Exp(at), 2)
}

// Nudge is a [Number.Drag] for which the whole track takes 400 units.
func (t Track) Nudge(from, distance float64) float64 {
	return t.Value(clampFraction(t.Fraction(from) + distance/400))
}

// DragByRatio is a [Number.Drag] that keeps a rate above 0.
func DragByRatio(from, distance float64) float64 {
	return notation.Round(cmp.Or(from, 1e-3)*math.Exp(distance/60), 2)
}

// RoundedWithin keeps a value's digits down to about a thousandth of a width.
func RoundedWithin(value, width float64) float64 { return notation.RoundWithin(value, width, 2) }

func clampFraction(fraction float64) float64 { return min(max(fraction, 0), 1) }
