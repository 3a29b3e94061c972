//go:build !purego

#include "textflag.h"
#include "fold_amd64.h"

// func addAVX2(row, table []float32, rows []int32, scales []float32)
TEXT ·addAVX2(SB), NOSPLIT, $0-96
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), R8
	MOVQ table_base+24(FP), SI
	MOVQ rows_base+48(FP), BX
	MOVQ rows_len+56(FP), CX
	MOVQ scales_base+72(FP), DX
	SHLQ $2, R8           // a row's bytes
	LEAQ (DI)(R8*1), R9   // the row's end
	TESTQ CX, CX
	JZ   done

columns:
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	XORQ    AX, AX

rows:
	MOVLQSX      (BX)(AX*4), R10
	IMULQ        R8, R10
	VBROADCASTSS (DX)(AX*4), Y2
	VFMADD231PS  (SI)(R10*1), Y2, Y0
	VFMADD231PS  32(SI)(R10*1), Y2, Y1
	INCQ         AX
	CMPQ         AX, CX
	JLT          rows

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	CMPQ    DI, R9
	JLT     columns
	VZEROUPPER

done:
	RET

// exp(x) is 2^n 2^f, where n is the whole number nearest to x log2(e), and 2^f
// is Taylor's polynomial of degree 5, which errs by under 4e-6 of the result.
DATA constants<>+0(SB)/4, $-40.0
DATA constants<>+4(SB)/4, $1.44269504
DATA constants<>+8(SB)/4, $0.00133335581
DATA constants<>+12(SB)/4, $0.00961812911
DATA constants<>+16(SB)/4, $0.0555041087
DATA constants<>+20(SB)/4, $0.240226507
DATA constants<>+24(SB)/4, $0.693147181
DATA constants<>+28(SB)/4, $1.0
GLOBL constants<>(SB), RODATA|NOPTR, $32

// func expAVX2(row []float32) float32
TEXT ·expAVX2(SB), NOSPLIT, $0-28
	MOVQ    row_base+0(FP), DI
	MOVQ    row_len+8(FP), CX
	VMOVUPS (DI), Y0
	MOVQ    $8, AX

largest:
	VMAXPS (DI)(AX*4), Y0, Y0
	ADDQ   $8, AX
	CMPQ   AX, CX
	JLT    largest

	FOLD(VMAXPS)
	VBROADCASTSS X0, Y0

	VBROADCASTSS constants<>+0(SB), Y6
	VBROADCASTSS constants<>+4(SB), Y7
	VBROADCASTSS constants<>+8(SB), Y8
	VBROADCASTSS constants<>+12(SB), Y9
	VBROADCASTSS constants<>+16(SB), Y10
	VBROADCASTSS constants<>+20(SB), Y11
	VBROADCASTSS constants<>+24(SB), Y12
	VBROADCASTSS constants<>+28(SB), Y13
	VXORPS       Y14, Y14, Y14
	XORQ         AX, AX

weights:
	VMOVUPS     (DI)(AX*4), Y1
	VSUBPS      Y0, Y1, Y1
	VCMPPS      $14, Y6, Y1, Y5 // above the cutoff
	VMAXPS      Y6, Y1, Y1
	VMULPS      Y7, Y1, Y1
	VCVTPS2DQ   Y1, Y2          // n
	VCVTDQ2PS   Y2, Y3
	VSUBPS      Y3, Y1, Y1      // f
	VMOVAPS     Y8, Y4
	VFMADD213PS Y9, Y1, Y4
	VFMADD213PS Y10, Y1, Y4
	VFMADD213PS Y11, Y1, Y4
	VFMADD213PS Y12, Y1, Y4
	VFMADD213PS Y13, Y1, Y4
	VPSLLD      $23, Y2, Y2
	VPADDD      Y2, Y4, Y4
	VANDPS      Y5, Y4, Y4
	VMOVUPS     Y4, (DI)(AX*4)
	VADDPS      Y4, Y14, Y14
	ADDQ        $8, AX
	CMPQ        AX, CX
	JLT         weights

	VEXTRACTF128 $1, Y14, X1
	VADDPS       X1, X14, X1
	VHADDPS      X1, X1, X1
	VHADDPS      X1, X1, X1
	VZEROUPPER
	MOVSS        X1, ret+24(FP)
	RET
