package plot

// Approximation returns a smooth surface through a grid's worth of this one's heights, which is cheap to ask.
func (s Surface) Approximation(grid Grid, logScale bool) Surface {
	grid.Heights = s.Sample(grid)
	return surfaceThrough(grid, logScale)
}
