; Breaks each static rule that assembly can break, after code that keeps it. The
; assembler runs the card's own validator.
; RUN: not %clover %s -o %t 2>&1 | FileCheck --implicit-check-not=error: %s

.macro next stack=2
  NOP END
.end_kernel
.kernel k\@
.gprs 8
.stack \stack
.endm

.kernel first
next
ALU
  x: MOV R7.x, R7.x
  x: MOV R123.x, R7.x
  x: CNDE R122.x, R7.x, 0, 0
  x: MOV R8.x, R7.x
; CHECK: rules.s:[[@LINE-1]]:3: error: R8 is used, but the kernel declares 8 GPRs [gpr-count]
next
ALU
  x: MOV R7.x, R123.x
; CHECK: rules.s:[[@LINE-1]]:3: error: {{.*}} [gpr-count]
next
TC
  VFETCH R8.x___, R0.x RESOURCE:1 FORMAT:32
; CHECK: rules.s:[[@LINE-1]]:3: error: {{.*}} [gpr-count]
next
MEM_RAT STORE_RAW RAT0[R8], R0.x___
; CHECK: rules.s:[[@LINE-1]]:1: error: {{.*}} [gpr-count]

next
ALU
  x: ADD R1.x, 0, 0
| t: ADD R1.x, 0, 0
  x: ADD R1.x, 0, 0
| t: FMA R2.x, 0, 0, R0.x
; CHECK: rules.s:[[@LINE-1]]:1: error: FMA cannot run in the trans slot [slot]
next
ALU
  x: SIN R1.x, 0
| t: COS R1.y, 0
; CHECK: rules.s:[[@LINE-1]]:1: error: COS has no free slot in its bundle [slot]
next
ALU
  y: ADD_64 R1.y, 0, 0
; CHECK: rules.s:[[@LINE-1]]:3: error: ADD_64 must fill slots x and y, or z and w [slot]
next
ALU
  x: LDS_WRITE _, 0, 0
  y: LDS_WRITE _, 0, 0
; CHECK: rules.s:[[@LINE-1]]:3: error: LDS_WRITE runs only in slot x [slot]

next
ALU
  x: MOVA_INT _, 0
  y: MOV R1.y, R[2+AR].y
  x: MOVA_INT _, 0
| y: MOV R1.y, R[2+AR].y
; CHECK: rules.s:[[@LINE-1]]:1: error: AR is read in a bundle that sets it [address-register]
next
ALU
  x: MOVA_INT _, 0
; CHECK: rules.s:[[@LINE-1]]:3: error: a bundle sets AR twice [address-register]
| y: MOVA_INT _, 0
next
ALU
  x: PRED_SETE_INT _, 0, 0 UPDATE_PRED
  x: PRED_SETE_INT _, 0, 0 UPDATE_PRED
| y: PRED_SETE_INT _, 0, 0
; CHECK: rules.s:[[@LINE-1]]:1: error: a bundle has two PRED_SET instructions [predicate]

next
ALU
  t: INT_TO_FLT R1.x, R0.x CLAMP
  x: SETE_DX10 R1.x, -R0.x, 0
  x: SETE_DX10 R1.x, R0.x, 0 CLAMP
; CHECK: rules.s:[[@LINE-1]]:3: error: SETE_DX10 has a float modifier on an integer [modifier]

.macro dot last
  x: DOT4 _, 0, 0 CLAMP
| y: DOT4 _, 0, 0 CLAMP
| z: DOT4 _, 0, 0 CLAMP
| w: DOT4 _, 0, 0 \last
.endm
next
ALU
dot CLAMP
dot
; CHECK: error: the slots of DOT4 differ in their output modifiers [modifier]
next
ALU
dot CLAMP
  x: MOV R1.x, PV.x
dot CLAMP
  x: MOV R1.x, PV.y
; CHECK: rules.s:[[@LINE-1]]:3: error: PV.y is read, but DOT4 leaves it undefined [clause-state]
next
ALU
  x: MOVA_INT _, 0
  x: MOV R1.x, PV.x
; CHECK: rules.s:[[@LINE-1]]:3: error: PV.x is read, but MOVA_INT leaves it undefined [clause-state]

next
MEM_RAT ADD RAT0[R1], R0.xyzw
MEM_RAT_CACHELESS ADD RAT0[R1], R0.xyzw
; CHECK: rules.s:[[@LINE-1]]:1: error: ADD cannot pass the cache by [rat-operation]
next
MEM_RAT STORE_RAW RAT0[R1], R0.x___
MEM_RAT STORE_RAW RAT0[R1], R0.xy__
; CHECK: rules.s:[[@LINE-1]]:1: error: through the cache, STORE_RAW writes only x [rat-operation]
next
.arg read-image
TC
  LD R1.xyzw, R0.xyz0 RESOURCE:4
VC
  LD R1.xyzw, R0.xyz0 RESOURCE:4
; CHECK: rules.s:[[@LINE-1]]:3: error: LD needs the texture cache [encoding]

.macro forgets writer, source
next
ALU
  x: \writer
  x: MOV R1.x, \source
ALU
  x: MOV R1.x, \source
.endm
forgets "MOV R1.x, 1", PV.x
forgets "MOV R125.x, 1", R125.x
forgets "MOVA_INT _, 0", "R[2+AR].x"
; CHECK: :6:3: error: PV or PS is read, but {{.*}} [clause-state]
; CHECK: :6:3: error: the temporary R125 is read before {{.*}} [clause-state]
; CHECK: :6:3: error: AR is read before {{.*}} [clause-state]
next
TC
  VFETCH R1.x___, R0.x RESOURCE:1 FORMAT:32
TC
  VFETCH R2.x___, R1.x RESOURCE:1 FORMAT:32
  VFETCH R3.x___, R2.x RESOURCE:1 FORMAT:32
; CHECK: rules.s:[[@LINE-1]]:3: error: a fetch takes its address from another {{.*}} [clause-state]

next
ALU
  x: LDS_READ_RET OQA, 0
  x: MOV R1.x, OQAP
  x: MOV R1.x, OQAP
; CHECK: rules.s:[[@LINE-1]]:3: error: the LDS queue is read while empty [lds-queue]
next
ALU
; CHECK: rules.s:[[@LINE-1]]:1: error: the clause leaves results {{.*}} [lds-queue]
  x: LDS_READ_RET OQA, 0
next
ALU
  x: LDS_READ2_RET OQA, 0, 4
  x: MOV R1.x, OQAP
| y: MOV R1.y, OQBP
  x: LDS_READ2_RET OQA, 0, 4
  x: MOV R1.x, OQAP
  y: MOV R1.y, OQBP
; CHECK: rules.s:[[@LINE-1]]:3: error: the LDS queue is read while empty [lds-queue]
next
ALU
  x: LDS_READ_RET OQA, 0
  x: MOV R1.x, OQAP
| y: MOV R1.y, OQA
; CHECK: rules.s:[[@LINE-1]]:1: error: a bundle both pops the LDS queue and leaves it [lds-queue]

next
ALU
  x: MOV R1.x, R2.x BS:0
| y: MOV R1.y, R3.x BS:2
  x: MOV R1.x, R2.x
| y: MOV R1.y, R3.x
  x: MOV R1.x, R2.x BS:0
| y: MOV R1.y, R3.x BS:0
; CHECK: rules.s:[[@LINE-1]]:1: error: two GPRs are read on channel x in cycle 0 [read-port]
next
ALU
  x: MULADD R1.x, R2.x, R3.x, R4.x
| y: MOV R1.y, R5.x
; CHECK: rules.s:[[@LINE-1]]:1: error: {{.*}} [read-port]
next
ALU
  t: MULLO_INT R1.x, 1, R2.x BS:0
  t: MULLO_INT R1.x, 1, R2.x BS:4
; CHECK: rules.s:[[@LINE-1]]:3: error: its slot has no bank swizzle 4 [bank-swizzle]
next
ALU
  x: MOV R1.x, 0
| t: MULADD R2.x, 1, R0.x, R3.x BS:0
; CHECK: rules.s:[[@LINE-1]]:1: error: the trans slot reads source 2 in cycle 0, {{.*}} [bank-swizzle]
next
ALU
  x: MULADD R1.x, CB0[0].x, CB0[1].x, CB0[1].y
  x: MULADD R1.x, CB0[0].x, CB0[1].x, CB0[1].z
; CHECK: rules.s:[[@LINE-1]]:3: error: {{.*}} [constant-port]

next stack=1
.rept 3
PUSH 1f
1:
.endr
PUSH 1f
; CHECK: rules.s:[[@LINE-1]]:1: error: the stack needs 2 entries, but the kernel declares 1 [stack-size]
1: POP 1f POP:4
1:

next
LOOP_START_DX10 3f
1: LOOP_BREAK 2f
2: LOOP_END 1b
3:
0: LOOP_START_DX10 3f
LOOP_END 0b
; CHECK: rules.s:[[@LINE-1]]:1: error: LOOP_END does not nest {{.*}} [control-flow]
3:
next
POP 1f POP:1
; CHECK: rules.s:[[@LINE-1]]:1: error: POP does not nest {{.*}} [control-flow]
1:
next
PUSH 1f
1: NOP END
; CHECK: rules.s:[[@LINE-1]]:4: error: the program ends inside a loop or a push [control-flow]
.end_kernel
