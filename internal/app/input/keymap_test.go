package input

import (
	"math/rand/v2"
	"testing"
)

// The three rows of letters, from xkeyboard-config.
const (
	usRows     = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
	azertyRows = "azertyuiop^$qsdfghjklmùwxcvbn,;:!"
	dvorakRows = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz"
)

func keymapOf(rows string) Keymap {
	layout := Keymap{Chars: map[Key]rune{}}
	for i, char := range []rune(rows) {
		layout.Chars[Key("QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./"[i])] = char
	}
	return layout
}

func TestEachLetterShortcutHasOneKeyThatDoesNotFly(t *testing.T) {
	layouts := []string{
		usRows, azertyRows, dvorakRows,
		"qwertzuiopü+asdfghjklöäyxcvbnm,.-", // German
		"qwfpgjluy;[]arstdhneio'zxcvbkm,./", // Colemak
		"bépoè^vdljzwauie,ctsrnmàyx.k'qghf", // BÉPO
		"fgğıodrnhpqwuieaütkmlyşjövcçzsb.,", // Turkish F
		"йцукенгшщзхъфывапролджэячсмитьбю.", // Russian
		";ςερτυθιοπ[]ασδφγηξκλ´'ζχψωβνμ,./", // Greek
		"/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.", // Hebrew
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		rows := []rune(usRows)
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		layouts = append(layouts, string(rows))
	}
	for _, rows := range layouts {
		layout := keymapOf(rows)
		shortcuts, labels := map[Key]int{}, map[Key]int{}
		for position := range layout.Chars {
			labels[layout.Label(position)]++
			if !Flies(position) {
				shortcuts[layout.Shortcut(position)]++
			}
		}
		for letter := Key('A'); letter <= 'Z'; letter++ {
			if labels[letter] != 1 || !Flies(letter) && shortcuts[letter] != 1 {
				t.Errorf("%s: %d keys are Ctrl+%c, and %d are it alone", rows, labels[letter], letter,
					shortcuts[letter])
			}
		}
	}
}

func TestTipsNameTheUsersOwnKeys(t *testing.T) {
	for tip, want := range map[string]string{
		"A formula (Z)": "A formula (W)", "f(Z)": "f(Z)", "Dark (N)": "Dark (N)", "Any (z)": "Any (z)", "": "",
	} {
		if got := keymapOf(azertyRows).Localise(tip); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnAppleKeyboardHasItsOwnModifiers(t *testing.T) {
	if got := (Keymap{Apple: true}).Localise("Ctrl+S or Alt+1"); got != "Cmd+S or Option+1" {
		t.Errorf("got %q", got)
	}
}

func TestAltGrIsNoCommand(t *testing.T) {
	for mods, want := range map[Modifiers]bool{
		Control: true, Super: true, Control | Shift: true, AltGr: false, AltGr | Shift: false, Alt: false, 0: false,
	} {
		if mods.Command() != want {
			t.Errorf("modifiers %04b: Command is %t", mods, !want)
		}
	}
}
