// Command generate writes the matrix kernel, for each width of x86 vector register.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tile's sums, one row of inputs and one weight just fill the sixteen registers of AVX2.
const units, vectors = 4, 3

func main() {
	tile("tile256", 32, build.YMM)
	tile("tile512", 64, build.ZMM)
	mix()
	tanhs()
	conversions()
	build.Generate()
}

func tile(name string, bytes int, vector func() reg.VecVirtual) {
	build.TEXT(name, build.NOSPLIT, "func(sums, weights, biases, inputs *float32, fanIn, stride int, floor float32)")
	build.Pragma("noescape")
	sums, biases, inputs, left, stride := load("sums"), load("biases"), load("inputs"), load("fanIn"), load("stride")
	build.SHLQ(operand.U8(2), stride)

	// Each unit's weights are read from their end, so that one counter serves as their index too.
	var ends [units]reg.Register
	var held [units][vectors]reg.VecVirtual
	before := load("weights")
	for u := range units {
		ends[u] = build.GP64()
		build.LEAQ(operand.Mem{Base: before, Index: left, Scale: 4}, ends[u])
		before = ends[u]
		for v := range vectors {
			held[u][v] = vector()
			build.VBROADCASTSS(operand.Mem{Base: biases, Disp: 4 * u}, held[u][v])
		}
	}
	build.NEGQ(left)

	build.Label("next")
	var row [vectors]reg.VecVirtual
	for v := range vectors {
		row[v] = vector()
		build.VMOVUPS(operand.Mem{Base: inputs, Disp: v * bytes}, row[v])
	}
	for u := range units {
		weight := vector()
		build.VBROADCASTSS(operand.Mem{Base: ends[u], Index: left, Scale: 4}, weight)
		for v := range vectors {
			build.VFMADD231PS(row[v], weight, held[u][v])
		}
	}
	build.ADDQ(stride, inputs)
	build.INCQ(left)
	build.JNZ(operand.LabelRef("next"))

	floor := spread("floor", vector())
	for u := range units {
		for v := range vectors {
			build.VMAXPS(held[u][v], floor, held[u][v]) // which keeps a NaN in its first operand
			build.VMOVUPS(held[u][v], operand.Mem{Base: sums, Disp: v * bytes})
		}
		build.ADDQ(stride, sums)
	}
	build.VZEROUPPER()
	build.RET()
}

func load(parameter string) reg.Register { return build.Load(build.Param(parameter), build.GP64()) }

func spread(parameter string, vector reg.VecVirtual) reg.VecVirtual {
	value, _ := build.Param(parameter).Resolve() // an error would be avo's to report
	build.VBROADCASTSS(value.Addr, vector)
	return vector
}

// mix is as quick as memory with narrow vectors too.
func mix() {
	build.TEXT("mix256", build.NOSPLIT, "func(sums, origin, dx, dy *float32, count int, x, y, floor float32)")
	build.Pragma("noescape")
	sums, origin, dx, dy := load("sums"), load("origin"), load("dx"), load("dy")
	count := load("count")
	done := build.GP64()
	x, y, floor := spread("x", build.YMM()), spread("y", build.YMM()), spread("floor", build.YMM())
	build.XORQ(done, done)
	build.Label("next")
	for v := range 2 {
		at := func(base reg.Register) operand.Mem {
			return operand.Mem{Base: base, Index: done, Scale: 4, Disp: 32 * v}
		}
		sum := build.YMM()
		build.VMOVUPS(at(origin), sum)
		build.VFMADD231PS(at(dx), x, sum)
		build.VFMADD231PS(at(dy), y, sum)
		build.VMAXPS(sum, floor, sum)
		build.VMOVUPS(sum, at(sums))
	}
	build.ADDQ(operand.U8(16), done)
	build.CMPQ(done, count)
	build.JL(operand.LabelRef("next"))
	build.VZEROUPPER()
	build.RET()
}
