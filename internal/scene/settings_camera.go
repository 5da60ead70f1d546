package scene

import (
	"strings"
)

func cameraSettings() []Setting {
	return []Setting{{
		Key: "camera.follow", Flag: "follow", Help: "ride behind the selected ball; --path selects it",
		value:  onOff(func(s *Scene) *bool { return &s.Camera.Follow }).then(dropOtherAim),
		Effect: PlacingCamera(NeedRide),
	}, {
		Key: "camera.look_at", Flag: "look-at", Help: "the point of the surface in the middle of the plot",
		value: limited("X,Y", func(s *Scene) *[]float64 { return &s.Camera.Target }, parseTarget, checkTarget).
			then(func(s *Scene) { s.Camera.Shift, s.Camera.Follow = nil, false }),
		Effect: PlacingCamera(),
	}, {
		Key: "camera.zoom", Flag: "zoom", Help: "how much larger than in the whole plot things are",
		value:  factor(func(s *Scene) *float64 { return &s.Camera.Zoom }, LeastFactor, MostFactor),
		Effect: PlacingCamera(),
	}, {
		Key: "camera.lens", Flag: "lens", Help: "a longer lens flattens the perspective, and a shorter one deepens it",
		value:  factor(func(s *Scene) *float64 { return &s.Camera.Lens }, LeastFactor, MostFactor),
		Effect: PlacingCamera(NeedPerspective),
	}}
}

// dropOtherAim lets a ride replace the close view that a scene may have had.
func dropOtherAim(s *Scene) {
	if s.Camera.Follow {
		s.Camera.Aim = Aim{Follow: true}
	}
}

func parseTarget(text string) ([]float64, error) {
	given := strings.Count(text, ",") + 1
	return ParseNumbers(text, ",", max(given, 2), "X,Y, such as 0,0")
}
