package theme

import (
	"slices"
	"testing"
)

func TestPrintedPathsAllDiffer(t *testing.T) {
	t.Parallel()
	look := Named(Print)
	for i := range 56 {
		for j := range i {
			a, b := look.Path(i), look.Path(j)
			sameDashes, sameSymbol := slices.Equal(a.Dashes, b.Dashes), a.Symbol == b.Symbol
			if sameDashes && sameSymbol || i < racers && (sameDashes || sameSymbol) {
				t.Errorf("paths %d and %d are alike: %v and %v", j+1, i+1, b, a)
			}
		}
	}
}

func TestPrintedAreasAllDiffer(t *testing.T) {
	t.Parallel()
	look := Named(Print)
	fills := look.BasinFills()
	basins := append(slices.Clone(fills.Basins), fills.Lost, fills.Unsorted)
	for i := range 10 {
		for j := range i {
			if basins[i].Pattern == basins[j].Pattern {
				t.Errorf("basins %d and %d have one pattern", j, i)
			}
			if look.ClassShape(i) == look.ClassShape(j) ||
				look.ClassFill(i, 1).Pattern == look.ClassFill(j, 1).Pattern {
				t.Errorf("classes %d and %d are alike", j, i)
			}
		}
	}
}

func TestEveryThemeTellsASignApart(t *testing.T) {
	t.Parallel()
	for _, name := range []string{Light, Dark, Print} {
		plus, minus := Named(name).Signed(1), Named(name).Signed(-1)
		if plus.Line == minus.Line && slices.Equal(plus.Dashes, minus.Dashes) {
			t.Errorf("in the %s theme both signs are %v", name, plus)
		}
	}
}
