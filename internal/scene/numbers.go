package scene

// NumberOf is the number on a path's ball, counting from 1, which also decides its colour. It is the path's own,
// or the one after the number of the path before if that is higher.
func (s Scene) NumberOf(index int) (number int) {
	for _, path := range s.Paths[:min(index+1, len(s.Paths))] {
		number = max(number+1, path.Number)
	}
	return number
}

// PathNumbered is the index of the path with a number, or −1.
func (s Scene) PathNumbered(number int) int {
	for index := range s.Paths {
		if s.NumberOf(index) == number {
			return index
		}
	}
	return -1
}
