//go:build !purego

#include "textflag.h"

// V8 to V31 hold the tile, four to a row. V0 to V3 hold four rows of the panel.

// Go's assembler lacks SDOT Vsum.4S, Vweights.16B, V4.16B, so its registers are numbers.
#define SDOT(weights, sum) WORD $(0x4E849400 | (weights)<<5 | (sum))
#define ROW(from, first) \
	VLD1R.P 4(from), [V4.S4]; \
	SDOT(0, first);           \
	SDOT(1, first+1);         \
	SDOT(2, first+2);         \
	SDOT(3, first+3)
#define ZERO(p, q, r, s) VMOVI $0, p.B16; VMOVI $0, q.B16; VMOVI $0, r.B16; VMOVI $0, s.B16
#define STORE(p, q, r, s) VST1 [p.S4, q.S4, r.S4, s.S4], (R0); ADD R1, R0

// func byteTileDot(sums []int32, stride int, a []int8, panels []byte, depth int)
TEXT ·byteTileDot(SB), NOSPLIT, $0-88
	MOVD sums_base+0(FP), R0
	MOVD stride+24(FP), R1
	MOVD a_base+32(FP), R2
	MOVD panels_base+56(FP), R4
	MOVD depth+80(FP), R5
	LSL  $2, R1
	ADD  R5, R2, R7        // R2 and R7 to R11 walk the rows of a.
	ADD  R5, R7, R8
	ADD  R5, R8, R9
	ADD  R5, R9, R10
	ADD  R5, R10, R11
	ZERO(V8, V9, V10, V11)
	ZERO(V12, V13, V14, V15)
	ZERO(V16, V17, V18, V19)
	ZERO(V20, V21, V22, V23)
	ZERO(V24, V25, V26, V27)
	ZERO(V28, V29, V30, V31)

next:
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROW(R2, 8)
	ROW(R7, 12)
	ROW(R8, 16)
	ROW(R9, 20)
	ROW(R10, 24)
	ROW(R11, 28)
	SUBS   $4, R5
	BNE    next

	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	STORE(V16, V17, V18, V19)
	STORE(V20, V21, V22, V23)
	STORE(V24, V25, V26, V27)
	STORE(V28, V29, V30, V31)
	RET
