// Package plural spells counts of things in messages.
package plural

import "fmt"

// Count spells a number with its noun, as in "1 row" and "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
