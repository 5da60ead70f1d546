//go:build linux

package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// openDesktop gives all later commands a private X server.
func (b *bench) openDesktop() (stop func()) {
	server := b.command("Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset")
	pipe, err := server.StdoutPipe()
	check(err)
	check(server.Start())
	number, err := bufio.NewReader(pipe).ReadString('\n')
	check(err)
	b.env = append(b.env, "DISPLAY=:"+strings.TrimSpace(number))
	return func() {
		check(server.Process.Signal(syscall.SIGTERM))
		_ = server.Wait() // it was told to end
		b.env = b.env[:len(b.env)-1]
	}
}

// turn is one line of errorscape --timings.
type turn struct {
	end  time.Time
	held time.Duration
	drew bool
	heap float64
}

// session is an open window.
type session struct {
	*bench
	process *exec.Cmd
	turns   chan turn
	// first is how long its first picture took.
	first time.Duration
}

func (b *bench) open(flags string) *session {
	s := &session{bench: b, process: b.command("errorscape --timings " + flags), turns: make(chan turn, 1<<16)}
	pipe, err := s.process.StdoutPipe()
	check(err)
	start := time.Now()
	check(s.process.Start())
	go func() {
		defer close(s.turns)
		for lines := bufio.NewScanner(pipe); lines.Scan(); {
			var end, held int64
			var t turn
			_, err := fmt.Sscanf(strings.ReplaceAll(lines.Text(), ",", " "), "%d %d %t %f", &end, &held, &t.drew, &t.heap)
			check(err)
			t.end, t.held = time.UnixMicro(end), time.Duration(held)*time.Microsecond
			s.turns <- t
		}
	}()
	first, opened := <-s.turns
	if s.first = first.end.Sub(start); !opened {
		log.Panicf("errorscape %.200s did not open", flags)
	}
	b.run("xdotool search --onlyvisible --name ^errorscape$ windowfocus --sync mousemove 5 300")
	return s
}

// do sends input, and returns the turns since the last call.
func (s *session) do(input string) (turns []turn) {
	s.run("xdotool " + input)
	for len(s.turns) > 0 {
		turns = append(turns, <-s.turns)
	}
	return turns
}

// ticks is the processor time so far, in hundredths of a second.
func (s *session) ticks() (ticks int) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid))
	check(err)
	for _, field := range strings.Fields(string(stat))[13:15] {
		count, err := strconv.Atoi(field)
		check(err)
		ticks += count
	}
	return ticks
}

// settle waits for the work that input began, for some seconds at most, and returns its turns.
func (s *session) settle(most time.Duration) (turns []turn) {
	for before, deadline := -1, time.Now().Add(most); s.ticks() != before && time.Now().Before(deadline); {
		before = s.ticks()
		turns = append(turns, s.do("sleep 0.15")...)
	}
	return turns
}

// megabytes reads a line of the process's status, such as VmRSS. With a software renderer that includes GL's memory.
func (s *session) megabytes(name string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	check(err)
	size, err := strconv.ParseFloat(regexp.MustCompile(name + `:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
	check(err)
	return size / 1024
}

func (s *session) quit() {
	check(s.process.Process.Signal(syscall.SIGTERM))
	for t := range s.turns {
		_ = t // it must not wait to write them
	}
	check(s.process.Wait())
}
