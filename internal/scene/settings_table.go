package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/draw/theme"
	"errorscape/nn"
)

// Settings lists every setting, in the order of the command line's help.
func Settings() []Setting {
	return slices.Concat(
		grouped(GroupSurface, surfaceSettings()),
		grouped(GroupModel, modelSettings()),
		grouped(GroupTraining, trainingSettings()),
		grouped(GroupCamera, cameraSettings()),
		grouped(GroupMoment, momentSettings()),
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

// Acting is an [Effect].
func Acting(in Commands, does string, needs ...Need) Effect {
	return Effect{In: in, Does: does, Needs: needs}
}

// Styling is the effect of a flag that changes only how a picture looks.
func Styling(needs ...Need) Effect {
	return Acting(InPictures, "changes how the picture looks", needs...)
}

// PlacingCamera is the effect of a flag that moves the camera.
func PlacingCamera(needs ...Need) Effect {
	return Acting(InPictures, "places the camera", append([]Need{NeedOneView, NeedPlot}, needs...)...)
}

// ReadingFiles is the effect of a flag in [GroupModel].
func ReadingFiles(needs ...Need) Effect {
	return Acting(InLandscapes, "says how a surface is made from files", needs...)
}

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
		Effect: Acting(InPictures, "sets the shape of the plot", NeedPlot),
		Control: Control{Page: PageLook, Widget: Buttons, Label: "x and y", Options: []Option{
			{AspectAuto, "Auto", "One scale where they are the same kind of quantity, and the plot stays usable"},
			{AspectEqual, "Equal", "One scale for both, so that circles are round and angles true"},
			{AspectSquare, "Square", "Stretched to fill a square"},
		}},
	}, {
		Key: "surface.grid", Flag: "grid", Help: "sample counts, both ends included",
		value:  limited("N|NXxNY", func(s *Scene) *[]int { return &s.Surface.Grid }, parseGrid, CheckGrid),
		Effect: Acting(InPictures|InGrid, "sets where the surface is sampled", NeedHeights),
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

func modelSettings() []Setting {
	var activations, losses []string
	for _, activation := range nn.Activations() {
		activations = append(activations, activation.Name)
	}
	for _, loss := range nn.Losses() {
		losses = append(losses, loss.Name)
	}
	return []Setting{{
		Key: "model.data", Flag: "data",
		Help:   "a CSV or an .npz to learn from, or iris; alone, it trains a new network",
		value:  plainText("FILE", func(s *Scene) *string { return &s.Model.Data }).suggesting("iris"),
		Effect: ReadingFiles(),
	}, {
		Key: "model.target", Flag: "target",
		Help:   "the column to predict, by name or number (default: the last); repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Target }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.ignore", Flag: "ignore", Help: "a column that is no feature; repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Ignore }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.keep", Flag: "keep", Help: "a feature that looks like an identifier; repeatable",
		value:  textList("COLUMN", func(s *Scene) *[]string { return &s.Model.Keep }),
		Effect: ReadingFiles(),
	}, {
		Key: "table.decimal", Flag: "decimal", Help: "a table's decimal mark; the other one parts thousands",
		value: optionalChoice(func(s *Scene) *string { return &s.Table.Decimal },
			DecimalPoint, DecimalComma).spelled("point|comma"),
		Effect: ReadingFiles(),
	}, {
		Key: "table.header", Flag: "header", Help: "whether a table's first row names its columns",
		value: optionalChoice(func(s *Scene) *string { return &s.Table.Header }, HeaderYes, HeaderNo).
			spelled("yes|no"),
		Effect: ReadingFiles(),
	}, {
		Key: "model.standardise", Flag: "standardise",
		Help:   "give the features mean 0 and deviation 1 (default: unless with --model)",
		value:  optionalOnOff(func(s *Scene) **bool { return &s.Model.Standardise }, standardises),
		Effect: ReadingFiles(),
	}, {
		Key: "model.hidden", Flag: "hidden", Help: "the hidden layers of a new network, such as 32,16 (default 16)",
		value:  limited("SIZES", func(s *Scene) *[]int { return &s.Model.Hidden }, parseHidden, CheckHidden),
		Effect: ReadingFiles(),
	}, {
		Key: "model.weights", Flag: "model",
		Help:   "weights as .pt, .safetensors or .npz; each folder or pattern is a run; repeatable",
		value:  textList("FILE", func(s *Scene) *[]string { return &s.Model.Weights }),
		Effect: ReadingFiles(),
	}, {
		Key: "model.activation", Flag: "activation", Help: "between the layers: " + Listed(activations, "or"),
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.Activation }, activations...),
		Effect: ReadingFiles(NeedHiddenLayer),
	}, {
		Key: "model.last_activation", Flag: "last-activation", Help: "after the last layer, if there is one",
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.LastActivation }, activations...),
		Effect: ReadingFiles(),
	}, {
		Key: "model.loss", Flag: "loss", Help: Listed(losses, "or") + " (default: to suit the target)",
		value:  optionalChoice(func(s *Scene) *string { return &s.Model.Loss }, losses...),
		Effect: ReadingFiles(),
	}, {
		Key: "model.expect_loss", Flag: "expect-loss",
		Help:   "refuse a --model whose loss on the data is not this, to the digits given",
		value:  parsed("VALUE", func(s *Scene) *string { return &s.Model.ExpectLoss.Text }, parseExpectedLoss),
		Effect: ReadingFiles(),
	}, {
		Key: "model.directions", Flag: "directions",
		Help: "the plane through the model (default: pca for a run, else random)",
		value: parsed("random|pca|FILE", func(s *Scene) *string { return &s.Model.Directions }, parseDirections).
			suggesting(DirectionsRandom, DirectionsPCA),
		Effect: ReadingFiles(NeedPathToPrint),
	}}
}

func standardises(s *Scene) bool { return *cmp.Or(s.Model.Standardise, new(!s.Model.HasWeights())) }

// parseHidden takes sizes such as 32,16 or 32-16 or [32, 16].
func parseHidden(text string) ([]int, error) {
	text = strings.NewReplacer(",", "x", "-", "x").Replace(strings.Trim(text, "[]()"))
	sizes := ParseWholeNumbers(text)
	if sizes == nil {
		return nil, CheckHidden([]int{-1}) // whose error says what is expected
	}
	return sizes, nil
}

func parseExpectedLoss(text string) (string, error) {
	var m Model
	err := m.ExpectLoss.UnmarshalText([]byte(text))
	return m.ExpectLoss.Text, err
}

// parseDirections keeps the letter case of a file's name.
func parseDirections(text string) (string, error) {
	if lower := strings.ToLower(text); lower == DirectionsRandom || lower == DirectionsPCA {
		return lower, nil
	}
	return text, nil
}

func trainingSettings() []Setting {
	return []Setting{{
		Key: "training.steps", Flag: "steps", Help: "the steps of each path",
		value:  wholeNumber(func(s *Scene) *int { return &s.Training.Steps }, 0),
		Effect: Acting(InLandscapes, "sets the length of the paths", NeedSteps),
	}}
}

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

func momentSettings() []Setting {
	const inMoments = InPictures | InGrid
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
		Key: "picture.panel", Flag: "panel",
		Help:   "beside the plot: none, descent, or the lessons cycle and derivation",
		HelpIn: map[Commands]string{InCycle: "the lesson: cycle or derivation"},
		value: optionalChoice(func(s *Scene) *string { return &s.Picture.Panel },
			PanelNone, PanelCycle, PanelDerivation, PanelDescent),
		Effect: Acting(InPictures|InCycle, "chooses the panel or the lesson", NeedLessonToPrint),
	}, {
		Key: "picture.panel_only", Flag: "panel-only", Help: "let the panel fill the picture",
		value:  onOff(func(s *Scene) *bool { return &s.Picture.PanelOnly }),
		Effect: Acting(InPictures, "lets the panel fill the picture"),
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

func styleSettings() []Setting {
	colourMaps := theme.MapNames()
	return []Setting{{
		Key: "picture.theme", Flag: "theme", Help: "light or dark",
		value:   choice(func(s *Scene) *string { return &s.Picture.Theme }, ThemeLight, ThemeDark),
		Default: ThemeLight, Look: true,
		Effect:   Styling(),
		Shortcut: Shortcut{Key: 'N', Section: "Picture", Help: "Light or dark theme"},
	}, {
		Key: "picture.colours", Flag: "colours", Help: "the colour map: " + strings.Join(colourMaps, ", "),
		value:   choice(func(s *Scene) *string { return &s.Picture.Colours }, colourMaps...),
		Default: colourMaps[0], Look: true,
		Effect:  Styling(NeedColourMap),
		Control: Control{Page: PageSurface, Rank: 1, Widget: Menu, Tip: "Choose the colours"},
	}, {
		Key: "picture.transparent", Flag: "transparent",
		Help:    "leave a PNG's ground clear; for a dark slide add --theme dark",
		value:   onOff(func(s *Scene) *bool { return &s.Picture.Transparent }),
		Look:    true,
		Effect:  Styling(NeedTransparency),
		Control: Control{Page: PageExport, Rank: 2, Label: "Transparent", Tip: "No ground, for a slide of any colour"},
	}, {
		Key: "picture.text_size", Flag: "text-size",
		Help:   fmt.Sprintf("smaller or larger text, from %v to %v", SmallestText, LargestText),
		value:  factor(func(s *Scene) *float64 { return &s.Picture.TextSize }, SmallestText, LargestText),
		Look:   true,
		Effect: Styling(),
	}}
}

func contentSettings() []Setting {
	const addsWords = "adds words to the picture"
	return []Setting{{
		Key: "title", Flag: "title", Help: "the title; an empty one hides a picture's",
		value: shownText(func(s *Scene) *string { return &s.Title },
			func(s *Scene, text string) { *s = s.WithTitle(text) }),
		Effect: Acting(InPictures|InCycle, "sets the title", NeedTitle),
	}, {
		Key: "picture.caption", Flag: "caption", Help: "a line or two under the plot",
		value: shownText(func(s *Scene) *string { return &s.Picture.Caption },
			func(s *Scene, text string) { s.Picture.Caption = text }),
		Effect: Acting(InPictures, addsWords, NeedOneView),
	},
		axisLabel("x", func(s *Scene) *string { return &s.Surface.X.Label }),
		axisLabel("y", func(s *Scene) *string { return &s.Surface.Y.Label }),
		axisLabel("z", func(s *Scene) *string { return &s.Surface.Z.Label }),
		{
			Key: "picture.labels", Flag: "label",
			Help:   "name a place on the surface, in place of the scene's labels; repeatable",
			value:  accumulated("TEXT@X,Y", func(s *Scene) *[]Label { return &s.Picture.Labels }, addLabel),
			Effect: Acting(InPictures, addsWords, NeedOneView, NeedPlot),
		}, {
			Key: "picture.hide", Flag: "hide", Help: "leave out any of " + strings.Join(Parts(), ", "),
			value:  partList(false),
			Look:   true,
			Effect: Styling(NeedPlot, NeedParts),
		}, {
			Key: "picture.hide", Flag: "show", Help: "bring back parts that the source hides",
			value:  partList(true),
			Effect: Styling(NeedPlot, NeedParts),
		}, {
			Key: "picture.embed", Flag: "embed",
			Help:   "how much of its scene a PNG holds: shown, for only what draws it again; all; or none",
			value:  optionalChoice(func(s *Scene) *string { return &s.Picture.Embed }, Embeds()...),
			Look:   true,
			Effect: Acting(InWindow|InRender, "says how much of its scene a PNG holds", NeedEmbedding),
			Control: Control{Page: PageExport, Rank: 1, Widget: Buttons, Label: "A PNG holds", Options: []Option{
				{EmbedShown, "Shown", "Only what it takes to draw the picture again"},
				{EmbedAll, "All", "The whole scene, with its tour and all that is hidden"},
				{EmbedNone, "None", "No scene, so it can't be opened again"},
			}},
		}, {
			Key: "picture.field", Flag: "field", Help: "show the gradient as arrows all over the surface",
			value:    onOff(func(s *Scene) *bool { return &s.Picture.Field }),
			Effect:   Styling(NeedPlot),
			Control:  Control{Page: PageSurface, Rank: 3, Label: "Field", Tip: "The gradient all over the surface"},
			Shortcut: Shortcut{Key: 'G', Section: "Surface", Help: "Gradient field"},
		}, {
			Key: "picture.basins", Flag: "basins",
			Help:     "colour each point by the minimum to which a path from there leads",
			value:    onOff(func(s *Scene) *bool { return &s.Picture.Basins }),
			Effect:   Styling(NeedPlot),
			Control:  Control{Page: PageSurface, Rank: 4, Label: "Basins", Tip: "Where does each start end?"},
			Shortcut: Shortcut{Key: 'K', Section: "Surface", Help: "Basins"},
		}, {
			Key: "picture.arrows", Flag: "arrows",
			Help: "show the gradient, the momentum and the step at the selected ball",
			value: optionalOnOff(func(s *Scene) **bool { return &s.Picture.Arrows },
				func(s *Scene) bool { return s.Picture.HasArrows() }),
			Effect: Styling(NeedBall),
			Control: Control{
				Page: PageSurface, Rank: 5, Label: "Arrows", Tip: "Gradient, momentum and step at the selected ball",
			},
			Shortcut: Shortcut{Key: 'U', Section: "Paths", Help: "Arrows at the selected ball"},
		},
	}
}

func axisLabel(letter string, of field[string]) Setting {
	return Setting{
		Key: "surface." + letter + ".label", Flag: letter + "-label", Help: "the name of the " + letter + " axis",
		value:  shownText(of, func(s *Scene, text string) { *of(s) = text }),
		Effect: Acting(InPictures|InGrid, "names an axis", NeedAxisName),
	}
}

// addLabel reads TEXT@X,Y. The first label replaces the scene's own.
func addLabel(s *Scene, index int, text string) error {
	const form = "TEXT@X,Y, such as saddle@0,0"
	split := strings.LastIndex(text, "@")
	if split < 1 {
		return errors.New("expected " + form)
	}
	point, err := ParseNumbers(text[split+1:], ",", 2, form)
	if err := cmp.Or(err, CheckStart(point), CheckText(text[:split])); err != nil {
		return err
	}
	label := Label{Text: strings.TrimSpace(text[:split]), At: point}
	*s = s.Owning(label.Text)
	s.Picture.Labels = append(slices.Clone(s.Picture.Labels[:index]), label)
	return nil
}

// SplitParts reads the argument of --hide or --show.
func SplitParts(text string) []string {
	parts := strings.Split(strings.ToLower(text), ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

// partList is a list of [Parts] to show or to hide.
func partList(shown bool) value {
	hidden := func(s *Scene) *[]string { return &s.Picture.Hide }
	v := accumulated("PARTS", hidden, func(s *Scene, _ int, text string) error {
		given := SplitParts(text)
		for _, part := range given {
			s.Picture = s.Picture.Showing(part, shown)
		}
		return checkParts(given)
	})
	v.choices = Parts()
	v.check = func(s *Scene) error { return checkParts(s.Picture.Hide) }
	v.fold = func(s *Scene) {
		for i, part := range s.Picture.Hide {
			s.Picture.Hide[i] = strings.ToLower(part)
		}
	}
	return v
}

func checkParts(parts []string) error {
	for _, part := range parts {
		if err := CheckChoice(part, Parts()...); err != nil {
			return err
		}
	}
	return nil
}
