package app

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// The three rows of letters, from xkeyboard-config.
const (
	usRows     = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
	azertyRows = "azertyuiop^$qsdfghjklmùwxcvbn,;:!"
	dvorakRows = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz"
)

func keymapOf(rows string) keymap {
	layout := keymap{}
	for i, char := range []rune(rows) {
		layout[glfw.Key("QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./"[i])] = char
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
		shortcuts, labels := map[glfw.Key]int{}, map[glfw.Key]int{}
		for place := range layout {
			labels[layout.label(place)]++
			if !flies(place) {
				shortcuts[layout.shortcut(place)]++
			}
		}
		for letter := glfw.KeyA; letter <= glfw.KeyZ; letter++ {
			if labels[letter] != 1 || !flies(letter) && shortcuts[letter] != 1 {
				t.Errorf("%s: %d keys are Ctrl+%c, and %d are it alone", rows, labels[letter], letter,
					shortcuts[letter])
			}
		}
	}
}

func TestTheHelpAndTheTipsNameTheUsersOwnKeys(t *testing.T) {
	const fly = "Fly; with Shift, faster"
	for rows, want := range map[string][][2]string{
		usRows:     {{"W A S D", fly}, {"Z", "Type a formula"}, {", and .", "One step back or on"}},
		azertyRows: {{"Z Q S D", fly}, {"A and E", "Down and up"}, {"W", "Type a formula"}},
		dvorakRows: {{", A O E", fly}, {"S", "Autoplay"}, {"W and D", "One step back or on"}, {"Z", "Type a formula"}},
	} {
		columns := helpColumns(keymapOf(rows))
		for _, row := range want {
			if !slices.Contains(slices.Concat(columns[:]...), row) {
				t.Errorf("%s: the help lacks %q", rows, row)
			}
		}
	}
	for tip, want := range map[string]string{"A formula (Z)": "A formula (W)", "f(Z)": "f(Z)", "Dark (N)": "Dark (N)"} {
		if got := keymapOf(azertyRows).withOwnKeys(tip); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
