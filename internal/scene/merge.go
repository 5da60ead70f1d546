package scene

import "reflect"

// Merge applies to s whatever differs between from and to, key by key. A list counts as one key.
// The result may be invalid.
func Merge(s, from, to Scene) Scene {
	mergeValue(reflect.ValueOf(&s).Elem(), reflect.ValueOf(from), reflect.ValueOf(to))
	return s
}

func mergeValue(into, from, to reflect.Value) {
	if into.Kind() == reflect.Struct {
		for i := range into.NumField() {
			mergeValue(into.Field(i), from.Field(i), to.Field(i))
		}
		return
	}
	if !reflect.DeepEqual(from.Interface(), to.Interface()) {
		into.Set(to)
	}
}
