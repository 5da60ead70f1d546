package scene

import (
	"errors"

	"errorscape/internal/files/table"
)

// Table settles what the text file of a model's data or of a grid leaves open.
type Table struct {
	Decimal string `toml:"decimal,omitempty"`
	Header  string `toml:"header,omitempty"`
}

// CheckDecimal accepts the name of a decimal mark.
func CheckDecimal(name string) error {
	return CheckChoice(name, table.DecimalPoint, table.DecimalComma)
}

// CheckHeader accepts whether there is one.
func CheckHeader(answer string) error { return CheckChoice(answer, table.HeaderYes, table.HeaderNo) }

func (s Scene) checkTable() error {
	if s.Table != (Table{}) && !s.HasFiles() {
		return at("table", errors.New("this is for a file of data or a stored grid, and the scene has neither"))
	}
	return nil
}
