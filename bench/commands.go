//go:build linux

package main

import (
	"fmt"
	"math"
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
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("a,b,c,d,class\n")
	for row := range rows {
		class := float64(row % 3)
		first, second := class+random.NormFloat64(), random.NormFloat64()-class
		third, fourth := random.NormFloat64(), random.Float64()
		text = fmt.Appendf(text, "%.3f,%.3f,%.3f,%.3f,%v\n", first, second, third, fourth, class)
	}
	check(os.WriteFile(filepath.Join(b.scratch, name), text, 0o600))
}

// writeNetwork makes a scene of a tanh network with so many units in each layer, from the inputs on.
func (b *bench) writeNetwork(name string, patterns int, shape ...int) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func(count int, spread float64) string {
		numbers := make([]string, count)
		for i := range numbers {
			numbers[i] = fmt.Sprintf("%.3f", spread*random.NormFloat64())
		}
		return "[" + strings.Join(numbers, ", ") + "]"
	}
	text := []byte("format = 1\n")
	for layer, units := range shape[1:] {
		fanIn := shape[layer]
		rows := make([]string, units)
		for unit := range rows {
			rows[unit] = list(fanIn, 1/math.Sqrt(float64(fanIn)))
		}
		text = fmt.Appendf(text, "[[network.layer]]\nweights = [%s]\nactivation = 'tanh'\n", strings.Join(rows, ", "))
	}
	for range patterns {
		input, target := list(shape[0], 1), list(shape[len(shape)-1], 0.3)
		text = fmt.Appendf(text, "[[network.pattern]]\ninput = %s\ntarget = %s\n", input, target)
	}
	check(os.WriteFile(filepath.Join(b.scratch, name), text, 0o600))
}

// workload is a command at a small size and at about ten times that. N stands for the size, and PATHS for so many.
type workload struct{ line, small, large string }

func workloads() []workload {
	return []workload{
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
		{"render -o out.png wide-N.toml", "10", "100"},
		{"render -o out.png wide-N.toml --panel cycle --lesson-step 3", "10", "100"},
		{"render -o out.png patterns-N.toml", "1000", "10000"},
		{"render -o out.gif --seconds N", "6", "60"},
		{"render -o out.gif --orbit --seconds N", "2", "20"},
		{"render xor -o out.mp4 --seconds N", "1", "10"},
	}
}

func (w workload) at(size string) string {
	paths, _ := strconv.Atoi(size) // which matters only if it is a count of them
	return "errorscape " + strings.NewReplacer("N", size, "PATHS", starts(min(paths, 100))).Replace(w.line)
}

func timeCommands(b *bench) {
	b.writeRows("10000.csv", 10_000)
	b.writeRows("100000.csv", 100_000)
	b.writeNetwork("wide-10.toml", 10, 50, 98, 49, 1)
	b.writeNetwork("wide-100.toml", 100, 50, 98, 49, 1)
	b.writeNetwork("patterns-1000.toml", 1000, 1, 1, 1)
	b.writeNetwork("patterns-10000.toml", 10_000, 1, 1, 1)
	if b.compares() {
		for _, w := range workloads() {
			w.compareBuilds(b)
		}
		return
	}
	b.row("work", "small", "", "large", "", "growth", "memory")
	format := seconds().format
	for _, w := range workloads() {
		small := b.run(b.ours(), w.at(w.small))
		large := b.run(b.ours(), w.at(w.large))
		growth := fmt.Sprintf("%.1f×", large.seconds/small.seconds)
		memory := megabytes().format(large.megabytes)
		b.row(w.line, w.small, format(small.seconds), w.large, format(large.seconds), growth, memory)
	}
}

func (w workload) compareBuilds(b *bench) {
	const rounds = 3
	for _, size := range []string{w.small, w.large} {
		times, memory := b.newSamples(), b.newSamples()
		b.inTurns(rounds, func(index int, which build) {
			r := b.run(which, w.at(size))
			times.add(index, r.seconds)
			memory.add(index, r.megabytes)
		})
		b.report(w.line+", at "+size, seconds(), times.medians())
		if size == w.large {
			b.report("  its memory", megabytes(), memory.medians())
		}
	}
}
