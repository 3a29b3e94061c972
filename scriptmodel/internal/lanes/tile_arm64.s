//go:build !purego

#include "textflag.h"

// V8 to V31 hold the tile, four to a row. V0 to V3 hold a row of the panel.

#define LOAD(p, q, r, s) VLD1 (R6), [p.S4, q.S4, r.S4, s.S4]; ADD R1, R6
#define STORE(p, q, r, s) VST1 [p.S4, q.S4, r.S4, s.S4], (R0); ADD R1, R0
#define ROW(from, x, p, q, r, s) \
	VLD1R.P 4(from), [x.S4];  \
	VFMLA   V0.S4, x.S4, p.S4; \
	VFMLA   V1.S4, x.S4, q.S4; \
	VFMLA   V2.S4, x.S4, r.S4; \
	VFMLA   V3.S4, x.S4, s.S4

// func addTileNEON(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
TEXT ·addTileNEON(SB), NOSPLIT, $0-48
	MOVD c+0(FP), R0
	MOVD cStride+8(FP), R1
	MOVD a+16(FP), R2
	MOVD aStride+24(FP), R3
	MOVD panel+32(FP), R4
	MOVD depth+40(FP), R5
	LSL  $2, R1
	LSL  $2, R3
	ADD  R3, R2, R7        // R2 and R7 to R11 walk the rows of a.
	ADD  R3, R7, R8
	ADD  R3, R8, R9
	ADD  R3, R9, R10
	ADD  R3, R10, R11
	MOVD R0, R6
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	LOAD(V16, V17, V18, V19)
	LOAD(V20, V21, V22, V23)
	LOAD(V24, V25, V26, V27)
	LOAD(V28, V29, V30, V31)

next:
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROW(R2, V4, V8, V9, V10, V11)
	ROW(R7, V5, V12, V13, V14, V15)
	ROW(R8, V6, V16, V17, V18, V19)
	ROW(R9, V7, V20, V21, V22, V23)
	ROW(R10, V4, V24, V25, V26, V27)
	ROW(R11, V5, V28, V29, V30, V31)
	SUBS   $1, R5
	BNE    next

	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	STORE(V16, V17, V18, V19)
	STORE(V20, V21, V22, V23)
	STORE(V24, V25, V26, V27)
	STORE(V28, V29, V30, V31)
	RET
