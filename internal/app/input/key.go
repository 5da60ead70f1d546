package input

// Key is a key of the keyboard. One that types an ASCII character is that character in upper case, as 'Z' or ','.
type Key rune

// The keys that type nothing are numbered past Unicode. Those that the application has no use for are KeyUnknown.
const (
	KeyUnknown Key = 0
	KeySpace   Key = ' '
)

// Both Enter keys are told apart, because only the main one is a shortcut.
const (
	KeyEscape Key = 0x110000 + iota
	KeyEnter
	KeyKeypadEnter
	KeyTab
	KeyBackspace
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyF1
	KeyF5
	KeyF11
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftSuper
	KeyRightSuper
)

// IsLetter reports whether the key is one of A to Z.
func (k Key) IsLetter() bool { return 'A' <= k && k <= 'Z' }

// Modifiers is the set of modifier keys that are held.
type Modifiers int

// Super is a Mac's Cmd. AltGr is Ctrl and Alt together on every platform, as Windows reports it. It is for typing,
// and never part of a shortcut.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Super
	AltGr = Control | Alt
)

// Has reports whether all of some modifiers are held.
func (m Modifiers) Has(some Modifiers) bool { return m&some == some }

// Command reports whether Ctrl or Cmd is held, other than as part of AltGr.
func (m Modifiers) Command() bool { return m&(Control|Super) != 0 && !m.Has(AltGr) }

// Plain reports whether no modifier but Shift is held.
func (m Modifiers) Plain() bool { return m&^Shift == 0 }

// IsCommand reports whether the keystroke is Ctrl or Cmd with a key.
func (k Keystroke) IsCommand(label Key) bool { return k.Mods.Command() && k.Label == label }
