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

// rate is the frames a second that were drawn, between the first and the last of some.
func rate(frames []frame) float64 {
	frames = slices.DeleteFunc(frames, func(f frame) bool { return !f.drew })
	return float64(len(frames)-1) / frames[len(frames)-1].end.Sub(frames[0].end).Seconds()
}

// action is input for a 1280×720 window, after which the scene is as it was.
type action struct{ name, input string }

const rideAction = "ride"

func actions() []action {
	const (
		pause   = " sleep 0.3 "
		undo    = pause + "key ctrl+z"
		formula = "x asterisk y plus s i n parenleft x parenright Return"
	)
	drag := func(x, y int) string {
		moves := strings.Repeat(" sleep 0.02 mousemove_relative 6 0", 15)
		return fmt.Sprintf("mousemove %d %d mousedown 1%s mouseup 1", x, y, moves)
	}
	twice := func(key string) string { return "key " + key + pause + "key " + key }
	return []action{
		{"orbit", drag(300, 400) + pause + "key r"},
		{"zoom", "mousemove 400 400 click --repeat 8 --delay 30 4" + pause + "key r"},
		{"dive", "mousemove 400 400 click --repeat 60 --delay 10 4" + pause + "key r"},
		{rideAction, "key shift+f sleep 1.5 key r"},
		{"map", "key t sleep 1 key r"},
		{"hover", "mousemove 400 350 sleep 0.1 mousemove 420 380 sleep 0.1 mousemove 5 300"},
		{"scrub", drag(200, 696)},
		{"new path", "mousemove 400 380 click --repeat 2 --delay 30 1" + undo},
		{"race", "key x" + undo},
		{"hide", twice("i")},
		{"remove", "key Delete" + undo},
		{"log", twice("j")},
		{"field", twice("g")},
		{"basins", "key k sleep 1 key k"},
		{"theme", twice("n")},
		{"text size", "key plus" + pause + "key minus"},
		{"lesson", "key Right Right Right shift+Right Left"},
		{"tabs", twice("Tab") + pause + "key Tab"},
		{"full panel", twice("l")},
		{"commands", "key question" + pause + "key Escape"},
		{"scenes", twice("m")},
		{"drawer", twice("c")},
		{"formula", "key z sleep 0.3 key --delay 120 " + formula + undo + pause + "key c"},
		{"save", "key ctrl+s"},
		{"screenshot", "key p"},
		{"tour", "key y F5 sleep 0.3 key Right sleep 0.5 key Escape" + undo},
		{"resize", "search --onlyvisible --name ^errorscape$ windowsize 1400 900" + pause + "windowsize 1280 720"},
	}
}

func timeWindow(b *bench) {
	defer b.openDesktop()()
	if b.wants("1-1-1") {
		timeOpening(b)
		timeMotion(b)
	}
	for _, scene := range []string{"1-1-1", "xor", "rastrigin", "iris"} {
		if b.wants(scene) {
			timeFlight(b, "flying: "+scene, scene, 45, (*session).fly)
			timeFlight(b.riding(), "riding: "+scene, scene, 45, (*session).ride)
		}
	}
	alone := *b // since another build may have no function panel, and only one plot
	alone.builds = b.builds[:1]
	if b.wants("three plots") {
		timeFlight(&alone, "orbiting three plots", "and or xor", 30, (*session).orbit)
	}
	if b.wants("spiral") {
		const flags = "spiral --panel function --view top" // where the surface is sure to lie under the pointer
		timeFlight(&alone, "hovering with the function panel: spiral", flags, 30, (*session).hover)
	}
}

func timeOpening(b *bench) {
	firsts := b.newSamples()
	b.inTurns(5, func(index int, which build) {
		s := b.open(which, "")
		firsts.add(index, s.first.Seconds())
		s.quit()
	})
	b.report("first picture", seconds(), firsts.medians(), verdict(firsts.ours() <= 0.5))
}

func timeMotion(b *bench) {
	playing, paused, memory := b.newSamples(), b.newSamples(), b.newSamples()
	b.inTurns(3, func(index int, which build) {
		s := b.open(which, "")
		defer s.quit()
		s.do("sleep 0.5")
		playing.add(index, rate(s.do("sleep 5")))
		s.fly()
		s.do("key r period")
		s.settle(10 * time.Second)
		before := s.ticks()
		s.do("sleep 5")
		paused.add(index, float64(s.ticks()-before)/5)
		memory.add(index, s.megabytes("VmHWM"))
	})
	b.report("paths playing", frameRate(), playing.medians(), verdict(playing.ours() >= 59.5))
	b.report("paused", shareOfACore(), paused.medians(), verdict(paused.ours() < 2))
	b.report("peak memory", megabytes(), memory.medians(), verdict(memory.ours() < 300))
}

// fly sweeps down to the surface, and returns the frames of five seconds over it.
func (s *session) fly() []frame {
	s.do("keydown w sleep 2")
	return s.do("sleep 2 keyup w keydown d sleep 1 keyup d keydown w sleep 1 keyup w keydown a sleep 1 keyup a")
}

// ride returns the frames of six seconds behind a ball.
func (s *session) ride() []frame {
	s.do("key Home shift+f sleep 1.5")
	return s.do("sleep 6")
}

// orbit returns the frames of three seconds in which a drag turns the plots, faster than frames are drawn.
func (s *session) orbit() []frame {
	s.do("mousemove 200 300 mousedown 1")
	return s.do(strings.Repeat("sleep 0.005 mousemove_relative 1 0 ", 600) + "mouseup 1")
}

// hover returns the frames of three seconds in which the pointer crosses the surface, faster than frames are drawn.
func (s *session) hover() []frame {
	s.do("key period")
	s.settle(10 * time.Second)
	sweep := func(pixels int) string {
		return strings.Repeat(fmt.Sprintf(" sleep 0.005 mousemove_relative -- %d 0", pixels), 15)
	}
	const stride = 14 // so that each move is to another sample, and so to another network
	return s.do("mousemove 320 420" + strings.Repeat(sweep(stride)+sweep(-stride), 20))
}

// timeFlight reports the frame rate of a moving camera or pointer, and its longest frame.
func timeFlight(b *bench, name, flags string, leastRate float64, move func(*session) []frame) {
	rates := b.newSamples()
	var longest time.Duration
	b.inTurns(3, func(index int, which build) {
		s := b.open(which, flags)
		defer s.quit()
		s.do("sleep 0.5")
		frames := move(s)
		rates.add(index, rate(frames))
		for _, f := range frames {
			if index == 0 {
				longest = max(longest, f.held)
			}
		}
	})
	holds := verdict(rates.ours() >= leastRate && longest <= maxFrameTime)
	b.report(name, frameRate(), rates.medians(), holds, "at worst "+seconds().format(longest.Seconds()))
}

// maxFrameTime is the longest for which any action may hold the window up.
const maxFrameTime = 100 * time.Millisecond

func timeActions(b *bench) {
	defer b.openDesktop()()
	b.writeRows("100000.csv", 100_000)
	network := b.run(b.ours(), "errorscape new 20-50-50-3").output
	b.run(b.ours(), "errorscape grid -o 2048.npz --grid 2048")
	for _, scene := range []struct{ name, flags string }{
		{"1-1-1", ""},
		{"xor", "xor"},
		{"rastrigin", "rastrigin"},
		{"iris", "iris"},
		{"holes", "--formula sqrt(sin(x/2)+cos(y/2))"},
		{"3,753 parameters", "20-50-50-3.toml"},
		{"100 paths", starts(100)},
		{"a million steps", "--steps 1000000"},
		{"a 2048² grid", "--grid 2048"},
		{"a stored 2048² grid", "2048.npz"},
		{"100,000 rows", "--data 100000.csv --steps 100"},
	} {
		if !b.wants(scene.name) {
			continue
		}
		timeLongestFrame(b, scene.name, func(which build) *session {
			// One of the actions saves over this file.
			check(os.WriteFile(filepath.Join(b.scratch, "20-50-50-3.toml"), []byte(network), 0o600))
			return b.open(which, scene.flags)
		})
	}
}

// timeLongestFrame tries every action once, and each build's two slowest four times more, in new windows. The figure is
// the largest of their medians, since one sample may be out by half. The verdict is on the worst sample of all.
// Beside a build that has no rides, this one's ride counts for the verdict alone.
func timeLongestFrame(b *bench, name string, open func(build) *session) {
	times := map[string]samples{}
	worst := map[string]time.Duration{}
	repeated := map[string]bool{}
	try := func(index int, which build, chosen []action) map[string]time.Duration {
		s := open(which)
		defer s.quit()
		if !which.rides {
			chosen = slices.DeleteFunc(slices.Clone(chosen), func(a action) bool { return a.name == rideAction })
		}
		held := s.longestFrames(chosen)
		for name, duration := range held {
			if times[name] == nil {
				times[name] = b.newSamples()
			}
			times[name].add(index, duration.Seconds())
			if index == 0 {
				worst[name] = max(worst[name], duration)
			}
		}
		return held
	}
	b.inTurns(1, func(index int, which build) {
		held := try(index, which, actions())
		if len(b.riding().builds) < len(b.builds) {
			delete(held, rideAction)
		}
		for _, name := range slowestFirst(held)[:2] {
			repeated[name] = true
		}
	})
	slowest := slices.DeleteFunc(actions(), func(a action) bool { return !repeated[a.name] })
	b.inTurns(4, func(index int, which build) { try(index, which, slowest) })

	longest := make([]float64, len(b.builds))
	for name := range repeated {
		for index, typical := range times[name].medians() {
			longest[index] = max(longest[index], typical)
		}
	}
	worstOfAll := worst[slowestFirst(worst)[0]]
	holds := verdict(worstOfAll <= maxFrameTime)
	b.report("longest frame of any action: "+name, seconds(), longest, holds, "at worst "+slowestActions(worst))
}

// longestFrames has the time for which each action holds the window up.
func (s *session) longestFrames(chosen []action) map[string]time.Duration {
	times := map[string]time.Duration{}
	s.settle(time.Second)
	s.do("key period")
	s.settle(10 * time.Second)
	for _, a := range chosen {
		for _, f := range append(s.do(a.input), s.settle(3*time.Second)...) {
			times[a.name] = max(times[a.name], f.held)
		}
	}
	return times
}

func slowestFirst(times map[string]time.Duration) []string {
	return slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Compare(times[b], times[a]) })
}

// slowestActions names the slowest, and a few more if they are too slow.
func slowestActions(times map[string]time.Duration) string {
	var listed []string
	for i, name := range slowestFirst(times)[:5] {
		if i == 0 || times[name] > maxFrameTime {
			listed = append(listed, fmt.Sprintf("%s (%d ms)", name, times[name].Milliseconds()))
		}
	}
	return strings.Join(listed, ", ")
}

// soak goes through the actions again and again for ten minutes, with this build alone.
func soak(b *bench) {
	defer b.openDesktop()()
	s := b.open(b.ours(), "")
	defer s.quit()
	b.row("seconds", "Go's live heap", "resident")
	for start := time.Now(); time.Since(start) < 10*time.Minute; {
		var heap float64
		for _, a := range actions() {
			for _, f := range s.do(a.input + " sleep 0.3") {
				heap = f.heap
			}
		}
		elapsed := fmt.Sprintf("%.0f", time.Since(start).Seconds())
		b.row(elapsed, fmt.Sprintf("%.1f MB", heap/(1<<20)), megabytes().format(s.megabytes("VmRSS")))
	}
}
