//go:build !purego

#include "textflag.h"

// Y0 to Y11 hold the tile, two to a row. Y12 and Y13 hold a row of the panel.

#define LOAD(low, high) VMOVUPS (AX), low; VMOVUPS 32(AX), high; ADDQ R8, AX
#define STORE(low, high) VMOVUPS low, (DI); VMOVUPS high, 32(DI); ADDQ R8, DI
#define ADD(from, x, low, high) VBROADCASTSS from, x; VFMADD231PS Y12, x, low; VFMADD231PS Y13, x, high

// func addTileAVX2(c *float32, cStride int, a *float32, aStride int, panel *float32, depth int)
TEXT ·addTileAVX2(SB), NOSPLIT, $0-48
	MOVQ c+0(FP), DI
	MOVQ cStride+8(FP), R8
	MOVQ a+16(FP), SI
	MOVQ aStride+24(FP), R9
	MOVQ panel+32(FP), BX
	MOVQ depth+40(FP), CX
	SHLQ $2, R8
	SHLQ $2, R9
	LEAQ (SI)(R9*2), DX
	ADDQ R9, DX            // The fourth row of a.
	MOVQ DI, AX
	LOAD(Y0, Y1)
	LOAD(Y2, Y3)
	LOAD(Y4, Y5)
	LOAD(Y6, Y7)
	LOAD(Y8, Y9)
	LOAD(Y10, Y11)
	PCALIGN $32

next:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ADD((SI), Y14, Y0, Y1)
	ADD((SI)(R9*1), Y15, Y2, Y3)
	ADD((SI)(R9*2), Y14, Y4, Y5)
	ADD((DX), Y15, Y6, Y7)
	ADD((DX)(R9*1), Y14, Y8, Y9)
	ADD((DX)(R9*2), Y15, Y10, Y11)
	ADDQ $64, BX
	ADDQ $4, SI
	ADDQ $4, DX
	DECQ CX
	JNZ  next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET
