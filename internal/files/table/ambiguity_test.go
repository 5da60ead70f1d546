package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"errorscape/internal/files/table"
)

func read(text string, options table.Options) (*table.Table, error) {
	options.MostRows = 1000
	return table.Read(strings.NewReader(text), options)
}

// The numbers are spelt by the Unicode locale data in x/text.
func TestALocalesNumbersAreReadRightOrRefusedAndRightOnceTold(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(5, 6)), 0
	for locale, decimal := range map[string]string{
		"en": "point", "de": "comma", "fr": "comma", "de-CH": "point", "en-IN": "point", "pt-BR": "comma",
		"sv": "comma",
	} {
		printer := message.NewPrinter(language.MustParse(locale))
		for range 50 {
			digits, largest := random.IntN(4), []int64{9, 2000, 900_000, 40_000_000}[random.IntN(4)]
			scale := []int64{1, 10, 100, 1000}[digits]
			text, want := "a;b\n", []float64{}
			for range 1 + random.IntN(4) {
				value := float64(random.Int64N(2*largest*scale)-largest*scale) / float64(scale)
				text, want = text+printer.Sprintf(fmt.Sprintf("%%.%df;7\n", digits), value), append(want, value)
			}
			if guessed, err := read(text, table.Options{}); err != nil && strings.Contains(err.Error(), "ambiguous") {
				refused++
			} else if err != nil || !slices.Equal(guessed.Column(0), want) {
				t.Fatalf("%s: %q is misread (%v)", locale, text, err)
			}
			if told, err := read(text, table.Options{Decimal: decimal}); err != nil ||
				!slices.Equal(told.Column(0), want) {
				t.Fatalf("%s: %q is misread with a decimal %s (%v)", locale, text, decimal, err)
			}
		}
	}
	if refused < 15 || refused > 100 {
		t.Errorf("%d of 350 were refused", refused)
	}
}

func TestTheDecimalMarkIsTheWholeFiles(t *testing.T) {
	for _, c := range []struct {
		text    string
		options table.Options
		want    string
	}{
		{"a,b\n1.446,2\n569,3\n", table.Options{}, "1.446 2"},
		{"a;b\n1.446;0.5\n569;3\n", table.Options{}, "1.446 0.5"},
		{"a;b\n1.446;2\n569;0,5\n", table.Options{}, "1446 2 [1.446 is read as 1446, since line 3, column 2 has 0,5]"},
		{"a;b\n1.446;2\n569;0,5\n", table.Options{Ignored: []string{"b"}}, "ambiguous"},
		{"a;b\n1.446;2\n569;3\n", table.Options{Ignored: []string{"a"}}, "1.446 2"},
		{"a;b\n1.5;2\n", table.Options{Decimal: "comma"}, "has 1.5, which is no number with a decimal comma"},
	} {
		cells, err := read(c.text, c.options)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(rows(cells)[0], " ", cells.Notes)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.options, got, c.want)
		}
	}
}

func TestAHeaderOfNumbersOrOverWordsIsNoRow(t *testing.T) {
	const count = 40
	random := rand.New(rand.NewPCG(7, 8))
	word := func() string { return []string{"low", "mid", "high"}[random.IntN(3)] }
	for header, row := range map[string]func() string{
		"0,1,2": func() string {
			return fmt.Sprint(random.Float64(), ",", random.Float64(), ",",
				random.Float64())
		},
		"1,2,3": func() string {
			return fmt.Sprint(random.Float64(), ",", random.Float64(), ",",
				random.Float64())
		},
		"401.2,417.9,c": func() string { return fmt.Sprint(random.Float64(), ",", random.Float64(), ",", word()) },
		"label,450,700": func() string {
			return fmt.Sprint(random.IntN(2), ",", random.IntN(999), ",",
				random.IntN(999))
		},
		"size,cost": func() string { return word() + "," + word() },
		"2019,2020,2021": func() string {
			return fmt.Sprint(1000+random.IntN(2000), ",", 1000+random.IntN(2000), ",", 1000+random.IntN(2000))
		},
	} {
		text := header + "\n"
		for range count {
			text += row() + "\n"
		}
		cells, err := read(text, table.Options{})
		if err == nil && cells.Rows() != count || err != nil && !strings.Contains(err.Error(), "with --header yes") {
			t.Errorf("%s is taken for a row (%v)", header, err)
		}
		for answer, want := range map[string]int{"yes": count, "no": count + 1} {
			if cells, err := read(text, table.Options{Header: answer}); err != nil || cells.Rows() != want {
				t.Errorf("%s, with --header %s, does not have %d rows (%v)", header, answer, want, err)
			}
		}
	}
}

func TestAnOrdinaryFirstRowIsNeverDroppedAndSeldomDoubted(t *testing.T) {
	random, doubted := rand.New(rand.NewPCG(9, 10)), 0
	cells := []func() string{
		func() string { return fmt.Sprintf("%.1f", 3*random.NormFloat64()) },
		func() string { return fmt.Sprintf("%.2f", 50*random.ExpFloat64()) },
		func() string { return fmt.Sprint(random.IntN(5)) },
		func() string { return fmt.Sprint(random.IntN(900)) },
		func() string { return []string{"M", "F", "I"}[random.IntN(3)] },
	}
	for range 400 {
		kinds, count, text := random.Perm(4 * len(cells))[:3+random.IntN(6)], 20+random.IntN(40), ""
		for range count {
			var row []string
			for _, kind := range kinds {
				row = append(row, cells[kind%len(cells)]())
			}
			text += strings.Join(row, ",") + "\n"
		}
		if got, err := read(text, table.Options{}); err != nil {
			doubted++
		} else if got.Rows() != count {
			t.Fatalf("a row of %q is lost", text)
		}
	}
	if doubted > 4 {
		t.Errorf("%d of 400 were refused", doubted)
	}
}
