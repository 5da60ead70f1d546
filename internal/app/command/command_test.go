package command

import (
	"testing"

	"errorscape/internal/parallel"
)

func TestAKeyThatFliesIsRefusedUnlessItHasCtrl(t *testing.T) {
	t.Parallel()
	refused := map[Key]bool{Plain('Q'): true, Shift('W'): true, Ctrl('Q'): false, Plain('R'): false}
	for key, wantRefusal := range refused {
		section := Section{Commands: []Command{{Name: "new", Keys: []Key{key}}}}
		refusal := parallel.Catch(func() { new(Table).Declare([]Section{section}) })
		if (refusal != nil) != wantRefusal {
			t.Errorf("%s: the refusal is %v", key.usName(), refusal)
		}
	}
}
