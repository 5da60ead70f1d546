package model_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/tests/reference"
)

// generated is a table of 100 seeded rows. In a row, {n} is its number, {f} a fraction, {i} a whole number,
// {w} a word that is never repeated, and {a|b} one of some texts.
func generated(header, row string) string {
	random, text := rand.New(rand.NewPCG(1, 2)), header+"\n"
	for n := range 100 {
		for i, part := range strings.Split(strings.ReplaceAll(row, "}", "{"), "{") {
			choices := strings.Split(part, "|")
			switch {
			case i%2 == 0:
			case part == "n":
				part = fmt.Sprint(n + 1)
			case part == "f":
				part = fmt.Sprintf("%.2f", 50*random.Float64())
			case part == "i":
				part = fmt.Sprint(random.IntN(40))
			case part == "w":
				part = fmt.Sprintf("%c%c", 'a'+n/26, 'a'+n%26)
			case choices[0] == "rarely" && n%25 == 7:
				part = choices[1]
			case choices[0] == "rarely":
				part = choices[2+random.IntN(len(choices)-2)]
			default:
				part = choices[random.IntN(len(choices))]
			}
			text += part
		}
		text += "\n"
	}
	return text
}

func TestFamiliarShapesNeedNoFlagButTheTarget(t *testing.T) {
	for name, c := range map[string]struct{ header, row, target, want string }{
		"penguins": {
			"rowid,species,island,bill_length_mm,body_mass_g,sex,year",
			"{n},{Adelie|Gentoo|Chinstrap},{Dream|Biscoe|Torgersen},{f},{i},{rarely|NA|male|female},{2007|2008}",
			"species", "96 rows of 8 features",
		},
		"mpg": {
			"mpg,cylinders,horsepower,model_year,origin,name",
			"{f},{4|6|8},{rarely||90.5|130.0},{70|71},{usa|japan|europe},{ford|fiat} {w} deluxe",
			"mpg", "96 rows of 6 features",
		},
		"auto-mpg": {
			"mpg,horsepower,origin,car name", `{f},{rarely|?|90|130},{1|2|3},"ford {w}"`, "mpg",
			"96 rows of 2 features",
		},
		"tips": {
			`"total_bill","tip","sex","smoker","day","time","size"`,
			`{f},{f},"{Male|Female}","{Yes|No}","{Thur|Fri|Sat|Sun}","{Lunch|Dinner}",{2|3|4}`,
			"tip", "100 rows of 12 features",
		},
		"abalone": {"", "{M|F|I},{f},{f},{i}", "4", "100 rows of 5 features"},
		"cars":    {"", "{low|high},{2|3|5more},{2|4|more},{acc|unacc}", "4", "100 rows of 8 features"},
		"dashes":  {"a,b,t", "{rarely|-|1|2.5},{None|Stone},{f}", "t", "96 rows of 3 features"},
	} {
		m, err := fromCSV(generated(c.header, c.row), model.Recipe{Targets: []string{c.target}})
		if err != nil || !strings.HasPrefix(m.Assumed, c.want) || m.Incomplete != 100-len(m.Patterns) {
			t.Errorf("%s: got %+v, %v; want %s", name, m, err, c.want)
		}
	}
}

func assumed(text string, recipe model.Recipe) string {
	m, err := fromCSV(text, recipe)
	if err != nil {
		return err.Error()
	}
	return m.Assumed
}

func TestEachColumnGetsItsPartOrIsAskedAbout(t *testing.T) {
	const one, two = `of 1 feature ("a")`, "of 2 features"
	for _, c := range []struct{ header, row, want string }{
		{"customer_id,a,t", "{i},{f},{f}", one},
		{"a,userid,t", "{f},{n},{f}", one},
		{"Serial No.,a,t", "{n},{f},{f}", one},
		{"#,a,t", "{n},{f},{f}", one},
		{"a,t,ID", "{f},{f},A-{w}", one},
		{"a,class_id", "{f},{0|1}", `classification of "class_id"`},
		{"acid,a,t", "{i},{f},{f}", two},
		{"ID,a,t", "{f},{f},{f}", two},
		{"day,a,t", "{n},{f},{f}", two},
		{"dose,a,t", "{n},{f},{f}", "an identifier with --ignore dose, and a feature with --keep dose"},
		{"", "{n},{f},{f}", "an identifier with --ignore 1, and a feature with --keep 1"},

		{"label,a,b", "{0|1},{f},{f}", `classification of "label"`},
		{"y,x1,x2", "{f},{f},{f}", `regression on "y"`},
		{"a,y0,y1", "{f},{0,1|1,0}", "classification into 2 one-hot classes"},
		{"X1,X2,Y1,Y2", "{f},{f},{f},{f}", "say --target Y1 or --target Y2"},
		{"x1,y1,x2,y2,d", "{f},{f},{f},{f},{f}", `regression on "d"`},
		{",0,1,0", "{n},{f},{f},{0|1}", "100 rows of 2 features"},
		{"0,1,2,0", "{f},{f},{f},{0|1}", "100 rows of 3 features"},
		{"a,price", "{f},{i} EUR", "leave the unit out"},
		{"a,car", "{f},{rarely|ford|w}{i}{a|b|c|d}", "so it is no class"},
		{"", "8{f}e5,{f},{f}", "an identifier with --ignore 1"},
		{"ticket,a,t", "{|||A/}{n},{f},{f}", "--ignore ticket"},
		{"x,y,z", "{f},{f},{f}", `regression on "z"`},
		{"class,a,survived", "{1|2},{f},{0|1}", `"class" is named like a target, but is a feature`},
		{"a,class_0,class_1", "{f},{0,1|1,0}", "classification into 2 one-hot classes"},

		{"a,my notes,t", "{f},seen on {w} day,{f}",
			`"my notes" is free text, with too many different values to be one-hot; ` +
				"leave it out with --ignore 2"},
		{"a,deck,age,t", "{rarely||1|2},{|||B},{|1|2},{f}",
			"leave out the columns that lack most with --ignore deck,age"},
		{"a,t,spare", "{f},{f},", "with --ignore spare"},
	} {
		if got := assumed(generated(c.header, c.row), model.Recipe{}); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", c.header, got, c.want)
		}
	}
	if got := assumed(generated("id,a,t", "{n},{f},{f}"), model.Recipe{Kept: []string{"id"}}); !strings.Contains(got,
		two) {
		t.Errorf("a kept identifier gives %s", got)
	}
}

func TestAnUntidyTableGivesTheTidyOnesPatterns(t *testing.T) {
	const tidy = "a,blue,red,b,t\n1,0,1,5,0.5\n2,1,0,7,1.5\n4,0,1,6,2.5\n8,1,0,9,0.25\n"
	const untidy = "id,a,colour,b,t\n4,1,red,5,0.5\n9,3,green,?,1\n2,2,blue,7,1.5\n5,4,red,6,2.5\n" +
		"6,1,red,2,\n7,8,blue,9,0.25\n"
	want, err := fromCSV(tidy, model.Recipe{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := fromCSV(untidy, model.Recipe{})
	if err != nil || len(got.Patterns) != len(want.Patterns) {
		t.Fatal(got, err)
	}
	for i, pattern := range got.Patterns {
		reference.Close(t, "inputs", pattern.Input, want.Patterns[i].Input, 0)
		reference.Close(t, "targets", pattern.Target, want.Patterns[i].Target, 0)
	}
}
