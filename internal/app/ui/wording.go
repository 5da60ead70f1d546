package ui

import "strings"

// Worded returns a message of the program's as it is put to this user. One with a touch screen is told of taps and
// buttons, in place of clicks and keys.
func (w *Widgets) Worded(text string) string {
	if !w.Touch {
		return text
	}
	for _, phrase := range [][2]string{
		{"→ goes through the lesson, and Space lets the network learn", "› steps through the lesson, and ▶ trains"},
		{"the next →", "the next ›"},
		{"Ctrl+Z brings", "↶ under Edit brings"},
		{", and M lists", ", and Scenes lists"},
		{"F5 starts this scene's tour", "This scene has a tour"},
		{" Enter gives it a caption, and F5 presents the tour.", ""},
		{"; Y marks a view as its first stop", ""},
		{"; I hides it", ""},
		{"; Tab brings one", ""},
		{"ouble-click the", "ouble-tap the"},
		{"Or drag with the right button", ""},
		{"Or click its", "Or tap its"},
		{"Then click", "Then tap"},
		{"Click a ", "Tap a "},
		{"the next click", "the next tap"},
		{"click and type", "tap and type"},
	} {
		text = strings.ReplaceAll(text, phrase[0], phrase[1])
	}
	return text
}
