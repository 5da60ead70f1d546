//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// starts is the flags of so many paths, all over the 1-1-1 surface.
func starts(paths int) (flags string) {
	for i := range paths {
		flags += fmt.Sprintf(" --start %d,%d", i%10*2-9, i/10*2-9)
	}
	return flags
}

// writeRows makes a CSV of four features and three classes.
func (b *bench) writeRows(name string, rows int) {
	random, text := rand.New(rand.NewPCG(1, 2)), []byte("a,b,c,d,class\n")
	for row := range rows {
		class := float64(row % 3)
		text = fmt.Appendf(text, "%.3f,%.3f,%.3f,%.3f,%v\n", class+random.NormFloat64(), random.NormFloat64()-class, random.NormFloat64(), random.Float64(), class)
	}
	check(os.WriteFile(filepath.Join(b.scratch, name), text, 0o600))
}

// commands times each kind of work at one size, and at ten times that.
func (b *bench) commands() {
	b.writeRows("10000.csv", 10_000)
	b.writeRows("100000.csv", 100_000)
	b.row("work", "small", "", "large", "", "growth", "memory")
	for _, c := range []struct{ line, small, large string }{
		{"cycle xor --cycles N", "100", "1000"},
		{"cycle xor --format latex --cycles N", "100", "1000"},
		{"descend --steps N", "100000", "1000000"},
		{"render -o out.png --steps N", "100000", "1000000"},
		{"render rastrigin -o out.png --panel descent --steps N", "100000", "1000000"},
		{"render -o out.png --steps 10000 PATHS", "10", "100"},
		{"render -o out.png --basins --steps N", "500", "5000"},
		{"grid -o N.csv --grid N", "648", "2048"},
		{"grid -o N.npz --grid N", "648", "2048"},
		{"render -o out.png N.csv", "648", "2048"},
		{"render -o out.png N.npz", "648", "2048"},
		{"render -o out.png --grid N", "648", "2048"},
		{"render -o out.png --size N", "1214x683", "3840x2160"},
		{"render -o out.png --size N", "3840x2160", "12144x6832"},
		{"render -o out.png --grid 33 --data N.csv", "10000", "100000"},
		{"render -o out.png --grid 33 --data digits/data.csv --hidden N", "32", "320"},
		{"render -o out.gif --seconds N", "6", "60"},
		{"render -o out.gif --orbit --seconds N", "2", "20"},
		{"render xor -o out.mp4 --seconds N", "1", "10"},
	} {
		at := func(size string) result {
			paths, _ := strconv.Atoi(size) // which matters only if it is a count of them
			return b.run("errorscape " + strings.NewReplacer("N", size, "PATHS", starts(min(paths, 100))).Replace(c.line))
		}
		small, large := at(c.small), at(c.large)
		b.row(c.line, c.small, duration(small.seconds), c.large, duration(large.seconds), fmt.Sprintf("%.1f×", large.seconds/small.seconds), fmt.Sprintf("%.0f MB", large.megabytes))
	}
}
