//go:build linux

package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// rate is the frames a second of a run of turns, between its first and its last.
func rate(turns []turn) float64 {
	turns = slices.DeleteFunc(turns, func(t turn) bool { return !t.drew })
	return float64(len(turns)-1) / turns[len(turns)-1].end.Sub(turns[0].end).Seconds()
}

// action is input for a 1280×720 window, after which the scene is as it was.
type action struct{ name, input string }

func actions() []action {
	const (
		pause = " sleep 0.3 "
		undo  = pause + "key ctrl+z"
	)
	drag := func(x, y int) string {
		input := fmt.Sprintf("mousemove %d %d mousedown 1", x, y)
		for range 15 {
			input += " sleep 0.02 mousemove_relative 6 0"
		}
		return input + " mouseup 1"
	}
	twice := func(key string) string { return "key " + key + pause + "key " + key }
	return []action{
		{"orbit", drag(300, 400) + pause + "key r"}, {"zoom", "mousemove 400 400 click --repeat 8 --delay 30 4" + pause + "key r"}, {"map", "key t sleep 1 key r"},
		{"hover", "mousemove 400 350 sleep 0.1 mousemove 420 380 sleep 0.1 mousemove 5 300"}, {"scrub", drag(200, 696)},
		{"new path", "mousemove 400 380 click --repeat 2 --delay 30 1" + undo}, {"race", "key x" + undo}, {"hide", twice("i")}, {"remove", "key Delete" + undo},
		{"log", twice("j")}, {"field", twice("g")}, {"basins", "key k sleep 1 key k"}, {"theme", twice("n")}, {"text size", "key plus" + pause + "key minus"},
		{"lesson", "key Right Right Right shift+Right Left"}, {"tabs", twice("Tab") + pause + "key Tab"}, {"full panel", twice("l")}, {"help", twice("question")}, {"scenes", twice("m")},
		{"drawer", twice("c")}, {"formula", "key z sleep 0.3 key --delay 120 x asterisk y plus s i n parenleft x parenright Return" + undo + pause + "key c"},
		{"save", "key ctrl+s"}, {"screenshot", "key p"}, {"tour", "key y F5 sleep 0.3 key Right sleep 0.5 key Escape" + undo},
		{"resize", "search --onlyvisible --name ^errorscape$ windowsize 1400 900" + pause + "windowsize 1280 720"},
	}
}

// longest is the time for which each action holds a window up.
func (s *session) longest() (times map[string]time.Duration) {
	times = map[string]time.Duration{}
	s.settle(time.Second)
	s.do("key period")
	s.settle(10 * time.Second)
	for _, a := range actions() {
		for _, t := range append(s.do(a.input), s.settle(3*time.Second)...) {
			times[a.name] = max(times[a.name], t.held)
		}
	}
	return times
}

func (b *bench) window() {
	defer b.openDesktop()()
	var firsts []float64
	for range 5 {
		s := b.open("")
		firsts = append(firsts, s.first.Seconds())
		s.quit()
	}
	b.row("first picture", duration(median(firsts)), verdict(median(firsts) <= 0.5))

	s := b.open("")
	s.do("sleep 0.5")
	playing := rate(s.do("sleep 5"))
	b.row("paths playing", fmt.Sprintf("%.1f frames a second", playing), verdict(playing >= 59.5))
	s.do("keydown w")
	flying := rate(s.do("sleep 1.5 keyup w keydown d sleep 1 keyup d keydown s sleep 1.5 keyup s keydown a sleep 1"))
	b.row("flying", fmt.Sprintf("%.1f frames a second", flying), verdict(flying >= 30))
	s.do("keyup a key r period")
	s.settle(10 * time.Second)
	before := s.ticks()
	s.do("sleep 5")
	paused := float64(s.ticks()-before) / 5
	b.row("paused", fmt.Sprintf("%.1f%% of a core", paused), verdict(paused < 2))
	b.row("peak memory", fmt.Sprintf("%.0f MB", s.megabytes("VmHWM")), verdict(s.megabytes("VmHWM") < 300))
	s.quit()

	b.writeRows("100000.csv", 100_000)
	check(os.WriteFile(filepath.Join(b.scratch, "20-50-50-3.toml"), []byte(b.run("errorscape new 20-50-50-3").output), 0o600))
	b.run("errorscape grid -o 2048.npz --grid 2048")
	for _, scene := range [][2]string{
		{"1-1-1", ""}, {"xor", "xor"}, {"rastrigin", "rastrigin"}, {"iris", "iris"}, {"holes", "--formula sqrt(sin(x/2)+cos(y/2))"},
		{"3,753 parameters", "20-50-50-3.toml"}, {"100 paths", starts(100)}, {"a million steps", "--steps 1000000"},
		{"a 2048² grid", "--grid 2048"}, {"a stored 2048² grid", "2048.npz"}, {"100,000 rows", "--data 100000.csv --steps 100"},
	} {
		s := b.open(scene[1])
		times := s.longest()
		s.quit()
		names := slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Compare(times[b], times[a]) })
		var worst []string
		for i, name := range names {
			if i == 0 || times[name] > 100*time.Millisecond {
				worst = append(worst, fmt.Sprintf("%d ms (%s)", times[name].Milliseconds(), name))
			}
		}
		b.row("longest frame of any action: "+scene[0], strings.Join(worst[:min(len(worst), 5)], ", "), verdict(times[names[0]] <= 100*time.Millisecond))
	}
}

// soak goes through the actions again and again for ten minutes.
func (b *bench) soak() {
	defer b.openDesktop()()
	s := b.open("")
	defer s.quit()
	b.row("seconds", "Go's live heap", "resident")
	for start := time.Now(); time.Since(start) < 10*time.Minute; {
		var heap float64
		for _, a := range actions() {
			for _, t := range s.do(a.input + " sleep 0.3") {
				heap = t.heap
			}
		}
		b.row(fmt.Sprintf("%.0f", time.Since(start).Seconds()), fmt.Sprintf("%.1f MB", heap/(1<<20)), fmt.Sprintf("%.0f MB", s.megabytes("VmRSS")))
	}
}
