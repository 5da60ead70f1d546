package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Setting declares one value of a scene. Its validation, flag, help, completion, control and key are all made from
// this entry, so a new setting needs only a field in [Scene] and a row in its group's table.
type Setting struct {
	// Key is its place in a scene file, such as picture.theme.
	Key string
	// Flag is its name on the command line, without the hyphens.
	Flag string
	Help string
	// HelpIn replaces Help in particular commands.
	HelpIn map[Commands]string
	Group  Group
	Effect

	// Default is filled in when a file leaves the key out, and is left out again when the scene is written.
	Default string
	// Look marks a setting that is kept when another surface takes the scene's place.
	Look     bool
	Control  Control
	Shortcut Shortcut

	value value
}

// Group is the part of the command line's help in which a setting is listed.
type Group int

// The groups of settings.
const (
	GroupSurface Group = iota
	// GroupModel says how files are read, so its flags are applied before that.
	GroupModel
	GroupTraining
	GroupCamera
	GroupMoment
	GroupStyle
	GroupContent
)

// Control describes a setting's widget in the window's drawer. The zero value has none.
type Control struct {
	Page Page
	// Rank orders the controls of a page, from the left.
	Rank       int
	Widget     Widget
	Label, Tip string
	// Options labels the choices of [Buttons].
	Options []Option
}

// Page is a page of the window's drawer.
type Page int

// The pages that have room for settings.
const (
	PageNone Page = iota
	PageSurface
	// PagePenalty is the penalty's row of the Surface page.
	PagePenalty
	PageLook
	PageExport
)

// Widget is a kind of control.
type Widget int

const (
	// Toggle is lit while a switch is on, or while a setting has the second of its two choices.
	Toggle Widget = iota
	// Menu lists the choices when it is opened.
	Menu
	// Buttons has one button for each of the [Control.Options].
	Buttons
)

// Option is one choice of a setting, as the window shows it.
type Option struct{ Value, Label, Tip string }

// Shortcut is the key that moves a setting to its next value, and its row in the window's palette.
type Shortcut struct {
	// Key is a capital letter, or 0 for none.
	Key           rune
	Section, Help string
	// Among limits the key to so many of the first choices. 0 stands for all.
	Among int
}

// Form is the placeholder for the flag's argument, such as NAME or LO:HI. A switch has none.
func (st Setting) Form() string { return st.value.form }

// IsSwitch reports whether the setting is either on or off.
func (st Setting) IsSwitch() bool { return st.value.form == "" }

// Repeatable reports whether the flag may be given several times.
func (st Setting) Repeatable() bool { return st.value.repeatable }

// Choices lists the names that the setting accepts. It is nil if the value is no name.
func (st Setting) Choices() []string { return st.value.choices }

// IsView reports whether the setting changes only how the surface and its paths are shown, so that nothing is
// computed again.
func (st Setting) IsView() bool {
	table, _, _ := strings.Cut(st.Key, ".")
	return table == "picture" || table == "camera" || table == "lesson"
}

// Set parses a value as it is typed after the flag, and stores it. Only a repeatable setting takes several.
// On an error the scene is unchanged.
func (st Setting) Set(s *Scene, texts ...string) error { return st.value.set(s, texts) }

// Get returns the value that is in effect, in the form that [Setting.Set] takes. It is empty for a list.
func (st Setting) Get(s Scene) string {
	if st.value.get == nil {
		return ""
	}
	return st.value.get(&s)
}

// On reports whether the setting's [Toggle] is lit.
func (st Setting) On(s Scene) bool {
	if st.IsSwitch() {
		return st.Get(s) == strconv.FormatBool(true)
	}
	return slices.Index(st.Choices(), st.Get(s)) > 0
}

// Next returns the other value of a switch, or the choice after the current one among those of its key.
func (st Setting) Next(s Scene) string {
	choices := st.Choices()
	if choices == nil {
		return strconv.FormatBool(!st.On(s))
	}
	choices = choices[:cmp.Or(st.Shortcut.Among, len(choices))]
	current := slices.Index(choices, st.Get(s))
	return choices[(current+1)%len(choices)]
}

// Copy gives one scene the value that another has.
func (st Setting) Copy(to *Scene, from Scene) { st.value.copy(to, &from) }

// CopyLook takes the picture's size and every [Setting.Look] from another scene, unless that leaves it empty.
func (s *Scene) CopyLook(from Scene) {
	s.Picture = s.Picture.WithoutPage()
	s.Picture.Size = from.Picture.Size
	for _, setting := range Settings() {
		if setting.Look && !setting.value.isZero(&from) {
			setting.Copy(s, from)
		}
	}
}

// fillDefaults gives each setting its default. A file is decoded over the result.
func (s *Scene) fillDefaults() {
	for _, setting := range Settings() {
		if setting.Default != "" {
			_ = setting.Set(s, setting.Default) // a test holds every default to be valid
		}
	}
}

// omitDefaults empties the settings that have their default, apart from the keys that the user has written.
func (s *Scene) omitDefaults(written map[string]int) {
	for _, setting := range Settings() {
		_, isWritten := written[setting.Key]
		if !isWritten && setting.Default != "" && setting.Get(*s) == setting.Default {
			setting.Copy(s, Scene{})
		}
	}
}

// foldSettings lowers the letter case of the names in a file, so that it may say "Dark" or "ReLU".
func (s *Scene) foldSettings() {
	for _, setting := range Settings() {
		if setting.value.fold != nil {
			setting.value.fold(s)
		}
	}
}

// checkSettings holds each value to its own limits. Rules between two values are checked elsewhere.
func (s Scene) checkSettings(settings []Setting) error {
	setting, err := s.firstInvalid(settings)
	return At(setting.Key, err)
}

// checkStopSettings is [Scene.checkSettings] for the scene at a tour's stop, whose keys are not in tables.
func (s Scene) checkStopSettings(settings []Setting) error {
	setting, err := s.firstInvalid(settings)
	table, key, _ := strings.Cut(setting.Key, ".")
	return At(cmp.Or(key, table), err)
}

func (s Scene) firstInvalid(settings []Setting) (Setting, error) {
	for _, setting := range settings {
		if setting.value.check == nil {
			continue
		}
		if err := setting.value.check(&s); err != nil {
			return setting, err
		}
	}
	return Setting{}, nil
}

func valuesOf(options []Option) (values []string) {
	for _, option := range options {
		values = append(values, option.Value)
	}
	return values
}
