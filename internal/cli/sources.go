package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// These take several sources, and the flags for them, to one scene with plots side by side.

// openAll opens each SOURCE, and joins them.
func (c *call) openAll(names []string) (store.Source, error) {
	switch {
	case len(names) > 1 && c.command&scene.InPictures == 0:
		const form = "unexpected %q: %s takes one SOURCE, and only the window and render put several side by side"
		return store.Source{}, fmt.Errorf(form, strings.Join(names[1:], " "), c.cmd.Name())
	case len(names) > scene.MaxPlots:
		return store.Source{}, fmt.Errorf("found %d sources, and at most %d fit side by side",
			len(names), scene.MaxPlots)
	}
	var parts []store.Source
	for index, name := range names {
		part, err := store.Open(name)
		if errors.Is(err, store.ErrUnknown) && index == 0 && len(names) > 1 && !c.cmd.HasParent() {
			return part, fmt.Errorf("%q is not a command or a SOURCE; errorscape --help lists them", name)
		}
		if err != nil {
			return part, err
		}
		parts = append(parts, part)
	}
	return store.Join(parts), nil
}

// checkOnePlot refuses several surfaces in a command that works on one. A split of the paths changes no number.
func (c *call) checkOnePlot(s loaded.Scene) error {
	if c.command&scene.InPictures != 0 {
		return nil
	}
	if len(s.Others) > 0 {
		const form = "%s takes one surface, and there are %d; only the window and render put several side by side"
		return fmt.Errorf(form, c.cmd.Name(), len(s.Sources()))
	}
	if s.SplitsSurface() {
		c.console.note(fmt.Sprintf("The scene is split by %s, and %s takes it unsplit.", s.Split.By, c.cmd.Name()))
	}
	return nil
}

// reapply gives the flags to a scene whose file has changed.
func (c *call) reapply(s loaded.Scene) (loaded.Scene, error) {
	s, _, err := c.overrides.apply(s)
	return c.source.WithHeadings(s), err
}

// apply reads the files of each of a scene's sources, and gives it the flags. One that some cannot take is left out
// for those, with a note, and one that none can take is refused.
func (o *overrides) apply(s loaded.Scene) (_ loaded.Scene, notes []string, err error) {
	s, formulas, err := o.withPlotForEachFormula(s)
	switch {
	case err != nil:
	case len(s.Others) == 0:
		s, err = o.applyToOne(s)
	default:
		s, notes, err = o.applyToEach(s, formulas)
	}
	if err != nil {
		return s, nil, err
	}
	return s, notes, cmp.Or(s.CheckPlotCount(), blaming("--plot", s.CheckSelectedPlot()))
}

// withPlotForEachFormula repeats a scene for each --formula, and returns their texts.
func (o *overrides) withPlotForEachFormula(s loaded.Scene) (loaded.Scene, []string, error) {
	formulas := o.given.texts("formula")
	switch {
	case formulas == nil, len(formulas) == 1 && len(s.Others) == 0:
		return s, nil, nil
	case len(s.Others) > 0:
		return s, nil, errors.New("--formula takes the place of a SOURCE's surface, and there are several; give one")
	case len(formulas) > scene.MaxPlots:
		return s, nil, fmt.Errorf("--formula: at most %d plots fit side by side", scene.MaxPlots)
	}
	one := s
	for range formulas[1:] {
		s = s.Beside(one)
	}
	if s.Heading == s.Title { // which would head every plot alike
		s.Heading = ""
	}
	for i := range s.Others {
		s.Others[i].Title, s.Others[i].Heading = "", ""
	}
	return s, formulas, nil
}

// applyToEach takes the first source last, since that has the view of them all.
func (o *overrides) applyToEach(s loaded.Scene, formulas []string) (_ loaded.Scene, notes []string, _ error) {
	acted := map[argument]bool{}
	reasons := map[argument]error{}
	for index := len(s.Others); index >= 0; index-- {
		source := s
		if index > 0 {
			source = s.Others[index-1]
		}
		offered := slices.DeleteFunc(slices.Clone(o.given.typed), func(a argument) bool {
			return a.flag == "formula" || index > 0 && o.isForFigure(a.flag)
		})
		if formulas != nil {
			offered = append(offered, argument{flag: "formula", text: formulas[index]})
		}
		changed, refused, err := o.applyWhatFits(source, offered)
		if err != nil {
			return s, nil, fmt.Errorf("source %d: %w", index+1, err)
		}
		if index > 0 {
			changed.Scene = scene.Held(changed.Scene)
		}
		s = s.WithSource(index, changed)
		for _, a := range slices.Backward(offered) {
			if refused[a] == nil {
				acted[a] = true
				continue
			}
			reasons[a] = refused[a]
			notes = append(notes, fmt.Sprintf("Source %d does without a flag: %v.", index+1, refused[a]))
		}
	}
	for _, a := range o.given.typed {
		if !acted[a] && reasons[a] != nil {
			return s, nil, reasons[a]
		}
	}
	slices.Reverse(notes)
	return s, slices.Compact(notes), nil
}

// isForFigure reports whether a flag acts on the whole figure, and not on each plot.
func (o *overrides) isForFigure(name string) bool {
	isShared := func(setting scene.Setting) bool {
		return setting.Flag == name && (setting.Key == "title" || scene.IsFigureKey(setting.Key))
	}
	return name == "view" || name == "stop" || slices.ContainsFunc(o.settings, isShared)
}

// applyWhatFits applies some arguments to one of several sources, without those that it refuses.
func (o *overrides) applyWhatFits(
	s loaded.Scene, offered []argument,
) (_ loaded.Scene, refused map[argument]error, _ error) {
	refused = map[argument]error{}
	for _, a := range offered {
		if a.flag == "data" && s.Model.Data == "" { // which would replace the whole surface
			refused[a] = fmt.Errorf("--data gives a model other data, and the surface is %s", s.Traits().Name)
		}
	}
	for {
		own := o.with(slices.DeleteFunc(slices.Clone(offered), func(a argument) bool { return refused[a] != nil }))
		changed, err := own.applyToOne(s)
		if err == nil {
			return changed, refused, nil
		}
		culprits := own.culprits(s, err)
		if culprits == nil {
			return s, nil, err
		}
		for _, a := range culprits {
			refused[a] = err
		}
	}
}

// culprits returns the arguments that an error is about. By convention it starts with their flag.
func (o *overrides) culprits(s loaded.Scene, err error) (culprits []argument) {
	first, _, _ := strings.Cut(err.Error(), " ")
	name, isFlag := strings.CutPrefix(strings.TrimSuffix(first, ":"), "--")
	if !isFlag || name == "formula" {
		return nil
	}
	for _, a := range o.given.typed {
		if a.flag == name {
			culprits = append(culprits, a)
		}
	}
	if name != "set" {
		return culprits
	}
	// Each assignment stands alone, so only the first that fails is at fault.
	for i := range culprits {
		later := func(a argument) bool { return slices.Contains(culprits[i+1:], a) }
		_, sooner := o.with(slices.DeleteFunc(slices.Clone(o.given.typed), later)).applyToOne(s)
		if sooner != nil && sooner.Error() == err.Error() {
			return culprits[i : i+1]
		}
	}
	return nil
}

// with returns the overrides of a command line that has only some valid arguments.
func (o *overrides) with(typed []argument) *overrides {
	other := newOverrides(&arguments{typed: typed}, o.command)
	other.files.hasSource = o.files.hasSource
	if other.given.has("model") {
		other.files.checkpoints = o.files.checkpoints
	}
	for _, f := range sourceFlags(other, &drawingFlags{}, o.command) {
		for _, a := range typed {
			if a.flag == f.name && f.name != "font" { // which would be read again, for nothing
				_ = f.parse(a.text)
			}
		}
	}
	return other
}
