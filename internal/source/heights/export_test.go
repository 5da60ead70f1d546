package heights

import "time"

// Imitate has a filler take its driver for a graphics card's, with this limit, and time its draws by this clock.
func (f *Filler) Imitate(maxBufferSize int, now func() time.Time) {
	f.driver.Software, f.driver.MaxBufferSize, f.now = false, maxBufferSize, now
}
