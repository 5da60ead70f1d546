package render

// resource is something that holds GL memory.
type resource interface{ release() }

// cache holds the uploaded form of immutable data, by the data's identity.
type cache[Key comparable, Value resource] struct {
	upload func(Key) Value
	values map[Key]Value
	// wanted is the keys that survive the next sweep.
	wanted map[Key]bool
}

func newCache[Key comparable, Value resource](upload func(Key) Value) cache[Key, Value] {
	return cache[Key, Value]{upload: upload, values: map[Key]Value{}, wanted: map[Key]bool{}}
}

// get uploads a key's data unless that has been done.
func (c cache[Key, Value]) get(key Key) Value {
	value, found := c.values[key]
	if !found {
		value = c.upload(key)
		c.values[key] = value
	}
	return value
}

// keep spares a key's value, if it has one, from the next sweep.
func (c cache[Key, Value]) keep(key Key) { c.wanted[key] = true }

// sweep frees every value that has not been kept since the last sweep.
func (c cache[Key, Value]) sweep() {
	for key, value := range c.values {
		if !c.wanted[key] {
			value.release()
			delete(c.values, key)
		}
	}
	clear(c.wanted)
}
