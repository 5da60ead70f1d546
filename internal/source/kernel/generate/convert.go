package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func conversions() {
	conversion("narrow256", "func(dst *float32, values *float64, count int)", 4, 8, func(to, from operand.Mem) {
		four := build.XMM()
		build.VCVTPD2PSY(from, four)
		build.VMOVUPS(four, to)
	})
	conversion("widen256", "func(dst *float64, values *float32, count int)", 8, 4, func(to, from operand.Mem) {
		four := build.YMM()
		build.VCVTPS2PD(from, four)
		build.VMOVUPD(four, to)
	})
}

// conversion writes a loop over eight values at a time, which have so many bytes each.
func conversion(name, signature string, toBytes, fromBytes uint8, convertFour func(to, from operand.Mem)) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	dst, values, count := load("dst"), load("values"), load("count")
	done := build.GP64()
	build.XORQ(done, done)
	build.Label("next")
	for half := range 2 {
		to := operand.Mem{Base: dst, Index: done, Scale: toBytes, Disp: 4 * half * int(toBytes)}
		from := operand.Mem{Base: values, Index: done, Scale: fromBytes, Disp: 4 * half * int(fromBytes)}
		convertFour(to, from)
	}
	build.ADDQ(operand.U8(8), done)
	build.CMPQ(done, count)
	build.JL(operand.LabelRef("next"))
	build.VZEROUPPER()
	build.RET()
}
