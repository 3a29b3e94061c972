//go:build !purego

#include "textflag.h"
#include "fold_amd64.h"

// In each function DI is the row, CX its length, and AX counts through it in eights.
// An empty row runs no AVX instruction, since the processor may have none.
#define BEGIN XORL AX, AX; TESTQ CX, CX; JZ empty
#define LOOP ADDQ $8, AX; CMPQ AX, CX; JLT next
#define CONSTANT(value, x, y) MOVL $value, DX; VMOVD DX, x; VPBROADCASTD x, y

// func accumulateAVX2(row, other []float32)
TEXT ·accumulateAVX2(SB), NOSPLIT, $0-48
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVQ other_base+24(FP), SI
	BEGIN

next:
	VMOVUPS (DI)(AX*4), Y0
	VADDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	LOOP
	VZEROUPPER

empty:
	RET

DATA gelu<>+0(SB)/4, $0.0000053830
DATA gelu<>+4(SB)/4, $0.0000488906
DATA gelu<>+8(SB)/4, $0.0000380036
DATA gelu<>+12(SB)/4, $0.0032776263
DATA gelu<>+16(SB)/4, $0.0211410061
DATA gelu<>+20(SB)/4, $0.0498673470
DATA gelu<>+24(SB)/4, $1.0
DATA gelu<>+28(SB)/4, $0.5
GLOBL gelu<>(SB), RODATA|NOPTR, $32

#define HORNER(from, coefficient) VMULPS from, Y1, Y2; VADDPS coefficient, Y2, Y2

// func geluAVX2(row []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	BEGIN
	CONSTANT(0x7FFFFFFF, X3, Y3)
	VBROADCASTSS gelu<>+0(SB), Y4
	VBROADCASTSS gelu<>+4(SB), Y5
	VBROADCASTSS gelu<>+8(SB), Y6
	VBROADCASTSS gelu<>+12(SB), Y7
	VBROADCASTSS gelu<>+16(SB), Y8
	VBROADCASTSS gelu<>+20(SB), Y9
	VBROADCASTSS gelu<>+24(SB), Y10
	VBROADCASTSS gelu<>+28(SB), Y11

next:
	VMOVUPS (DI)(AX*4), Y0
	VANDPS  Y3, Y0, Y1
	HORNER(Y4, Y5)
	HORNER(Y2, Y6)
	HORNER(Y2, Y7)
	HORNER(Y2, Y8)
	HORNER(Y2, Y9)
	HORNER(Y2, Y10)
	VMULPS  Y2, Y2, Y2
	VMULPS  Y2, Y2, Y2
	VMULPS  Y2, Y2, Y2
	VMULPS  Y2, Y2, Y2
	VDIVPS  Y2, Y1, Y2
	VADDPS  Y1, Y0, Y0
	VSUBPS  Y2, Y0, Y0
	VMULPS  Y11, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	LOOP
	VZEROUPPER

empty:
	RET

// func decayAVX2(row []float32, top, scale float32)
TEXT ·decayAVX2(SB), NOSPLIT, $0-32
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	BEGIN
	VBROADCASTSS top+24(FP), Y4
	VBROADCASTSS scale+28(FP), Y5
	CONSTANT(0x40800000, X6, Y6) // 4
	CONSTANT(0x41400000, X7, Y7) // 12
	CONSTANT(0x42700000, X8, Y8) // 60
	VADDPS Y8, Y8, Y9            // 120

next:
	VSUBPS  (DI)(AX*4), Y4, Y0
	VMULPS  Y5, Y0, Y0
	VMINPS  Y0, Y6, Y0
	VMULPS  Y0, Y0, Y1
	VMULPS  Y7, Y1, Y2
	VADDPS  Y9, Y2, Y2
	VADDPS  Y8, Y1, Y1
	VMULPS  Y0, Y1, Y1
	VSUBPS  Y1, Y2, Y0
	VADDPS  Y1, Y2, Y2
	VDIVPS  Y2, Y0, Y0
	VMULPS  Y0, Y0, Y0
	VMULPS  Y0, Y0, Y0
	VMULPS  Y0, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	LOOP
	VZEROUPPER

empty:
	RET

// func momentsAVX2(row []float32) (sum, squares float64)
TEXT ·momentsAVX2(SB), NOSPLIT, $0-40
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVQ $0, sum+24(FP)
	MOVQ $0, squares+32(FP)
	BEGIN
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1

next:
	VCVTPS2PD   (DI)(AX*4), Y2
	VCVTPS2PD   16(DI)(AX*4), Y3
	VADDPD      Y2, Y3, Y4
	VMULPD      Y2, Y2, Y2
	VFMADD231PD Y3, Y3, Y2
	VADDPD      Y4, Y0, Y0
	VADDPD      Y2, Y1, Y1
	LOOP
	VHADDPD      Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VMOVLPD      X0, sum+24(FP)
	VMOVHPD      X0, squares+32(FP)
	VZEROUPPER

empty:
	RET

// func normalizeAVX2(row, gain, bias []float32, mean, scale float32)
TEXT ·normalizeAVX2(SB), NOSPLIT, $0-80
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVQ gain_base+24(FP), SI
	MOVQ bias_base+48(FP), BX
	BEGIN
	VBROADCASTSS mean+72(FP), Y1
	VBROADCASTSS scale+76(FP), Y2

next:
	VMOVUPS (DI)(AX*4), Y0
	VSUBPS  Y1, Y0, Y0
	VMULPS  Y2, Y0, Y0
	VMULPS  (SI)(AX*4), Y0, Y0
	VADDPS  (BX)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	LOOP
	VZEROUPPER

empty:
	RET

// func largestAVX2(row []float32) float32
TEXT ·largestAVX2(SB), NOSPLIT, $0-28
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVL $0, ret+24(FP)
	BEGIN
	CONSTANT(0x7FFFFFFF, X2, Y2)
	VXORPS Y0, Y0, Y0

next:
	VANDPS (DI)(AX*4), Y2, Y1
	VMAXPS Y1, Y0, Y0
	LOOP
	FOLD(VMAXPS)
	VMOVSS X0, ret+24(FP)
	VZEROUPPER

empty:
	RET

// func roundAVX2(into []int8, row []float32, factor float32) int32
TEXT ·roundAVX2(SB), NOSPLIT, $0-60
	MOVQ into_base+0(FP), SI
	MOVQ row_base+24(FP), DI
	MOVQ row_len+32(FP), CX
	MOVL $0, ret+56(FP)
	BEGIN
	VBROADCASTSS factor+48(FP), Y3
	VPXOR        Y0, Y0, Y0

next:
	VMULPS       (DI)(AX*4), Y3, Y1
	VCVTPS2DQ    Y1, Y1
	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y1, X2
	VPACKSSDW    X2, X1, X1
	VPACKSSWB    X1, X1, X1
	VMOVQ        X1, (SI)(AX*1)
	LOOP
	FOLD(VPADDD)
	VMOVSS       X0, ret+56(FP)
	VZEROUPPER

empty:
	RET

// func rescaleAVX2(row []float32, sums []int32, scales, bias []float32, excess int32, scale float32)
TEXT ·rescaleAVX2(SB), NOSPLIT, $0-104
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	MOVQ sums_base+24(FP), SI
	MOVQ scales_base+48(FP), BX
	MOVQ bias_base+72(FP), DX
	BEGIN
	VBROADCASTSS excess+96(FP), Y1
	VBROADCASTSS scale+100(FP), Y2

next:
	VMOVDQU   (SI)(AX*4), Y0
	VPSUBD    Y1, Y0, Y0
	VCVTDQ2PS Y0, Y0
	VMULPS    Y2, Y0, Y0
	VMULPS    (BX)(AX*4), Y0, Y0
	VADDPS    (DX)(AX*4), Y0, Y0
	VMOVUPS   Y0, (DI)(AX*4)
	LOOP
	VZEROUPPER

empty:
	RET
