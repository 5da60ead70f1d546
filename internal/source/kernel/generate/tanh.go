package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// interleaved is how many vectors go through each step together. One alone would wait for the step before.
const interleaved = 4

// The numbers that tanh needs, as indices into its table.
const (
	minusTwo = iota
	upperBound
	lowerBound
	log2E
	ln2
	one
	half
	sixth
	twentyFourth
	hundredTwentieth
)

// widest is the bytes of the widest vector.
const widest = 64

// tanhTable has each number in every lane of a vector.
func tanhTable() operand.Mem {
	table := build.GLOBL("tanhTable", build.RODATA|build.NOPTR)
	for i, value := range []float32{-2, 20, -20, math.Log2E, math.Ln2, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120} {
		bits := uint64(math.Float32bits(value))
		for offset := 0; offset < widest; offset += 8 {
			build.DATA(i*widest+offset, operand.U64(bits<<32|bits))
		}
	}
	return table
}

// tanh writes (1 − e) ÷ (1 + e), where e = exp(−2x) = 2^k × exp(r), and exp(r) is its series to the fifth power.
// Its count must be a positive multiple of what its vectors hold together.
func tanh(name string, bytes int, vector func() reg.VecVirtual, round func(...operand.Op), table operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(values *float32, count int)")
	build.Pragma("noescape")
	values := load("values")
	left := load("count")
	number := func(index int) operand.Mem { return table.Offset(index * widest) }
	ones := vector()
	build.VMOVUPS(number(one), ones)

	var r, k, e [interleaved]reg.VecVirtual
	for v := range interleaved {
		r[v], k[v], e[v] = vector(), vector(), vector()
	}
	each := func(step func(v int)) {
		for v := range interleaved {
			step(v)
		}
	}
	at := func(v int) operand.Mem { return operand.Mem{Base: values, Disp: v * bytes} }

	build.Label("next")
	each(func(v int) { build.VMOVUPS(at(v), r[v]) })
	each(func(v int) { build.VMULPS(number(minusTwo), r[v], r[v]) })
	each(func(v int) { build.VMINPS(number(upperBound), r[v], r[v]) })
	each(func(v int) { build.VMAXPS(number(lowerBound), r[v], r[v]) })

	each(func(v int) { build.VMULPS(number(log2E), r[v], k[v]) })
	each(func(v int) { round(operand.U8(0), k[v], k[v]) })
	each(func(v int) { build.VMULPS(number(ln2), k[v], e[v]) })
	each(func(v int) { build.VSUBPS(e[v], r[v], r[v]) })

	each(func(v int) { build.VMULPS(number(hundredTwentieth), r[v], e[v]) })
	for _, coefficient := range []int{twentyFourth, sixth, half, one} {
		each(func(v int) { build.VADDPS(number(coefficient), e[v], e[v]) })
		each(func(v int) { build.VMULPS(r[v], e[v], e[v]) })
	}
	each(func(v int) { build.VADDPS(ones, e[v], e[v]) })

	// Adding k to the exponent's bits multiplies by 2^k.
	each(func(v int) { build.VCVTTPS2DQ(k[v], k[v]) })
	each(func(v int) { build.VPSLLD(operand.U8(23), k[v], k[v]) })
	each(func(v int) { build.VPADDD(k[v], e[v], e[v]) })

	each(func(v int) { build.VSUBPS(e[v], ones, r[v]) })
	each(func(v int) { build.VADDPS(e[v], ones, e[v]) })
	each(func(v int) { build.VDIVPS(e[v], r[v], r[v]) })
	each(func(v int) { build.VMOVUPS(r[v], at(v)) })

	build.ADDQ(operand.U32(interleaved*bytes), values)
	build.SUBQ(operand.U32(interleaved*bytes/4), left)
	build.JG(operand.LabelRef("next"))
	build.VZEROUPPER()
	build.RET()
}

func tanhs() {
	table := tanhTable()
	tanh("tanh256", 32, build.YMM, func(ops ...operand.Op) { build.VROUNDPS(ops[0], ops[1], ops[2]) }, table)
	tanh("tanh512", 64, build.ZMM, build.VRNDSCALEPS, table)
}
