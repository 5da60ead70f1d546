package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/tensors"
)

// stateDict is the tensors that a file keeps together.
type stateDict struct {
	// name is the keys that lead to it, joined by dots. It is empty for the top of a file.
	name string
	// python is an expression for it, in terms of the whole checkpoint.
	python  string
	tensors map[string]tensors.Tensor
}

// findStateDict picks the model out of all else that a checkpoint holds.
func findStateDict(file map[string]tensors.Tensor) (stateDict, error) {
	groups := groupByHolder(file)
	candidates := candidatesAmong(groups)
	if candidates == nil {
		return withoutCandidates(file, groups)
	}
	joined := joinedLayers(candidates)
	normalising := slices.IndexFunc(groups, stateDict.isNormalisation)
	if len(joined) < len(candidates) && normalising >= 0 {
		return stateDict{}, fmt.Errorf("%q %s; %s", groups[normalising].name, normalisation, workaround)
	}
	var networks []stateDict
	for _, candidate := range joined {
		networks = append(networks, candidate.networks()...)
	}
	for _, other := range networks[1:] {
		if !sameValues(networks[0], other) {
			return stateDict{}, severalModels(networks[0], other, len(networks))
		}
	}
	return networks[0], nil
}

// withoutCandidates gives the largest group, so that a tensor of it is refused by name.
func withoutCandidates(file map[string]tensors.Tensor, groups []stateDict) (stateDict, error) {
	for _, t := range file {
		if t.Type == tensors.Module {
			return stateDict{}, tensors.ErrWholeModule
		}
	}
	if groups == nil {
		return stateDict{}, errors.New("it holds no tensors")
	}
	groups = slices.DeleteFunc(groups, stateDict.isOptimizerState)
	switch {
	case len(groups) == 0:
		return stateDict{}, errors.New("it holds an optimizer's state, and no model; save model.state_dict() too")
	case slices.ContainsFunc(groups, stateDict.isUnnamedModel):
		return stateDict{}, errors.New("it holds a list of tensors beside others, so its layers cannot be told; " +
			"save them under their names, as model.state_dict() has them")
	}
	return slices.MaxFunc(groups, func(a, b stateDict) int { return a.size() - b.size() }), nil
}

// candidatesAmong leaves out an optimizer's state, and whatever else has no matrix of weights.
func candidatesAmong(groups []stateDict) []stateDict {
	var named, lists []stateDict
	strays := false
	for _, group := range groups {
		switch {
		case group.isOptimizerState() && len(groups) > 1:
		case group.isNamedModel():
			named = append(named, group)
		case group.isUnnamedModel():
			lists = append(lists, group)
		default:
			strays = strays || group.has(func(_ string, t tensors.Tensor) bool { return t.IsFloat() && t.Count() > 1 })
		}
	}
	if named == nil && strays {
		return nil // they may be the biases of a list
	}
	if named == nil {
		return lists
	}
	// Beside a state dict, a list is a rival only if it could be a copy, such as the shadow of a moving average.
	size := named[0].size()
	return append(named, slices.DeleteFunc(lists, func(list stateDict) bool { return list.size() != size })...)
}

func (s stateDict) has(test func(name string, t tensors.Tensor) bool) bool {
	for name, t := range s.tensors {
		if test(name, t) {
			return true
		}
	}
	return false
}

func (s stateDict) isOptimizerState() bool {
	isCalledSo := hasWord(s.name, "optimizer", "optimizers", "optimiser", "optim", "opt") && !hasWord(s.name, "model")
	return isCalledSo || strings.Contains(s.name, "param_groups") ||
		s.has(func(name string, _ tensors.Tensor) bool { return name == "exp_avg" || name == "momentum_buffer" })
}

func (s stateDict) isNamedModel() bool {
	return s.has(func(name string, t tensors.Tensor) bool {
		return len(t.Shape) > 1 && parseName(name).role == weightRole
	})
}

func (s stateDict) isNormalisation() bool {
	return s.has(func(name string, t tensors.Tensor) bool {
		return name == "running_mean" || name == "weight" && len(t.Shape) == 1
	})
}

func (s stateDict) isUnnamedModel() bool {
	return isPositional(s.tensors) && s.has(func(_ string, t tensors.Tensor) bool { return len(t.Shape) > 1 })
}

// size is the number of elements, or some number above the limit on a model.
func (s stateDict) size() (size int) {
	for _, t := range s.tensors {
		size += min(t.Count(), MostParameters+1)
	}
	return size
}
