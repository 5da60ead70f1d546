package scene

import "reflect"

// Merged is a scene with whatever has changed from one scene to another, key by key. A list is one key. The result may be invalid.
func (s Scene) Merged(from, to Scene) Scene {
	var take func(into, from, to reflect.Value)
	take = func(into, from, to reflect.Value) {
		if into.Kind() != reflect.Struct {
			if !reflect.DeepEqual(from.Interface(), to.Interface()) {
				into.Set(to)
			}
			return
		}
		for i := range into.NumField() {
			take(into.Field(i), from.Field(i), to.Field(i))
		}
	}
	files := s.Files
	if from.Files.Model != to.Files.Model || from.Files.Grid != to.Files.Grid {
		files = to.Files
	}
	from.Files, to.Files = Files{}, Files{} // which are too large to compare
	take(reflect.ValueOf(&s).Elem(), reflect.ValueOf(from), reflect.ValueOf(to))
	s.Files = files
	return s
}
