package basins_test

import (
	"image/color"
	"slices"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/basins"
	"errorscape/internal/plot"
)

// chequered has a basin for each of so many squares a side, with its minimum in the middle. Its box spans 0 to that
// number, and its starts are a tenth apart.
func chequered(squares int) (*plot.Basins, plot.Box) {
	side := 10*squares + 1
	b := &plot.Basins{Side: side, Excess: make([]float32, side*side)}
	for i := range side * side {
		b.Reached = append(b.Reached, int16(min(i/side/10, squares-1)*squares+min(i%side/10, squares-1)))
	}
	for i := range squares * squares {
		at := plot.Point{X: float64(i%squares) + 0.5, Y: float64(i/squares) + 0.5, Loss: float64(i)}
		b.Minima = append(b.Minima, plot.Minimum{Point: at, Kind: plot.Isolated})
	}
	scale := plot.NewScale(0, float64(squares))
	return b, plot.Box{X: scale, Y: scale, Z: plot.NewScale(0, 50)}
}

func keyTexts(m *basins.Map) (texts []string) {
	for _, swatch := range m.Key {
		texts = append(texts, swatch.Letter+"|"+swatch.Text+"|"+swatch.Remark)
	}
	return texts
}

func TestTheKeyAndTheMarksHaveTheMapsColours(t *testing.T) {
	found, box := chequered(2)
	found.Minima[3] = plot.Minimum{Point: plot.Point{X: 90, Y: 1, Loss: 3}, Kind: plot.Unattained}
	found.Reached[0] = plot.Lost
	copy(found.Excess[1:], []float32{1, 1, 1})
	m := basins.NewMap(found, box)
	want := []string{
		"A|(0.5, 0.5)|at height 0", "B|(1.5, 0.5)|at height 1", "C|(0.5, 1.5)|at height 2", "D|Valley|falls towards 3",
		"|Not there yet|paler ends higher", "|Runs away|or meets a hole",
	}
	if got := keyTexts(m); !slices.Equal(got, want) {
		t.Fatalf("the key says %q", got)
	}
	for i, mark := range m.Marks {
		under := color.NRGBA(m.Tint.RGBAAt(int(10*mark.X), int(10*mark.Y)))
		swatch := m.Key[i]
		if under != mark.Colour || under != swatch.Fills[0].Colour || mark.Text != swatch.Letter ||
			mark.Exact != (i < 3) {
			t.Errorf("%+v stands on %v, and the key has %+v", mark, under, swatch)
		}
	}
	if color.NRGBA(m.Tint.RGBAAt(0, 0)) != theme.Lost() || m.Tint.RGBAAt(1, 0).R < m.Tint.RGBAAt(5, 0).R+100 {
		t.Errorf("a lost start is %v, and one that has not arrived %v", m.Tint.RGBAAt(0, 0), m.Tint.RGBAAt(1, 0))
	}
}

func TestOfManyBasinsNoNeighboursShareAColour(t *testing.T) {
	m := basins.NewMap(chequered(7))
	for i := range 7 * 7 {
		x, y := 10*(i%7)+5, 10*(i/7)+5
		if own := m.Tint.RGBAAt(x, y); own == m.Tint.RGBAAt(x+10, y) || own == m.Tint.RGBAAt(x, y+10) {
			t.Errorf("basin %d has a neighbour's colour", i)
		}
	}
	if texts := keyTexts(m); len(texts) != 6 || texts[5] != "|44 more|colours repeat" || m.Marks[48].Text != "48" {
		t.Errorf("the key says %q, and the last mark %q", texts, m.Marks[48].Text)
	}
}
