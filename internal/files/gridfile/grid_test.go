package gridfile_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/tests/reference"
)

func read(text string) (*gridfile.Grid, error) {
	cells, err := table.Read(strings.NewReader(text), table.Options{MostRows: 100})
	if err != nil {
		return nil, err
	}
	metrics, err := gridfile.FromTable(cells, false)
	if err != nil {
		return nil, err
	}
	return metrics[0], nil
}

func TestAnUnevenShuffledGridIsPassedThroughAndNeverOvershot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	xs, ys, heights := []float64{-3, -1, -0.9, 0, 2.5, 7}, []float64{0.1, 0.2, 5, 6}, map[[2]float64]float64{}
	var lines []string
	for _, x := range xs {
		for _, y := range ys {
			heights[[2]float64{x, y}] = math.Exp(3 * random.NormFloat64())
			lines = append(lines, fmt.Sprintf("%v,%v,%v", heights[[2]float64{x, y}], y, x))
		}
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	g, err := read("Loss,Y,X\n" + strings.Join(lines, "\n"))
	if err != nil || !slices.Equal(g.X, xs) || !slices.Equal(g.Y, ys) {
		t.Fatal(g, err)
	}
	for at, want := range heights {
		reference.Close(t, "a sample", []float64{g.At(at[0], at[1])}, []float64{want}, 0)
	}
	for range 2000 {
		i, j := random.IntN(len(xs)-1), random.IntN(len(ys)-1)
		corners := []float64{
			heights[[2]float64{xs[i], ys[j]}], heights[[2]float64{xs[i+1], ys[j]}],
			heights[[2]float64{xs[i], ys[j+1]}], heights[[2]float64{xs[i+1], ys[j+1]}],
		}
		got := g.At(xs[i]+random.Float64()*(xs[i+1]-xs[i]), ys[j]+random.Float64()*(ys[j+1]-ys[j]))
		if !(got >= slices.Min(corners) && got <= slices.Max(corners)) {
			t.Fatalf("%v lies between %v", got, corners)
		}
	}
}

func TestAPointThatIsLeftOutOrNotANumberIsAHole(t *testing.T) {
	for _, last := range []string{"", "2,1,nan\n", "2,1,\n", "2,1,inf\n"} {
		g, err := read("x,y,loss\n0,0,0\n1,0,1\n2,0,2\n0,1,10\n1,1,11\n" + last)
		if err != nil {
			t.Fatal(err)
		}
		reference.Close(t, "the plane x + 10y", []float64{g.At(0.25, 0.5)}, []float64{5.25}, 1e-12)
		if !math.IsNaN(g.At(1.5, 0.5)) || !math.IsNaN(g.At(-0.1, 0)) {
			t.Errorf("after %q there are heights in the hole or outside", last)
		}
	}
}

func TestWhatIsNoGridIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"x,y,loss\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n1,1,5\n": "line 6: the point (1, 1) is given twice",
		"x,y,loss\n0,0,1\n1,0,2\n":                      "found 2 × 1",
		"x,y,loss\n0,0,1\n1,0,oops\n0,1,3\n1,1,4\n":     `line 3, column "loss"`,
		"x,y,loss\n0,0,1\n1,0,2\n0,1,3\n":               "no cell",
		"a,b,c,d\n1,2,3,4\n":                            "--data",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
