package theme

import "image/color"

// Sky is the colours of the air around a surface that is seen from near.
type Sky struct {
	Zenith, Horizon, Nadir color.NRGBA
	// Haze is what the far parts of the surface fade towards.
	Haze color.NRGBA
}

// Sky is a night's for the dark theme and a day's for the light one. On paper it is blank.
func (t Theme) Sky() Sky {
	switch {
	case t.Patterned:
		return Sky{Zenith: t.Background, Horizon: t.Background, Nadir: t.Background, Haze: t.Background}
	case t.isDark():
		return Sky{Zenith: rgb(0x0c101c), Horizon: rgb(0x394b7d), Nadir: rgb(0x161b28), Haze: rgb(0x2c3c6b)}
	}
	return Sky{Zenith: rgb(0x9fc3f2), Horizon: rgb(0xf3f4fb), Nadir: rgb(0xc8d5ec), Haze: rgb(0xb9d2fa)}
}
