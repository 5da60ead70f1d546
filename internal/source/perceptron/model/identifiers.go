package model

import (
	"fmt"
	"slices"
	"strings"
)

// The words by which a column's name gives it away.
const (
	// Any one of these makes an identifier.
	idWords = "id ids uid uuid guid rowid rownames"
	// A name of these alone makes one, if its values hardly repeat.
	serialWords = "# index idx ix row rows no nr num number serial s sl sr sno key code record entry obs observation " +
		"sample case instance instant subject patient participant respondent customer unnamed"
	// Any one of these makes one of a column of many different words.
	nameWords = "name names firstname lastname surname username filename file path url email"
	// A column that counts the rows measures something, if it has one of these.
	measureWords = "x t n time timestep step steps epoch iteration second seconds minute minutes hour hours " +
		"day days week weeks month months quarter year years age"
)

// isIdentifier is true of a column that only tells the rows apart.
func (c *columns) isIdentifier(column int) bool {
	hasID := c.hasWord(column, idWords)
	endsInID := strings.HasSuffix(strings.ToLower(c.Header(column)), "id")
	serial := c.hasOnlyWords(column, serialWords)
	switch {
	case c.IsIndex(column):
		return true
	case c.hasWord(column, nameWords):
		return c.Words(column) > c.Rows()/2 && !c.areFew(len(c.Counts(column)))
	case !hasID && !endsInID && !serial, c.HasFractions(column):
		return false
	case len(c.Counts(column)) > c.Rows()*9/10:
		// "passengerid" and "paid" end alike.
		return hasID || serial || c.Words(column) > 0 || c.isSerial(column)
	}
	// One that repeats may be the class.
	mayBeTarget := c.targets == nil && (column == c.features[len(c.features)-1] || c.isNamedLikeTarget(column))
	return hasID && !mayBeTarget
}

// isSerial is true of whole numbers with few gaps between them, in any order.
func (c *columns) isSerial(column int) bool {
	values := c.Column(column)
	slices.Sort(values)
	dense := values[len(values)-1]-values[0] < 1.25*float64(len(values))
	return dense && !c.HasFractions(column) && len(slices.Compact(values)) == c.Rows()
}

// areCodes is true of whole numbers of five digits or more that hardly repeat.
func (c *columns) areCodes(column int) bool {
	return slices.Min(c.Column(column)) >= 1e4 && !c.HasFractions(column) && len(c.Counts(column)) > c.Rows()*9/10
}

// settleIdentifiers leaves them out, unless the model takes just so many more inputs. It refuses a first column that
// tells the rows apart under a name that does not say whether that is all it does.
func (c *columns) settleIdentifiers(r Recipe, identifiers, kept []int) error {
	const fewestToTell = 20
	doubtful := len(c.features) > 1 && c.features[0] == 0 && c.Rows() >= fewestToTell &&
		!slices.Contains(kept, 0) && !c.hasWord(0, measureWords) && (c.isSerial(0) || c.Names == nil && c.areCodes(0))
	if r.Checkpoints != nil {
		spare := r.Checkpoints[0].Layers[0].Inputs - c.inputsIfComplete()
		unused := slices.DeleteFunc(slices.Clone(identifiers), func(column int) bool {
			return !c.IsIndex(column) && c.Words(column) == 0
		})
		switch taken := without(identifiers, unused); {
		case doubtful && spare == -1:
			identifiers = append([]int{0}, identifiers...)
			c.features = c.features[1:]
		case len(taken) > 0 && spare == len(taken):
			c.note(fmt.Sprintf("the model has an input for the identifier %s", c.List(taken)))
			identifiers = unused
			c.features = slices.Sorted(slices.Values(append(taken, c.features...)))
		}
	} else if doubtful {
		return fmt.Errorf("%s tells the rows apart, and is ambiguous: it is an identifier with --ignore %s, "+
			"and a feature with --keep %[2]s", c.Name(0), c.Argument(0))
	}
	for _, column := range identifiers {
		c.note(fmt.Sprintf("%s is an identifier, and is left out (--keep %s makes it a feature)",
			c.Name(column), c.Argument(column)))
	}
	return nil
}
