package scene

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// ExpectedLoss is a user's own figure for a model. It keeps its digits, which say how exact it is.
// The zero value expects nothing.
type ExpectedLoss struct{ Text string }

// UnmarshalText takes a number, in quotes or not.
func (e *ExpectedLoss) UnmarshalText(text []byte) error {
	e.Text = strings.TrimSpace(string(text))
	_, err := strconv.ParseFloat(e.Text, 64)
	if err != nil || !regexp.MustCompile(`^[\d.]+([eE][-+]?\d{1,3})?$`).MatchString(e.Text) {
		return fmt.Errorf("expected a loss such as 0.0245, found %.40q", text)
	}
	return nil
}

// MarshalText returns the figure as it was typed.
func (e ExpectedLoss) MarshalText() ([]byte, error) { return []byte(e.Text), nil }

// Matches reports whether a loss rounds to the figure. Digits past the sixth are float32's noise, and do not count.
func (e ExpectedLoss) Matches(loss float64) bool {
	value, _ := strconv.ParseFloat(e.Text, 64)
	digits, exponent, _ := strings.Cut(strings.ToLower(e.Text), "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	tens, _ := strconv.Atoi(exponent) // none is 0
	tolerance := 0.5000001 * math.Pow(10, float64(tens-len(fraction)))
	if len(strings.TrimLeft(whole+fraction, "0")) > 6 {
		tolerance = max(tolerance, 1e-5*value+2e-7)
	}
	return math.Abs(loss-value) <= tolerance
}
