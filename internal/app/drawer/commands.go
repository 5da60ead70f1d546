package drawer

import (
	"cmp"

	"errorscape/internal/app/command"
)

// Field is a control of a page, as the palette lists it.
type Field struct {
	// Control is its name.
	Control, Title, Note, Synonyms string
	// Obstacle, if not nil, returns why the page lacks it now, or "".
	Obstacle func() string
}

// CommandsFor returns a command that opens each of some pages, and one that goes on to click each of their fields.
func (d *Drawer) CommandsFor(pages []Page) (commands []command.Command) {
	for _, page := range pages {
		commands = append(commands, command.Command{
			Name: page.tabName(), Title: "Open the " + page.Name + " page", Note: page.Tip, Synonyms: "drawer",
			Run: func() { d.Open(page.Name) }, Obstacle: page.obstacle,
		})
		for _, field := range page.Fields {
			commands = append(commands, d.commandFor(page, field))
		}
	}
	return commands
}

func (p Page) obstacle() string {
	return command.Unless(p.isOffered(), "This scene has no "+p.Name+" page")
}

func (d *Drawer) commandFor(page Page, field Field) command.Command {
	return command.Command{
		Name: "field/" + field.Control, Title: field.Title, Note: field.Note, Synonyms: field.Synonyms + " edit",
		Run: func() {
			d.Open(page.Name)
			d.UI.Activate(field.Control)
		},
		Obstacle: func() string {
			if field.Obstacle == nil {
				return page.obstacle()
			}
			return cmp.Or(page.obstacle(), field.Obstacle())
		},
	}
}
