package model

import (
	"strings"

	"errorscape/internal/files/tensors"
)

// groupByHolder puts the tensors of each dict or list together, in natural order.
func groupByHolder(file map[string]tensors.Tensor) (groups []stateDict) {
	// In {"weights": […], "biases": […]}, the two lists are one model.
	hasBiasList := false
	for name, t := range file {
		hasBiasList = hasBiasList || holderRole(name, t) == biasRole
	}
	ofHolder := map[string]int{}
	for _, name := range sortedNames(file) {
		t := file[name]
		holder, key := t.Holder, name
		if holder != "" {
			key = t.Key
		}
		if hasBiasList && holderRole(name, t) != noRole {
			holder = holder[:max(strings.LastIndex(holder, "["), 0)]
			key = holderKey(name, t) + "." + key
		}
		if isBookkeeping(key, t) {
			continue
		}
		_, known := ofHolder[holder]
		if !known {
			ofHolder[holder] = len(groups)
			groups = append(groups, stateDict{
				name:    strings.TrimSuffix(strings.TrimSuffix(name, key), "."),
				python:  "checkpoint" + holder,
				tensors: map[string]tensors.Tensor{},
			})
		}
		groups[ofHolder[holder]].tensors[key] = t
	}
	return groups
}

// holderKey is the last word of the name of the dict or list that holds a tensor.
func holderKey(name string, t tensors.Tensor) string {
	if t.Holder == "" {
		return ""
	}
	holder := strings.TrimSuffix(name, "."+t.Key)
	return holder[strings.LastIndex(holder, ".")+1:]
}

// holderRole is noRole for a tensor whose own name says what it is.
func holderRole(name string, t tensors.Tensor) role {
	if t.Holder == "" || parseName(t.Key).role != noRole {
		return noRole
	}
	return parseName(holderKey(name, t)).role
}

// isBookkeeping reports whether a tensor is one that people save beside the weights, and that cannot change an output.
func isBookkeeping(name string, t tensors.Tensor) bool {
	if name == "classes_" || hasWord(name, "rng") && !t.IsFloat() {
		return true
	}
	isRecord := hasWord(name, "epoch", "epochs", "step", "steps", "iter", "iteration", "seed", "lr", "averaged",
		"loss", "acc", "accuracy")
	return isRecord && t.Count() == 1 && !strings.Contains(name, ".") && parseName(name).role == noRole
}

// joinedLayers makes one state dict of single layers that are kept apart, as in [(W1, b1), (W2, b2)], if they are
// numbered. Those of one size stay apart, since they may be copies or snapshots of a model of one layer.
func joinedLayers(candidates []stateDict) []stateDict {
	if len(candidates) < 2 {
		return candidates
	}
	first := candidates[0]
	unnumbered := func(s stateDict) string { return numberSuffixPattern().ReplaceAllString(s.name, "") }
	joined := stateDict{python: "checkpoint", tensors: map[string]tensors.Tensor{}}
	sameSize := true
	for _, layer := range candidates {
		if !layer.isOneLayer() || unnumbered(layer) != unnumbered(first) {
			return candidates
		}
		sameSize = sameSize && layer.size() == first.size()
		for key, t := range layer.tensors {
			joined.tensors[layer.name+"."+key] = t
		}
	}
	if sameSize {
		return candidates
	}
	return []stateDict{joined.withoutPrefix(first.name[:strings.LastIndex(first.name, ".")+1])}
}

func (s stateDict) isOneLayer() bool {
	hasStem := s.has(func(name string, _ tensors.Tensor) bool { return parseName(name).stem != "" })
	return len(s.tensors) <= 2 && !hasStem
}

// withoutPrefix moves the start of all the tensors' names into the state dict's own, if they share it.
func (s stateDict) withoutPrefix(prefix string) stateDict {
	shorter := stateDict{strings.TrimSuffix(prefix, "."), s.python, map[string]tensors.Tensor{}}
	for name, t := range s.tensors {
		rest, found := strings.CutPrefix(name, prefix)
		if !found {
			return s
		}
		shorter.tensors[rest] = t
	}
	return shorter
}
