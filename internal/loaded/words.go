package loaded

import (
	"bytes"
	"slices"

	"errorscape/assets"
	"errorscape/internal/scene"
)

// Words is a scene's title, description, captions and labels. Those that are quoted from a built-in stay in the
// scene through any edit, but are only shown while their claims (see claims.go) still hold.
type Words struct{ scene Scene }

// Words returns the scene's words.
func (s Scene) Words() Words { return Words{s} }

// Own lists the texts that the user wrote, as against those quoted from a built-in.
func (w Words) Own() []string { return slices.DeleteFunc(w.scene.Texts(), w.scene.Quoted.Has) }

// Owning returns the scene with a text as the user's own, even if a built-in has the same.
func (w Words) Owning(text string) Scene {
	s := w.scene
	s.Scene = s.Owning(text)
	return s
}

// Truthful returns the scene without the quoted words that are untrue of it.
func (w Words) Truthful() Scene {
	s := w.scene.withOthers(func(other Scene) Scene { return other.Words().Truthful() })
	if s.Quoted == nil {
		return s
	}
	c := compare(s)
	s.Title = c.trueTitle()
	s.Description = c.trueDescription()
	s.Picture.View = c.trueView(s.Picture.View)
	s.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		s.Tour[i].View = c.viewing(stop.View, stop.LessonStep).trueView(stop.View)
	}
	return s
}

// Title returns the title, or the default one in place of a quoted title that is untrue.
func (w Words) Title() string {
	if !w.scene.Quoted.Has(w.scene.Title) {
		return w.scene.Title
	}
	return compare(w.scene).trueTitle()
}

// Description returns the description, unless that is quoted and untrue.
func (w Words) Description() string {
	if !w.scene.Quoted.Has(w.scene.Description) {
		return w.scene.Description
	}
	return compare(w.scene).trueDescription()
}

// View returns the picture's view, without a quoted caption or quoted labels that are untrue.
func (w Words) View() scene.View {
	view := w.scene.Picture.View
	if w.scene.Quoted == nil || view.Caption == "" && len(view.Labels) == 0 {
		return view
	}
	return compare(w.scene).trueView(view)
}

// QuotingAnyBuiltIn returns the scene with its words taken for those of the first built-in that has any of them.
// It is for a picture's scene, which has only its words to say where it came from.
func (w Words) QuotingAnyBuiltIn() Scene {
	texts := w.scene.Texts()
	s := w.scene.withOthers(func(other Scene) Scene { return other.Words().QuotingAnyBuiltIn() })
	return quotingFirst(s, func(_ string, file []byte) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return spells(file, text) })
	})
}

func (c comparison) claims() claims { return claimsOf(c.own.Quoted.BuiltIn) }

func (c comparison) trueTitle() string {
	if c.own.Quoted.Has(c.own.Title) && !c.claims().title(c) {
		return c.own.definition.Defaults().Title
	}
	return c.own.Title
}

func (c comparison) trueDescription() string {
	if c.own.Quoted.Has(c.own.Description) && !c.claims().description(c) {
		return ""
	}
	return c.own.Description
}

func (c comparison) trueView(view scene.View) scene.View {
	if c.own.Quoted.Has(view.Caption) {
		stop := slices.IndexFunc(c.builtIn.Tour, func(stop scene.Stop) bool { return stop.Caption == view.Caption })
		if stop >= 0 && !c.claims().captions[stop](c) {
			view.Caption = ""
		}
	}
	untrue := func(label scene.Label) bool {
		return c.quotesLabel(label) && !allOf(sameSurface, inPlot(label.At[0], label.At[1]))(c)
	}
	if slices.ContainsFunc(view.Labels, untrue) {
		kept := slices.DeleteFunc(slices.Clone(view.Labels), untrue)
		view.Labels = append([]scene.Label(nil), kept...) // which is nil if none is kept
	}
	return view
}

// quotesLabel reports whether the built-in has a label with the same text at the same place.
func (c comparison) quotesLabel(label scene.Label) bool {
	same := func(own scene.Label) bool { return own.Text == label.Text && slices.Equal(own.At, label.At) }
	inStop := func(stop scene.Stop) bool { return slices.ContainsFunc(stop.Labels, same) }
	return c.own.Quoted.Has(label.Text) && slices.ContainsFunc(c.builtIn.Tour, inStop)
}

// quotingAll marks all of a built-in's words as quoted, wherever a scene has them.
func quotingAll(s Scene, name string, builtIn Scene) Scene {
	s.builtIn = &builtIn
	s.Quoted = &scene.Quotation{BuiltIn: name, Texts: builtIn.Texts()}
	return s
}

// quoting marks as quoted those of a scene's words that match a built-in and are true. Any that are untrue as the
// scene is read were put there on purpose.
func quoting(s Scene, name string, builtIn Scene) Scene {
	trial := quotingAll(s, name, builtIn)
	truthful := trial.Words().Truthful().Texts()
	texts := slices.DeleteFunc(builtIn.Texts(), func(text string) bool { return !slices.Contains(truthful, text) })
	if len(texts) == 0 {
		return s
	}
	trial.Quoted = &scene.Quotation{BuiltIn: name, Texts: texts}
	return trial
}

// quotingFirst is [quoting] for the first built-in that is accepted and has any of the scene's words.
func quotingFirst(s Scene, accept func(name string, file []byte) bool) Scene {
	for _, name := range assets.SceneNames() {
		file, _ := assets.Scene(name)
		if s.Quoted == nil && accept(name, file) {
			builtIn, _ := parse(file) // which is valid
			s = quoting(s, name, builtIn)
		}
	}
	return s
}

// quotingOrigin is for a scene file. A user may well think of a built-in's title, so that alone proves nothing.
func quotingOrigin(s Scene) Scene {
	named := s.BuiltIn
	s.BuiltIn = ""
	return quotingFirst(s, func(name string, file []byte) bool { return name == named || spells(file, s.Description) })
}

// spells reports whether a scene file has a text as the value of a key.
func spells(file []byte, text string) bool {
	return text != "" && bytes.Contains(file, []byte(`= "`+text+`"`))
}

// origin returns the value to write as built_in: nothing, if the description tells it or no word is quoted.
func origin(s Scene) string {
	if s.Quoted.Has(s.Description) || !slices.ContainsFunc(s.Texts(), s.Quoted.Has) {
		return ""
	}
	return s.Quoted.BuiltIn
}
