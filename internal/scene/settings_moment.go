package scene

func momentSettings() []Setting {
	const inMoments = InPictures | InGrid
	panels := append([]string{PanelNone}, Panels()...)
	return []Setting{{
		Key: "picture.step", Flag: "step", Help: "show the paths as they are after this step",
		value:  parsed("N", func(s *Scene) **float64 { return &s.Picture.Step }, parseStep),
		Effect: Acting(inMoments, "chooses the moment on show", NeedOneView, NeedMovingGrid, NeedMoment),
	}, {
		Key: "picture.path", Flag: "path",
		Help:   "the path that the camera, the panel, the arrows and a moving surface follow",
		value:  wholeNumber(func(s *Scene) *int { return &s.Picture.Path }, 1),
		Effect: Acting(inMoments, "selects the path that is followed", NeedFollower),
	}, {
		Key: "picture.plot", Flag: "plot", Help: "which of several plots the panel follows",
		value:  wholeNumber(func(s *Scene) *int { return &s.Picture.Plot }, 1),
		Effect: Acting(InPictures, "selects the plot that the panel follows", NeedPanelOfPlots),
	}, {
		Key: "picture.panel", Flag: "panel",
		Help:   "beside the plot: " + Listed(panels, "or"),
		HelpIn: map[Commands]string{InCycle: "the lesson: cycle or derivation"},
		value:  optionalChoice(func(s *Scene) *string { return &s.Picture.Panel }, panels...),
		Effect: Acting(InPictures|InCycle, "chooses the panel or the lesson", NeedLessonToPrint),
	}, {
		Key: "picture.panel_only", Flag: "panel-only", Help: "let the panel fill the picture",
		value:  onOff(func(s *Scene) *bool { return &s.Picture.PanelOnly }),
		Effect: Acting(InPictures, "lets the panel fill the picture"),
	}, {
		Key: "picture.inputs", Flag: "inputs", Help: "the function panel's two inputs, by name or by number",
		value:  limited("A,B", func(s *Scene) *[]string { return &s.Picture.Inputs }, parseInputs, checkInputs),
		Effect: Acting(InPictures, "chooses the function panel's inputs", NeedFunctionPanel),
	}, {
		Key: "lesson.step", Flag: "lesson-step", Help: "show the panel at this step; 0 is the set-up",
		value:  wholeNumber(func(s *Scene) *int { return &s.Lesson.Step }, 0),
		Effect: Acting(InPictures, "chooses the step that the panel shows", NeedOneView, NeedLessonStep),
	}, {
		Key: "lesson.cycle", Flag: "lesson-cycle", Help: "show the panel, and the ball, at this cycle",
		HelpIn: map[Commands]string{
			InCycle: "begin with this cycle",
			InGrid:  "a moving surface as it is at the start of this cycle",
		},
		value:  wholeNumber(func(s *Scene) *int { return &s.Lesson.Cycle }, 1),
		Effect: Acting(inMoments|InCycle, "chooses a cycle", NeedOneView, NeedMovingGrid, NeedCycle),
	}, {
		Key: "lesson.hold_back", Flag: "hold-back", Help: "hide each result of the lesson until the next key press",
		HelpIn: map[Commands]string{InCycle: "print the question sheet, with a blank for each result"},
		value: onOff(func(s *Scene) *bool { return &s.Lesson.HoldBack }).
			then(func(s *Scene) { s.Lesson.Revealed = false }),
		Effect:   Acting(InPictures|InCycle, "hides a lesson's results", NeedResults),
		Shortcut: Shortcut{Key: 'V', Section: "Panel", Help: "Hold results back"},
	}}
}

func parseStep(text string) (*float64, error) {
	step, err := ParseNumber(text)
	return &step, err
}
