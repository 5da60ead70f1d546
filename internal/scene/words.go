package scene

import "slices"

// Quotation lists those of a scene's texts that come from a built-in scene, and not from the user. They are left
// out of a picture once an edit has made them untrue. A Quotation is never changed once it is made.
type Quotation struct {
	BuiltIn string
	Texts   []string
}

// Has reports whether a text is quoted. It may be called on nil.
func (q *Quotation) Has(text string) bool { return q != nil && slices.Contains(q.Texts, text) }

// Texts lists the title, the description, and the captions and labels of the picture and of the tour.
func (s Scene) Texts() []string {
	views := []View{s.Picture.View}
	for _, stop := range s.Tour {
		views = append(views, stop.View)
	}
	texts := []string{s.Title, s.Description}
	for _, view := range views {
		texts = append(texts, view.Caption)
		for _, label := range view.Labels {
			texts = append(texts, label.Text)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Owning makes a text the user's own, even if a built-in has the same.
func (s Scene) Owning(text string) Scene {
	if s.Quoted.Has(text) {
		others := slices.DeleteFunc(slices.Clone(s.Quoted.Texts), func(quoted string) bool { return quoted == text })
		s.Quoted = &Quotation{BuiltIn: s.Quoted.BuiltIn, Texts: others}
	}
	return s
}

// WithTitle sets the title. An empty one hides the title that the scene has.
func (s Scene) WithTitle(title string) Scene {
	s.Picture = s.Picture.Showing(PartTitle, title != "")
	if title != "" {
		s.Title = title
	}
	return s.Owning(title)
}

// HasMoreThanAPicture reports whether a scene has a description, a tour or a trained path that is hidden.
func (s Scene) HasMoreThanAPicture() bool {
	hides := slices.ContainsFunc(s.Paths.Trained(), func(path Path) bool { return path.Hidden })
	return s.Description != "" || len(s.Tour) > 0 || hides
}

// HasGuest reports whether the panel teaches a guest: a built-in's network in place of the plotted one.
func (s Scene) HasGuest() bool {
	return s.Lesson.Scene != "" && s.Picture.Panel == PanelCycle && !s.Picture.HasChain()
}
