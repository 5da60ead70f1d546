package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"errorscape/internal/files/tensors"
)

// networks parts a module that has several networks as its children, as one of Lightning's may.
func (s stateDict) networks() []stateDict {
	children := map[string]stateDict{}
	for name, t := range s.tensors {
		child, _, _ := strings.Cut(unwrapped(name), ".")
		if children[child].tensors == nil {
			children[child] = stateDict{
				name:    strings.TrimPrefix(s.name+"."+child, "."),
				python:  "model." + child + ".state_dict()",
				tensors: map[string]tensors.Tensor{},
			}
		}
		children[child].tensors[name] = t
	}
	if len(children) != 2 {
		return []stateDict{s}
	}
	names := slices.Sorted(maps.Keys(children))
	first, second := children[names[0]], children[names[1]]
	both := names[0] + " " + names[1]
	opposed := hasWord(both, "generator", "gen") && hasWord(both, "discriminator", "disc", "critic") ||
		hasWord(both, "actor") && hasWord(both, "critic") ||
		hasWord(both, "teacher") && hasWord(both, "student")
	copied := hasWord(both, "ema", "swa", "target") && first.size() == second.size()
	if opposed || copied {
		return []stateDict{first, second}
	}
	return []stateDict{s}
}

// sameValues reports whether two state dicts are copies, whatever their tensors are called.
func sameValues(a, b stateDict) bool {
	if len(a.tensors) != len(b.tensors) || a.size() > MostParameters {
		return false
	}
	return slices.EqualFunc(a.weightsFirst(), b.weightsFirst(), sameTensor)
}

// weightsFirst is the matrices and then the other tensors, each in natural order, which a list has too.
func (s stateDict) weightsFirst() (sorted []tensors.Tensor) {
	for _, name := range sortedNames(s.tensors) {
		sorted = append(sorted, s.tensors[name])
	}
	slices.SortStableFunc(sorted, func(a, b tensors.Tensor) int { return len(b.Shape) - len(a.Shape) })
	return sorted
}

func sameTensor(a, b tensors.Tensor) bool {
	if !slices.Equal(a.Shape, b.Shape) {
		return false
	}
	valuesA, errA := a.Values()
	valuesB, errB := b.Values()
	return errA == nil && errB == nil && slices.Equal(valuesA, valuesB)
}

func severalModels(first, second stateDict, count int) error {
	label := func(s stateDict) string {
		if s.name == "" {
			return "at its top"
		}
		return fmt.Sprintf("under %q", s.name)
	}
	which := label(first) + " and " + label(second)
	if count > 2 {
		which += fmt.Sprintf(" and %d more", count-2)
	}
	return fmt.Errorf("it holds different models, %s; save the one that you want alone, "+
		"as with torch.save(%s, FILE) or torch.save(%s, FILE)", which, first.python, second.python)
}
