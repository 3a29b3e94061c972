//go:build !purego

#include "textflag.h"

DATA ones<>+0(SB)/8, $0x0001000100010001
DATA ones<>+8(SB)/8, $0x0001000100010001
DATA ones<>+16(SB)/8, $0x0001000100010001
DATA ones<>+24(SB)/8, $0x0001000100010001
GLOBL ones<>(SB), RODATA|NOPTR, $32

// DI walks the sums, SI and DX the first and fourth rows of a, and BX the first panel.
#define START \
	SHLQ $2, R8;         \
	MOVQ R9, CX;         \
	LEAQ (SI)(R9*2), DX; \
	ADDQ R9, DX

#define ADVANCE ADDQ $64, BX; ADDQ $4, SI; ADDQ $4, DX; SUBQ $4, CX

// Y0 to Y11 hold the tile, two to a row. Y12 and Y13 hold four rows of the panel.
#define ZERO(p, q) VPXOR p, p, p; VPXOR q, q, q
#define DOT(weights, sum) VPMADDUBSW Y14, weights, Y15; VPMADDWD ones<>(SB), Y15, Y15; VPADDD Y15, sum, sum
#define ROW(from, p, q) VPBROADCASTD from, Y14; DOT(Y12, p); DOT(Y13, q)
#define STORE(p, q) VMOVDQU p, (DI); VMOVDQU q, 32(DI); ADDQ R8, DI

// func byteTileAVX2(sums []int32, stride int, a []int8, panels []byte, depth int)
TEXT ·byteTileAVX2(SB), NOSPLIT, $0-88
	MOVQ sums_base+0(FP), DI
	MOVQ stride+24(FP), R8
	MOVQ a_base+32(FP), SI
	MOVQ panels_base+56(FP), BX
	MOVQ depth+80(FP), R9
	START
	ZERO(Y0, Y1)
	ZERO(Y2, Y3)
	ZERO(Y4, Y5)
	ZERO(Y6, Y7)
	ZERO(Y8, Y9)
	ZERO(Y10, Y11)
	PCALIGN $32

next:
	VMOVDQU (BX), Y12
	VMOVDQU 32(BX), Y13
	ROW((SI), Y0, Y1)
	ROW((SI)(R9*1), Y2, Y3)
	ROW((SI)(R9*2), Y4, Y5)
	ROW((DX), Y6, Y7)
	ROW((DX)(R9*1), Y8, Y9)
	ROW((DX)(R9*2), Y10, Y11)
	ADVANCE
	JNZ next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

// Z0 to Z23 hold the tile, four to a row. Z24 to Z27 hold four rows of each of four panels.
#define ZERO4(p, q, r, s) VPXORD p, p, p; VPXORD q, q, q; VPXORD r, r, r; VPXORD s, s, s
#define ROW4(from, p, q, r, s) \
	VPBROADCASTD from, Z28;   \
	VPDPBUSD     Z28, Z24, p; \
	VPDPBUSD     Z28, Z25, q; \
	VPDPBUSD     Z28, Z26, r; \
	VPDPBUSD     Z28, Z27, s
#define STORE4(p, q, r, s) VMOVDQU32 p, (DI); VMOVDQU32 q, 64(DI); VMOVDQU32 r, 128(DI); VMOVDQU32 s, 192(DI); ADDQ R8, DI

// func byteTileVNNI(sums []int32, stride int, a []int8, panels []byte, depth int)
TEXT ·byteTileVNNI(SB), NOSPLIT, $0-88
	MOVQ sums_base+0(FP), DI
	MOVQ stride+24(FP), R8
	MOVQ a_base+32(FP), SI
	MOVQ panels_base+56(FP), BX
	MOVQ depth+80(FP), R9
	START
	MOVQ R9, R10
	SHLQ $4, R10           // The bytes in one panel,
	LEAQ (R10)(R10*2), R11 // and in three.
	ZERO4(Z0, Z1, Z2, Z3)
	ZERO4(Z4, Z5, Z6, Z7)
	ZERO4(Z8, Z9, Z10, Z11)
	ZERO4(Z12, Z13, Z14, Z15)
	ZERO4(Z16, Z17, Z18, Z19)
	ZERO4(Z20, Z21, Z22, Z23)
	PCALIGN $32

next:
	VMOVDQU32 (BX), Z24
	VMOVDQU32 (BX)(R10*1), Z25
	VMOVDQU32 (BX)(R10*2), Z26
	VMOVDQU32 (BX)(R11*1), Z27
	ROW4((SI), Z0, Z1, Z2, Z3)
	ROW4((SI)(R9*1), Z4, Z5, Z6, Z7)
	ROW4((SI)(R9*2), Z8, Z9, Z10, Z11)
	ROW4((DX), Z12, Z13, Z14, Z15)
	ROW4((DX)(R9*1), Z16, Z17, Z18, Z19)
	ROW4((DX)(R9*2), Z20, Z21, Z22, Z23)
	ADVANCE
	JNZ next

	STORE4(Z0, Z1, Z2, Z3)
	STORE4(Z4, Z5, Z6, Z7)
	STORE4(Z8, Z9, Z10, Z11)
	STORE4(Z12, Z13, Z14, Z15)
	STORE4(Z16, Z17, Z18, Z19)
	STORE4(Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET
