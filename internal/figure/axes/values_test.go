package axes

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/plot"
)

func TestEachTickSaysItsOwnValueOnEveryScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		lo := math.Pow(10, 24*random.Float64()-12)
		hi := lo * (1 + math.Pow(10, 18*random.Float64()-9))
		for _, scale := range []plot.Scale{
			plot.NewScale(lo, hi), plot.NewScale(-hi, -lo), plot.NewScale(-lo, hi),
			plot.NewLogScale(lo, hi, lo), plot.NewLogScale(-hi, -lo, lo), plot.NewLogScale(0, hi, lo),
		} {
			for _, tick := range scale.Rounded().Ticks() {
				text := TickText(scale.Rounded(), tick)
				said, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
				if err != nil || math.Abs(scale.Fraction(said)-scale.Fraction(tick)) > 1e-4 {
					t.Fatalf("on %+v, %v is written as %s", scale, tick, text)
				}
			}
		}
	}
}
