package scene

import (
	"bytes"
	"slices"

	"errorscape/assets"
)

// Quoted is those of a scene's words that are a built-in's and not the user's. They stay in the scene through
// any edit, and [Scene.Truthful] leaves out the ones that have become untrue. One is never changed once it is made.
type Quoted struct {
	name    string
	builtIn Scene
	texts   []string
}

// has is false of a nil one.
func (q *Quoted) has(text string) bool { return q != nil && slices.Contains(q.texts, text) }

// views is the scene's own and then its tour's.
func (s Scene) views() []View {
	views := []View{s.Picture.View}
	for _, stop := range s.Tour {
		views = append(views, stop.View)
	}
	return views
}

// words lists the title, the description, the captions and the labels.
func (s Scene) words() []string {
	texts := []string{s.Title, s.Description}
	for _, view := range s.views() {
		texts = append(texts, view.Caption)
		for _, label := range view.Labels {
			texts = append(texts, label.Text)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// quoting takes a scene's words for a built-in's where they are the same and are true. Any that are untrue
// as the scene is read were put there on purpose.
func (s Scene) quoting(name string, builtIn Scene) Scene {
	builtIn.Quoted = nil
	s.Quoted = &Quoted{name, builtIn, builtIn.words()}
	truthful := s.Truthful().words()
	s.Quoted.texts = slices.DeleteFunc(s.Quoted.texts, func(text string) bool {
		return !slices.Contains(truthful, text)
	})
	if len(s.Quoted.texts) == 0 {
		s.Quoted = nil
	}
	return s
}

// quotingAny is [Scene.quoting] for the first built-in that it can among those that accept takes.
func (s Scene) quotingAny(accept func(name string, text []byte) bool) Scene {
	for _, name := range assets.SceneNames() {
		text, _ := assets.Scene(name)
		if s.Quoted != nil || !accept(name, text) {
			continue
		}
		builtIn, _ := parse(text)
		s = s.quoting(name, builtIn)
	}
	return s
}

func spells(file []byte, text string) bool {
	return text != "" && bytes.Contains(file, []byte(`= "`+text+`"`))
}

// quotingItsOrigin is for a scene file. A user may well think of a built-in's title, so that alone proves nothing.
func (s Scene) quotingItsOrigin() Scene {
	origin := s.BuiltIn
	s.BuiltIn = ""
	return s.quotingAny(func(name string, file []byte) bool { return name == origin || spells(file, s.Description) })
}

// QuotingByWords is for a picture's scene, which has only its words to say that it came from a built-in.
func (s Scene) QuotingByWords() Scene {
	return s.quotingAny(func(_ string, file []byte) bool {
		return slices.ContainsFunc(s.words(), func(text string) bool { return spells(file, text) })
	})
}

// origin is the value to write for Scene.BuiltIn: nothing, if the description tells it or no word is quoted.
func (s Scene) origin() string {
	if s.Quoted.has(s.Description) || !slices.ContainsFunc(s.words(), s.Quoted.has) {
		return ""
	}
	return s.Quoted.name
}

// Owning makes a text the user's own, even if a built-in has the same.
func (s Scene) Owning(text string) Scene {
	if s.Quoted.has(text) {
		owned := *s.Quoted
		owned.texts = slices.DeleteFunc(slices.Clone(owned.texts), func(quoted string) bool { return quoted == text })
		s.Quoted = &owned
	}
	return s
}

// OwnWords lists the texts that are the user's: of the title, the description, the captions and the labels.
func (s Scene) OwnWords() []string { return slices.DeleteFunc(s.words(), s.Quoted.has) }

// Truthful is the scene without those of a built-in's words that are untrue of it.
func (s Scene) Truthful() Scene {
	if s.Quoted == nil {
		return s
	}
	truthful := s
	truthful.Title, truthful.Description, truthful.Picture.View = s.TrueTitle(), s.TrueDescription(), s.TrueView()
	truthful.Tour = slices.Clone(s.Tour)
	for i, stop := range s.Tour {
		view := s.At(stop).TrueView()
		truthful.Tour[i].Caption, truthful.Tour[i].Labels = view.Caption, view.Labels
	}
	return truthful
}

// TrueTitle is the title, or the usual one in place of a built-in's that is untrue.
func (s Scene) TrueTitle() string {
	if q := s.Quoted; q.has(s.Title) && !claimsOf(q.name).title(s, q.builtIn) {
		return s.usualTitle()
	}
	return s.Title
}

// TrueDescription is the description, unless that is a built-in's and is untrue.
func (s Scene) TrueDescription() string {
	if q := s.Quoted; q.has(s.Description) && !claimsOf(q.name).description(s, q.builtIn) {
		return ""
	}
	return s.Description
}

// TrueView is the picture's view, without a built-in's caption or labels that are untrue.
func (s Scene) TrueView() View {
	view, q := s.Picture.View, s.Quoted
	if q.has(view.Caption) {
		stop := slices.IndexFunc(q.builtIn.Tour, func(stop Stop) bool { return stop.Caption == view.Caption })
		if stop >= 0 && !claimsOf(q.name).captions[stop](s, q.builtIn) {
			view.Caption = ""
		}
	}
	untrue := func(label Label) bool {
		return q.hasLabel(label) && !allOf(sameSurface, inPlot(label.At[0], label.At[1]))(s, q.builtIn)
	}
	if slices.ContainsFunc(view.Labels, untrue) {
		view.Labels = append([]Label(nil), slices.DeleteFunc(slices.Clone(view.Labels), untrue)...)
	}
	return view
}

// hasLabel is false of a built-in's text at a place of the user's.
func (q *Quoted) hasLabel(label Label) bool {
	return q.has(label.Text) && slices.ContainsFunc(q.builtIn.Tour, func(stop Stop) bool {
		return slices.ContainsFunc(stop.Labels, func(own Label) bool {
			return own.Text == label.Text && slices.Equal(own.At, label.At)
		})
	})
}

// ownTour is the tour for a surface without a network: none if it is a built-in's, and else without its lessons.
func (s Scene) ownTour() []Stop {
	toured := Scene{Tour: s.Tour, Quoted: s.Quoted}
	if len(toured.words()) > 0 && len(toured.OwnWords()) == 0 {
		return nil
	}
	tour := slices.Clone(s.Tour)
	for i := range tour {
		tour[i].LessonCycle, tour[i].LessonStep = 0, 0
		if tour[i].HasLesson() {
			tour[i].Panel = PanelDescent
		}
	}
	return tour
}
