package bundle_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"errorscape/internal/files/bundle"
	"errorscape/internal/scene"
)

func TestABundleComesBackWhole(t *testing.T) {
	want := bundle.Bundle{
		Scene: []byte("# </pre> ü"), Grids: map[string][]byte{"a.npz": {0, 255}, "scene.toml": {1}},
		Fonts: [4][]byte{{1}, {2}, {3}},
	}
	packed, err := want.Pack()
	if err != nil || strings.ContainsAny(packed, "<>&\"'") {
		t.Fatalf("%q, %v", packed, err)
	}
	if got, err := bundle.Unpack(packed); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestALinkIsReadAsPeopleSendIt(t *testing.T) {
	text := []byte("format = 1\ntitle = '</script> 损失'\n")
	link := bundle.Link(text)
	for _, sent := range []string{link, link + ".", link + ")", link + "%20", link + "=="} {
		if got, err := bundle.ReadLink(sent); err != nil || !bytes.Equal(got, text) {
			t.Errorf("%s gives %q, %v", sent, got, err)
		}
	}
	for end := len("#scene="); end < len(link); end++ {
		if got, err := bundle.ReadLink(link[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("cut at %d, it gives %q, %v", end, got, err)
		}
	}
	if _, err := bundle.ReadLink(bundle.Link(make([]byte, 20*scene.MaxFileBytes))); err == nil {
		t.Error("a link may hold more than a scene file")
	}
}

func TestNoDigitOfBase85EndsAScriptOrAString(t *testing.T) {
	var data []byte
	for value := range 85 {
		data = append(data, byte(value), 0, 0, 0)
	}
	digits := map[rune]bool{}
	for _, digit := range string(bundle.AppendBase85(nil, data)) {
		digits[digit] = true
		if strings.ContainsRune("<>\"'&\\", digit) || digit > '~' || digit <= ' ' {
			t.Errorf("%q is a digit", digit)
		}
	}
	if len(digits) != 85 {
		t.Errorf("there are %d digits", len(digits))
	}
}

func TestAGridOfAnyLengthComesBackBitForBit(t *testing.T) {
	noise := rand.NewChaCha8([32]byte{})
	for length := 1; length < 100; length++ {
		grid := make([]byte, length)
		_, _ = noise.Read(grid) // which never fails
		packed, packErr := bundle.Bundle{Grids: map[string][]byte{"a.npz": grid}}.Pack()
		got, err := bundle.Unpack(packed)
		if packErr != nil || err != nil || !bytes.Equal(got.Grids["a.npz"], grid) {
			t.Errorf("%d bytes came back as %v: %v, %v", length, got.Grids, packErr, err)
		}
		if _, err := bundle.Unpack(packed[:len(packed)-1]); err == nil {
			t.Error("a bundle that was cut short is accepted")
		}
	}
}
