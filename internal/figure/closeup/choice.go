package closeup

import "slices"

// use is a vertex's part in the mesh of one pass.
type use struct {
	pass int
	// weight is 0 if the vertex is not needed. As it grows to 1, the vertex moves from its long side to the surface.
	weight float32
	// ownWeight is the weight that its own diamond asks for.
	ownWeight float32
	// index is its number in the mesh.
	index uint32
}

// morphRange is by how much a vertex's need passes 1 before it reaches the surface.
const morphRange = 0.4

// choose returns the vertices that a view needs, by generation. Each one's parents are in the generation before it,
// so that no two triangles disagree about a side. If they would be too many, it asks less of the surface.
func (h *hierarchy) choose(v *viewer) [][]*vertex {
	for strictness := float32(1); ; strictness *= 0.7 {
		if generations, few := h.neededVertices(v, strictness); few {
			h.addParents(generations)
			return generations
		}
	}
}

// neededVertices returns the vertices that the view needs for their own sake, and whether they are few enough.
func (h *hierarchy) neededVertices(v *viewer, strictness float32) (generations [][]*vertex, few bool) {
	h.pass++
	root := h.root()
	root.use = use{pass: h.pass, weight: 1, ownWeight: 1}
	count := 0
	for next := []*vertex{root}; len(next) > 0; next = h.neededChildren(next, v, strictness) {
		generations = append(generations, next)
		count += len(next)
		if count > v.mostVertices {
			return nil, false
		}
	}
	return generations, true
}

// neededChildren weighs the children of a generation. None has more weight than the heavier of its parents.
func (h *hierarchy) neededChildren(generation []*vertex, v *viewer, strictness float32) []*vertex {
	if generation[0].step() == 1 {
		return nil
	}
	needed := make([]*vertex, 0, 2*len(generation)+2)
	for _, parent := range generation {
		for side := range parent.children {
			child := h.child(parent, side)
			if child == nil {
				continue
			}
			if child.pass != h.pass {
				need := strictness * v.need(child, h.measure(child))
				child.use = use{pass: h.pass, ownWeight: min((need-1)/morphRange, 1)}
				if child.ownWeight > 0 {
					needed = append(needed, child)
				}
			}
			child.weight = max(child.weight, min(child.ownWeight, parent.weight))
		}
	}
	return needed
}

// addParents gives each vertex's parents at least its weight, and lists those that were not needed before.
func (h *hierarchy) addParents(generations [][]*vertex) {
	for i, generation := range slices.Backward(generations[1:]) {
		for _, child := range generation {
			for _, parent := range child.parents() {
				if parent == nil {
					continue
				}
				if !h.uses(parent) {
					parent.use = use{pass: h.pass}
					generations[i] = append(generations[i], parent)
				}
				parent.weight = max(parent.weight, child.weight)
			}
		}
	}
}

// uses reports whether a vertex, which may be nil, was chosen in the last pass.
func (h *hierarchy) uses(v *vertex) bool { return v != nil && v.pass == h.pass && v.weight > 0 }
