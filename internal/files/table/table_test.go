package table_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"errorscape/internal/files/table"
)

func rows(t *table.Table) (all []string) {
	for row := range t.Rows() {
		var cells []string
		for _, column := range t.Columns() {
			if !t.IsIndex(column) {
				cells = append(cells, t.Text(row, column))
			}
		}
		all = append(all, strings.Join(cells, " "))
	}
	return all
}

func TestFilesAsPeopleSaveThemGiveTheSameRows(t *testing.T) {
	const clean = "a,b,kind\n1.5,-2,x\n0.25,1000,y\n3,4,x\n"
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, _ := encoder.String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":           clean,
		"Excel's UTF-8":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"Excel's Unicode": utf16,
		"Macintosh":       strings.ReplaceAll(clean, "\n", "\r"),
		"German":          "a;b;kind\n1,5;-2;x\n0,25;1000;y\n3;4;x",
		"no header":       "1.5,-2,x\n0.25,1000,y\n3,4,x\n",
		"pandas":          ",a,b,kind\n0,1.5,-2,x\n1,0.25,1e3,y\n2,3.0,4,x\n",
		"R":               "\"\",\"a\",\"b\",\"kind\"\n\"1\",1.5,-2,\"x\"\n\"2\",0.25,1000,\"y\"\n\"3\",3,4,\"x\"\n",
		"typed":           "My data\n\na, b, kind\n 1.5, −2, x \n\n.25, +1000, y\n3, 4, x\n\n\n",
		"spare cells":     "a,b,kind,,\n1.5,-2,x,,\n0.25,1000,y,,\n3,4,x,,\n,,,,\n",
		"tabs and spaces": "1.5  -2\tx\n0.25   1000\t\"y\"\n3  4\tx\n",
		"R's write.table": "\"a\" \"b\" \"kind\"\n\"1\" 1.5 -2 \"x\"\n\"2\" 0.25 1000 \"y\"\n\"3\" 3 4 \"x\"\n",
		"doubled tabs":    "1.5\t-2\tx\n0.25\t\t1000\ty\n3\t4\tx\n",
		"spaced commas":   "a b kind\n1,5 -2,0 x\n0,25 1000,0 y\n3,0 4,0 x\n",
		"comments":        "# made by hand\n# a,b,kind\n1.5,-2,x\n# more\n0.25,1000,y\n3,4,x\n",
		"totals":          "a,b,kind\n1.5,-2,x\n0.25,1000,y\n3,4,x\n4.75,1002,Total\n",
		"money":           "a;b;kind\n1,50 €;-2;x\n0,25 €;1.000;y\n3,00 €;4;x",
		"per cent":        "a,b,kind\n150%,-$2,x\n25%,\"$1,000.00\",y\n300%,$4,x\n",
		"savetxt":         "# a b kind\n1.5  -2 x\n0.25 1000 y\n3 4 x\n",
	} {
		read, err := table.Read(strings.NewReader(text), table.Options{MostRows: 100})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, want := rows(read), []string{"1.5 -2 x", "0.25 1000 y", "3 4 x"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhatIsAmbiguousOrDamagedIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "two or more cells",
		"a,b\n":                       "no rows",
		"a,b\n1,2\n3,4\n5\n6,7\n":     "line 4 has 1 cells",
		"a,b\n1,2\n3,4\n5,6,7\n8,9\n": "line 4 has 3 cells",
		"a,b\n\"1,000\",2\n3,4\n": "line 2, column 1 has 1,000, which is ambiguous: " +
			"it is 1000 with --decimal point, and 1 with --decimal comma",
		"a;b\n1,5;2\n3.5;4\n":                                "line 3, column 1 has 3.5",
		"a,b\n1,2\n3,\"x\n4,y\n5,z\n":                        "line 3 has a quote",
		"a,b,c\n1,p,2\n3,\"q,4\n5,r,6\n7,\"s t\",8\n9,u,0\n": "line 3 has a quote",

		"a,b\n5%,2\n6,4\n":                 "line 2, column 1 has 5% and line 3, column 1 has 6; write",
		"a\tb\n1.446\t2\n569\t4\n":         "it is 1.446 with --decimal point, and 1446 with --decimal comma",
		"PK\x03\x04\x00\x00 a spreadsheet": "not CSV text",
	} {
		if _, err := table.Read(strings.NewReader(text), table.Options{MostRows: 100}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
