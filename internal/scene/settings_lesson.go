package scene

import "strings"

// lessonSettings are for what a lesson shows besides its steps.
func lessonSettings() []Setting {
	return []Setting{{
		Key: "picture.chain", Flag: "chain",
		Help:   "write this weight's or bias's gradient as one chain of factors, such as W1[1,2]; or none",
		value:  nameOrNone(func(s *Scene) *string { return &s.Picture.Chain }),
		Effect: Acting(InPictures|InCycle, "chooses the chain of a lesson", NeedOneView, NeedChain),
	}, {
		Key: "picture.unit", Flag: "unit",
		Help:   "show this unit on its activation's curve, such as a1[2] for layer 1's second; or none",
		value:  nameOrNone(func(s *Scene) *string { return &s.Picture.Unit }),
		Effect: Acting(InPictures, "adds a chart to a lesson", NeedOneView, NeedLesson),
	}, {
		Key: "picture.gradient_bars", Flag: "gradient-bars", Help: "show the size of each layer's gradient as a bar",
		value:  onOff(func(s *Scene) *bool { return &s.Picture.GradientBars }),
		Effect: Acting(InPictures, "adds a chart to a lesson", NeedLesson),
	}}
}

// nameOrNone is the name of a part of the network. The word none clears it.
func nameOrNone(of field[string]) value {
	return parsed("NAME", of, func(text string) (string, error) {
		if text = strings.TrimSpace(text); strings.EqualFold(text, "none") {
			return "", nil
		}
		return text, nil
	})
}
