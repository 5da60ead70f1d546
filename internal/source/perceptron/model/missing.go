package model

import (
	"fmt"
	"slices"

	"errorscape/internal/plural"
)

// tooManyToLose is true of more than a fifth of the rows. Two may always go, so that a small example can have gaps.
func (c *columns) tooManyToLose(rows int) bool { return rows > max(c.Rows()/5, 2) || rows == c.Rows() }

// dropIncomplete removes each row that lacks a feature or a target.
func (c *columns) dropIncomplete() error {
	used := slices.Concat(c.features, c.targets)
	lacking := make([][]int, c.Width())
	for _, column := range used {
		lacking[column] = c.Gaps(column)
	}
	// gaps has, for each row, how many values it lacks.
	gaps := make([]int, c.Rows())
	for _, row := range slices.Concat(lacking...) {
		if gaps[row] == 0 {
			c.incomplete++
		}
		gaps[row]++
	}
	switch {
	case c.incomplete == 0:
		return nil
	case c.tooManyToLose(c.incomplete):
		return fmt.Errorf("%d of the %d rows have a missing value, which is more than a fifth; %s",
			c.incomplete, c.Rows(), c.remedyForGaps(lacking, gaps))
	}
	first := slices.IndexFunc(gaps, func(count int) bool { return count > 0 })
	c.note(fmt.Sprintf("%s with a missing value left out, from %s on",
		plural.Count(c.incomplete, "row"), c.Place(first)))
	c.Keep(func(row int) bool { return gaps[row] == 0 })
	return nil
}

// remedyForGaps names the emptiest features, as many as it takes to save enough rows. It uses gaps up.
func (c *columns) remedyForGaps(lacking [][]int, gaps []int) string {
	emptiest := slices.Clone(c.features)
	slices.SortStableFunc(emptiest, func(a, b int) int { return len(lacking[b]) - len(lacking[a]) })
	lost := c.incomplete
	for i, column := range emptiest[:len(emptiest)-1] {
		for _, row := range lacking[column] {
			gaps[row]--
			if gaps[row] == 0 {
				lost--
			}
		}
		if !c.tooManyToLose(lost) {
			return "leave out the columns that lack most with --ignore " + c.Argument(emptiest[:i+1]...)
		}
	}
	used := slices.Concat(c.targets, c.features)
	worst := slices.MaxFunc(used, func(a, b int) int { return len(lacking[a]) - len(lacking[b]) })
	return fmt.Sprintf("%s lacks %d, and no --ignore would be enough, so remove those rows or fill them in",
		c.Name(worst), len(lacking[worst]))
}
