package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"maps"
	"slices"
)

// tableStart begins the runtime's table of functions, as Go has laid that out since 1.20.
const tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// header is runtime.pcHeader. The places of the parts count from its own.
type header struct {
	_                                      [len(tableStart)]byte
	FunctionCount                          uint64
	_                                      [3]uint64
	Units, FileNames, Sequences, Functions uint64
}

// function is runtime._func. A sequence gives a value for each of its instructions, and is named by its place among
// the header's Sequences. 0 stands for none. The places of OtherCount further sequences follow it.
type function struct {
	Identity            [4]uint32
	Stack, Files, Lines uint32
	OtherCount          uint32
	Unit, FirstLine     uint32
	Flags               [4]byte
}

// blankLines zeroes what tells the file and the line of each instruction, for which the linker has no flag. A panic's
// trace then names each function, with "?:0" for its place.
func blankLines(memory []byte) {
	start := bytes.Index(memory, []byte(tableStart))
	if start < 0 {
		log.Print("this Go's table of functions is new to internal/player/compact, so pages will be larger")
		return
	}
	table := memory[start:]
	var h header
	must(binary.Decode(table, binary.LittleEndian, &h))

	needed := map[uint32]bool{}
	functions := table[h.Functions:]
	for i := range h.FunctionCount {
		place := binary.LittleEndian.Uint32(functions[8*i+4:]) // after the address of its code
		detachLines(functions[place:], needed)
	}
	places := slices.Sorted(maps.Keys(needed))
	for i, end := range places[1:] {
		if !needed[places[i]] {
			clear(table[h.Sequences:][places[i]:end])
		}
	}
	clear(table[h.Units:h.Sequences])
}

// detachLines takes the lines out of a function's record. It lists each of its sequences, and whether any function
// still needs that, since the linker shares those that are alike.
func detachLines(record []byte, needed map[uint32]bool) {
	var f function
	size := must(binary.Decode(record, binary.LittleEndian, &f))
	others := make([]uint32, f.OtherCount)
	must(binary.Decode(record[size:], binary.LittleEndian, others))
	for _, place := range []uint32{f.Files, f.Lines} {
		if !needed[place] {
			needed[place] = false
		}
	}
	for _, place := range append(others, f.Stack) {
		needed[place] = true
	}
	bare := function{Identity: f.Identity, Stack: f.Stack, OtherCount: f.OtherCount, Flags: f.Flags}
	must(binary.Encode(record, binary.LittleEndian, bare))
}

func must(size int, err error) int {
	if err != nil {
		log.Fatal(err)
	}
	return size
}
