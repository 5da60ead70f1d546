package settings

import (
	"cmp"
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/scene"
)

// Keyed returns a command for each setting whose key is listed in a section of the palette. It is named after the
// setting's flag. A change, if there is one of that name, adds what the setting's row cannot say.
func (s *Settings) Keyed(section string, changes map[string]func(*command.Command)) (commands []command.Command) {
	for _, row := range s.Rows {
		if row.Shortcut.Key == 0 || row.Shortcut.Section != section {
			continue
		}
		c := s.advancing(row)
		if change, found := changes[c.Name]; found {
			change(&c)
		}
		commands = append(commands, c)
	}
	return commands
}

// Keyless returns commands for a page's settings that no key covers: one for a switch, and one for each choice of any
// other.
func (s *Settings) Keyless(page scene.Page) (commands []command.Command) {
	for _, row := range s.OnPage(page) {
		switch {
		case row.Shortcut.Key != 0 && row.Shortcut.Among == 0:
		case row.Control.Widget == scene.Toggle:
			commands = append(commands, s.advancing(row))
		default:
			for _, option := range optionsOf(row) {
				commands = append(commands, s.choosing(row, option))
			}
		}
	}
	return commands
}

// advancing returns the command that moves a setting to its next value.
func (s *Settings) advancing(row scene.Setting) command.Command {
	c := command.Command{
		Name: row.Flag, Title: cmp.Or(row.Shortcut.Help, row.Control.Label), Note: row.Control.Tip,
		Synonyms: row.Flag + " " + row.Help, Keys: keysOf(row),
		Run:      func() { s.advance(row) },
		Obstacle: func() string { return refusal(row, s.Editor.Scene()) },
	}
	if row.Control.Page != scene.PageNone && row.Shortcut.Among == 0 {
		c.On = func() bool { return s.isOn(row) }
	}
	return c
}

// choosing returns the command that gives a setting one value.
func (s *Settings) choosing(row scene.Setting, option scene.Option) command.Command {
	subject := cmp.Or(row.Control.Label, strings.ToUpper(row.Flag[:1])+row.Flag[1:])
	return command.Command{
		Name: row.Flag + "/" + option.Value, Title: subject + ": " + strings.ToLower(option.Label), Note: option.Tip,
		Synonyms: row.Flag,
		Run:      func() { s.set(row, option.Value) },
		On:       func() bool { return row.Get(s.inEffect()) == option.Value },
		Obstacle: func() string { return refusal(row, s.Editor.Scene()) },
	}
}

func optionsOf(row scene.Setting) (options []scene.Option) {
	if row.Control.Options != nil {
		return row.Control.Options
	}
	for _, choice := range row.Choices() {
		options = append(options, scene.Option{Value: choice, Label: choice})
	}
	return options
}
