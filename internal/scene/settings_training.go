package scene

func trainingSettings() []Setting {
	return []Setting{{
		Key: "training.steps", Flag: "steps", Help: "the steps of each path",
		value:  wholeNumber(func(s *Scene) *int { return &s.Training.Steps }, 0),
		Effect: Acting(InLandscapes, "sets the length of the paths", NeedSteps),
	}}
}
