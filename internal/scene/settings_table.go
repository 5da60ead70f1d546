package scene

import (
	"slices"
)

// Settings lists every setting, in the order of the command line's help.
func Settings() []Setting {
	return slices.Concat(
		grouped(GroupSurface, surfaceSettings()),
		grouped(GroupSurface, penaltySettings()),
		grouped(GroupModel, modelSettings()),
		grouped(GroupTraining, trainingSettings()),
		grouped(GroupCamera, cameraSettings()),
		grouped(GroupMoment, momentSettings()),
		grouped(GroupMoment, lessonSettings()),
		grouped(GroupStyle, pageSettings()),
		grouped(GroupStyle, styleSettings()),
		grouped(GroupContent, contentSettings()),
	)
}

func grouped(group Group, settings []Setting) []Setting {
	for i := range settings {
		settings[i].Group = group
	}
	return settings
}
