package scene

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// example is a valid argument for a setting that changes an empty scene.
func example(setting Setting) string {
	if own, has := map[string]string{"size": "8x6cm", "dpi": "600", "font-size": "9"}[setting.Flag]; has {
		return own
	}
	if choices := setting.Choices(); choices != nil {
		return choices[len(choices)-1]
	}
	texts := map[string]string{
		"": "true", "LO:HI": "1:2", "X,Y": "1,2", "A,B": "1,2", "TEXT@X,Y": "a@1,2", "FACTOR": "1.5",
	}
	if text, found := texts[setting.Form()]; found {
		return text
	}
	return "3"
}

func settingFor(key string) Setting {
	all := Settings()
	return all[slices.IndexFunc(all, func(setting Setting) bool { return setting.Key == key })]
}

// valueAt returns what a scene's file has under a dotted key.
func valueAt(t *testing.T, s Scene, key string) reflect.Value {
	t.Helper()
	text, err := toml.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	var decoded Scene
	if err := toml.Unmarshal(text, &decoded); err != nil {
		t.Fatal(err)
	}
	value := reflect.ValueOf(decoded)
	for part := range strings.SplitSeq(key, ".") {
		found := false
		for _, field := range reflect.VisibleFields(value.Type()) {
			if tag, _, _ := strings.Cut(field.Tag.Get("toml"), ","); tag == part {
				value, found = value.FieldByIndex(field.Index), true
				break
			}
		}
		if !found {
			t.Fatalf("a scene file has no key %s", key)
		}
	}
	return value
}

func TestASettingChangesTheKeyThatItNames(t *testing.T) {
	t.Parallel()
	for _, setting := range Settings() {
		var before Scene
		if setting.Flag == "show" {
			before.Picture.Hide = Parts()
		}
		after := before
		if err := setting.Set(&after, example(setting)); err != nil {
			t.Errorf("--%s %s: %v", setting.Flag, example(setting), err)
		}
		was, is := valueAt(t, before, setting.Key), valueAt(t, after, setting.Key)
		if reflect.DeepEqual(was.Interface(), is.Interface()) {
			t.Errorf("--%s leaves %s as it was", setting.Flag, setting.Key)
		}
		setting.Copy(&before, after)
		if copied := valueAt(t, before, setting.Key); !reflect.DeepEqual(copied.Interface(), is.Interface()) {
			t.Errorf("a copy of %s is %v, want %v", setting.Key, copied, is)
		}
	}
}

func TestSettingsAreCompleteAndDistinct(t *testing.T) {
	t.Parallel()
	flags, keys := map[string]bool{}, map[rune]bool{}
	for _, setting := range Settings() {
		if setting.Help == "" || setting.Does == "" || setting.In == 0 || flags[setting.Flag] {
			t.Errorf("--%s lacks its help or its effect, or is there twice", setting.Flag)
		}
		flags[setting.Flag] = true
		key := setting.Shortcut.Key
		if key != 0 && keys[key] {
			t.Errorf("two settings have the key %c", key)
		}
		keys[key] = true
		if (key != 0 || setting.Control.Page != PageNone) && !setting.IsSwitch() && setting.Choices() == nil {
			t.Errorf("%s has a control or a key, and so must be a switch or a choice", setting.Key)
		}
		if setting.Default == "" {
			continue
		}
		if err := setting.Set(&Scene{}, setting.Default); err != nil {
			t.Errorf("the default of %s: %v", setting.Key, err)
		}
	}
}

func TestAKeyCyclesThroughASettingsValues(t *testing.T) {
	t.Parallel()
	for key, want := range map[string][]string{
		"picture.theme":   {"dark", "light"},
		"surface.z.scale": {"log", "linear"},
		"picture.embed":   {"all", "none", "shown"},
		"picture.arrows":  {"false", "true"}, // since the descent panel brings them
		"picture.field":   {"true", "false"},
	} {
		setting := settingFor(key)
		s := Scene{Picture: Picture{View: View{Panel: PanelDescent}}}
		for _, next := range want {
			if err := setting.Set(&s, setting.Next(s)); err != nil || setting.Get(s) != next {
				t.Errorf("%s went to %q, %v; want %q", key, setting.Get(s), err, next)
			}
		}
	}
}

func TestARefusedValueChangesNothing(t *testing.T) {
	t.Parallel()
	for key, texts := range map[string][]string{
		"picture.theme":  {"sepia"},
		"camera.zoom":    {"0"},
		"picture.hide":   {"title", "floor"},
		"picture.labels": {"a@1,2", "b@1,2,3"},
	} {
		setting := settingFor(key)
		var s Scene
		if err := setting.Set(&s, texts...); err == nil || !reflect.DeepEqual(s, Scene{}) {
			t.Errorf("%s = %q gives %v, and the scene %+v", key, texts, err, s)
		}
	}
}
