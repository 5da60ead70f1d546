package function

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// traceBoundary returns the lines that part the classes of a grid, by marching squares. A line crosses an edge where
// the scores of the winners at its ends are equal. Where more than two lines enter a cell, they meet inside it.
func traceBoundary(size image.Point, scores [][]float32, winners []int) [][]mgl32.Vec2 {
	g := graph{ofEdge: map[[2]int]int{}}
	place := func(sample int) mgl32.Vec2 { return mgl32.Vec2{float32(sample % size.X), float32(sample / size.X)} }
	crossing := func(from, to int) int {
		node, found := g.ofEdge[[2]int{from, to}]
		if !found {
			own, other := scores[winners[from]], scores[winners[to]]
			lead, lag := own[from]-other[from], other[to]-own[to]
			node = g.add(place(from).Add(place(to).Sub(place(from)).Mul(lead / (lead + lag))))
			g.ofEdge[[2]int{from, to}] = node
		}
		return node
	}
	var nodes []int
	for row := range size.Y - 1 {
		for top := row * size.X; top < (row+1)*size.X-1; top++ {
			below := top + size.X
			a, b, c, d := winners[top], winners[top+1], winners[below], winners[below+1]
			if least := min(a, b, c, d); least == max(a, b, c, d) || least == noClass {
				continue
			}
			nodes = nodes[:0]
			for _, edge := range [4][2]int{{top, top + 1}, {top, below}, {top + 1, below + 1}, {below, below + 1}} {
				if winners[edge[0]] != winners[edge[1]] {
					nodes = append(nodes, crossing(edge[0], edge[1]))
				}
			}
			g.joinAll(nodes)
		}
	}
	return g.lines()
}

// graph is points, and the segments between them.
type graph struct {
	points     []mgl32.Vec2
	neighbours [][]int
	// ofEdge has the point between two samples.
	ofEdge map[[2]int]int
}

func (g *graph) add(point mgl32.Vec2) int {
	g.points = append(g.points, point)
	g.neighbours = append(g.neighbours, nil)
	return len(g.points) - 1
}

func (g *graph) join(a, b int) {
	g.neighbours[a] = append(g.neighbours[a], b)
	g.neighbours[b] = append(g.neighbours[b], a)
}

// joinAll joins two points to each other, and more to their mean.
func (g *graph) joinAll(nodes []int) {
	if len(nodes) == 2 {
		g.join(nodes[0], nodes[1])
		return
	}
	var sum mgl32.Vec2
	for _, node := range nodes {
		sum = sum.Add(g.points[node])
	}
	junction := g.add(sum.Mul(1 / float32(len(nodes))))
	for _, node := range nodes {
		g.join(junction, node)
	}
}

// lines uses the segments up. It starts from the loose ends, so that only rings are left to be cut.
func (g *graph) lines() (lines [][]mgl32.Vec2) {
	for _, ring := range []bool{false, true} {
		for start := range g.points {
			for len(g.neighbours[start])%2 == 1 || ring && len(g.neighbours[start]) > 0 {
				lines = append(lines, g.walk(start))
			}
		}
	}
	return lines
}

func (g *graph) walk(node int) []mgl32.Vec2 {
	line := []mgl32.Vec2{g.points[node]}
	for len(g.neighbours[node]) > 0 {
		next := g.neighbours[node][0]
		g.neighbours[node] = g.neighbours[node][1:]
		back := slices.Index(g.neighbours[next], node)
		g.neighbours[next] = slices.Delete(g.neighbours[next], back, back+1)
		line = append(line, g.points[next])
		node = next
	}
	return line
}
