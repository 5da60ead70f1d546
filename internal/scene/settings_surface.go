package scene

func surfaceSettings() []Setting {
	ranging := Acting(InLandscapes, "sets the range of an axis", NeedPlotBox)
	return []Setting{{
		Key: "surface.x.range", Flag: "x", Help: "the range along x",
		value:  axisRange(func(s *Scene) *[]float64 { return &s.Surface.X.Range }),
		Effect: ranging,
	}, {
		Key: "surface.y.range", Flag: "y", Help: "the range along y",
		value:  axisRange(func(s *Scene) *[]float64 { return &s.Surface.Y.Range }),
		Effect: ranging,
	}, {
		Key: "surface.z.range", Flag: "z", Help: "a fixed range for the height",
		value:  axisRange(func(s *Scene) *[]float64 { return &s.Surface.Z.Range }),
		Effect: Acting(InPictures|InDescend, "sets the plot's range of heights", NeedPlotBox),
	}, {
		Key: "surface.z.scale", Flag: "scale", Help: "the height's scale: linear or log",
		value:    optionalChoice(func(s *Scene) *string { return &s.Surface.Z.Scale }, ScaleLinear, ScaleLog),
		Effect:   Acting(InLandscapes, "sets the scale on which heights are drawn", NeedScale),
		Control:  Control{Page: PageSurface, Rank: 2, Label: "Log", Tip: "A logarithmic height"},
		Shortcut: Shortcut{Key: 'J', Section: "Surface", Help: "Linear or log height"},
	}, {
		Key: "surface.aspect", Flag: "aspect", Help: "x and y to one scale, stretched to a square, or as suits them",
		value: optionalChoice(func(s *Scene) *string { return &s.Surface.Aspect },
			AspectAuto, AspectEqual, AspectSquare).spelled("equal|square|auto"),
		Effect: Acting(InPictures, "sets the shape of the plot", NeedPlot, NeedSurface),
		Control: Control{Page: PageLook, Widget: Buttons, Label: "x and y", Options: []Option{
			{AspectAuto, "Auto", "One scale where they are the same kind of quantity, and the plot stays usable"},
			{AspectEqual, "Equal", "One scale for both, so that circles are round and angles true"},
			{AspectSquare, "Square", "Stretched to fill a square"},
		}},
	}, {
		Key: "surface.grid", Flag: "grid", Help: "sample counts, both ends included",
		value:  limited("N|NXxNY", func(s *Scene) *[]int { return &s.Surface.Grid }, parseGrid, CheckGrid),
		Effect: Acting(InPictures|InGrid, "sets where the surface is sampled", NeedHeights, NeedSamples),
	}, {
		Key: "split.by", Flag: "split", Help: "a plot for each " + Listed(SplitNames()[1:], "or"),
		value: optionalChoice(func(s *Scene) *string { return &s.Split.By }, SplitNames()...).
			then(func(s *Scene) { s.Split = s.Split.WithBy(s.Split.By) }),
		Effect: Acting(InPictures, "draws plots side by side", NeedPlot),
	}, {
		Key: "surface.pattern", Flag: "pattern", Help: "draw this pattern's share of the loss alone",
		value:  wholeNumber(func(s *Scene) *int { return &s.Surface.Pattern }, 0),
		Effect: Acting(InLandscapes, "makes the height one pattern's loss", NeedPlotBox),
	}}
}

func parseGrid(text string) ([]int, error) {
	counts := ParseWholeNumbers(text)
	if len(counts) == 1 {
		counts = append(counts, counts[0])
	}
	return counts, nil
}
