; A mistake is an error at its place, and nothing is written.
; RUN: rm -f %t && not %clover %s -o %t 2>&1 | FileCheck --implicit-check-not=error: %s
; RUN: test ! -e %t

.macro next
  NOP END
.end_kernel
.kernel k\@
.endm

ALU
; CHECK: errors.s:[[@LINE-1]]:1: error: an instruction must stand between .kernel and .end_kernel
.gprs 4
; CHECK: errors.s:[[@LINE-1]]:1: error: no kernel is open
.chip rv770
; CHECK: errors.s:[[@LINE-1]]:7: error: unknown chip 'rv770'; choose one of aruba
.section .AMDGPU.config
; CHECK: errors.s:[[@LINE-1]]:10: error: the assembler writes this section

.kernel lines
.gprs 125
; CHECK: errors.s:[[@LINE-1]]:7: error: expected a number of GPRs from 1 to 124
.lds 32769
; CHECK: errors.s:[[@LINE-1]]:6: error: expected a number of bytes from 0 to 32768
.gprs 0x
; CHECK: errors.s:[[@LINE-1]]:7: error: invalid hexadecimal number
.rept -0x
; CHECK: errors.s:[[@LINE-1]]:8: error: invalid hexadecimal number
"":
; CHECK: errors.s:[[@LINE-1]]:1: error: expected the label's name
.arg pointer
; CHECK: errors.s:[[@LINE-1]]:6: error: expected a kind of argument, one of scalar,
.arg global NAME:out
; CHECK: errors.s:[[@LINE-1]]:18: error: expected a string
.long 0
; CHECK: errors.s:[[@LINE-1]]:1: error: '.long' cannot stand in a kernel
ALU_PUSH_BEFOR
; CHECK: errors.s:[[@LINE-1]]:1: error: unknown instruction 'ALU_PUSH_BEFOR'; did you mean 'ALU_PUSH_BEFORE'?
END
; CHECK: errors.s:[[@LINE-1]]:1: error: cypress has no END; write 'NOP END'
MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: an ALU instruction needs a slot, as in 'x: MOV'
x: ADD_IMT R0.x, 1, 1
; CHECK: errors.s:[[@LINE-1]]:4: error: unknown instruction 'ADD_IMT'; did you mean 'ADD_INT'?
| v: MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:3: error: expected a slot
x: MOV R128.x, 1
; CHECK: errors.s:[[@LINE-1]]:8: error: expected one of R0 to R127
x: MOV R0.y, 1
; CHECK: errors.s:[[@LINE-1]]:8: error: slot x writes only the channel of that name
x: MOV R0.x, R1.q
; CHECK: errors.s:[[@LINE-1]]:14: error: expected one channel
x: MOV R0.x, T1.x
; CHECK: errors.s:[[@LINE-1]]:14: error: unknown source 'T1.x'
x: ADD R0.x, R1.x
; CHECK: errors.s:[[@LINE-1]]:18: error: expected ',' and another operand
x: MOV R0.x, R1.x, R1.y
; CHECK: errors.s:[[@LINE-1]]:18: error: too many operands
x: MOV R0.x, 0x100000000
; CHECK: errors.s:[[@LINE-1]]:14: error: the number does not fit 32 bits
x: MOV R0.x, 1e39
; CHECK: errors.s:[[@LINE-1]]:14: error: the number is no float
x: MOV R0.x, (1.5*1.5)
; CHECK: errors.s:[[@LINE-1]]:18: error: expected ')': there is no arithmetic on floats
x: ADD_INT R0.x, -R1.x, 1
; CHECK: errors.s:[[@LINE-1]]:18: error: ADD_INT has a float modifier on an integer
x: MULADD R0.x, |R1.x|, 1, 1
; CHECK: errors.s:[[@LINE-1]]:17: error: an instruction of three sources takes no absolute values
x: MULADD _, 1, 1, 1
; CHECK: errors.s:[[@LINE-1]]:11: error: an instruction of three sources always writes a register
x: LDS_READ_RET R0.x, 0
; CHECK: errors.s:[[@LINE-1]]:17: error: the result of LDS_READ_RET is OQA
x: MOV R0.x, 1 UPDATE_EXEC
; CHECK: errors.s:[[@LINE-1]]:16: error: 'UPDATE_EXEC' is no modifier of this statement
x: MOV R0.x, 1 BS:1 BS:2
; CHECK: errors.s:[[@LINE-1]]:21: error: 'BS' is given twice
x: MOV R0.x, 1 *2 *4
; CHECK: errors.s:[[@LINE-1]]:19: error: '*4' is no modifier of this statement
VFETCH R0.xyzw, R1.x+65536 RESOURCE:1 FORMAT:32
; CHECK: errors.s:[[@LINE-1]]:22: error: expected an offset from 0 to 65535
VFETCH R0.xy, R1.x RESOURCE:1 FORMAT:32
; CHECK: errors.s:[[@LINE-1]]:8: error: expected a dot and four of
VFETCH R0.xyzw, R1.x RESOURCE:1 FORMAT:24
; CHECK: errors.s:[[@LINE-1]]:40: error: expected a format
VFETCH R0.xyzw, R1.x FORMAT:32
; CHECK: errors.s:[[@LINE-1]]:1: error: VFETCH needs a RESOURCE and a FORMAT
MEM_RAT STORE_RAW RAT12[R0], R1.x___
; CHECK: errors.s:[[@LINE-1]]:19: error: expected one of RAT0 to RAT11
MEM_RAT STORE_RAW RAT0[R0], R1.y___
; CHECK: errors.s:[[@LINE-1]]:29: error: a write takes each channel in its own place
ALU CB0[1:16]
; CHECK: errors.s:[[@LINE-1]]:5: error: a window is one or two whole lines
again: again:
; CHECK: errors.s:[[@LINE-1]]:8: error: symbol 'again' is already defined

; These need more than one line, so each has a kernel.
next
TC
x: MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: this belongs in a clause that ALU starts
next
ALU
; CHECK: errors.s:[[@LINE-1]]:1: error: the clause is empty
next
ALU
| x: MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: there is no bundle above to join
next
ALU
y: MOV R0.y, 1
| x: MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: a bundle has each slot at most once
next
ALU
x: MULADD R0.x, 2, 3, 4
| y: ADD R0.y, 5, 6
; CHECK: errors.s:[[@LINE-1]]:19: error: a bundle has at most four literals
next
ALU
x: ADD R0.x, L.x(2), L.x(3)
; CHECK: errors.s:[[@LINE-1]]:22: error: another literal has that channel
next
ALU
x: ADD R0.x, CB0[0].x, CB0[32].x
x: MOV R0.x, CB0[64].x
; CHECK: errors.s:[[@LINE-1]]:14: error: the constant lies outside the two windows
next
ALU
.rept 64
x: MOV R0.x, 2
.endr
x: MOV R0.x, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: an ALU clause has at most 128 slots
next
TC
.rept 16
LD R0.xyzw, R1.xyzw
.endr
LD R0.xyzw, R1.xyzw
; CHECK: errors.s:[[@LINE-1]]:1: error: a clause has at most 16 fetches
next
ALU
x: SIN R0.x, 1.0
; CHECK: errors.s:[[@LINE-1]]:1: error: SIN runs only in slot t
next
ALU
t: MOV R0.y, 1
; CHECK: errors.s:[[@LINE-1]]:1: error: MOV would run in slot y, as that is free
next
JUMP nowhere
; CHECK: errors.s:[[@LINE-1]]:1: error: this kernel has no label 'nowhere'
next
JUMP inside
; CHECK: errors.s:[[@LINE-1]]:1: error: a branch must lead to a control-flow instruction
ALU
inside: x: MOV R0.x, 1
next
NOP END
WAIT_ACK
; CHECK: errors.s:[[@LINE-1]]:1: error: the program has ended before this
next
WAIT_ACK
.end_kernel
; CHECK: errors.s:[[@LINE-1]]:1: error: the program lacks its last instruction, 'NOP END'

.kernel ""
; CHECK: errors.s:[[@LINE-1]]:9: error: expected the kernel's name
.end_kernel

.kernel misaligned
; CHECK: errors.s:[[@LINE-1]]:9: error: an alignment is not a power of two
.arg scalar ALIGN:3
NOP END
.end_kernel

.globl table
table: .long 1
.kernel lines
; CHECK: errors.s:[[@LINE-1]]:9: error: symbol 'lines' is already defined
; CHECK: errors.s:[[@LINE-2]]:9: error: the kernel has no .end_kernel
; CHECK: errors.s:[[@LINE-4]]:1: error: only a kernel can be global
