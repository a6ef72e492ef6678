; What instructions give where the compiler's code does not show it.
; RUN: %clover %s -o %t

.macro begin name
.kernel \name
.gprs 8
.stack 1
.lds 16
.arg global NAME:"out" TYPE:"uint*"
ALU
.endm

; Stores all of R3.
.macro finish
ALU
  x: LSHR_INT R4.x, CB0[2].y, 2
MEM_RAT_CACHELESS STORE_RAW RAT0[R4], R3.xyzw END
.end_kernel
.endm

; RUN: clover-run --hex %t media zeros:4 | grep -i 'ff000203.*110 .*2000a.*40000000'
begin media
  x: LERP_UINT R3.x, 0xff000102, 0xff010204, 0x100
  y: SAD_ACCUM_UINT R3.y, 0x01ff0000, 0x03000005, 10
  z: SAD_ACCUM_HI_UINT R3.z, 1, 3, 10
  w: UBYTE2_FLT R3.w, 0x01020304
finish

; RUN: clover-run %t trans_writes_last zeros:4 | grep '= 1 '
begin trans_writes_last
  x: MOV R3.x, 0
| t: MOV R3.x, 1
finish

; RUN: clover-run %t paired_read zeros:4 | grep '= 42 '
begin paired_read
  x: LDS_WRITE _, 0, 50
  x: LDS_WRITE _, 8, 8
  x: LDS_READ2_RET OQA, 0, 8
  x: SUB_INT R3.x, OQAP, OQBP
finish

; A bundle pops once.
; RUN: clover-run %t one_pop zeros:4 | grep '= 100 8 '
begin one_pop
  x: LDS_WRITE _, 0, 50
  x: LDS_WRITE _, 8, 8
  x: LDS_READ_RET OQA, 0
  x: LDS_READ_RET OQA, 8
  x: ADD_INT R3.x, OQAP, 50
| z: MOV R3.z, OQAP
  y: MOV R3.y, OQAP
finish

; RUN: clover-run --hex %t narrowed zeros:4 | grep '= 40400000 00000000 '
begin narrowed
  x: FLT64_TO_FLT32 R3.x, 0x40080000
| y: FLT64_TO_FLT32 R3.y, 0
finish

; RUN: clover-run %t clause_leaves_loop zeros:4 | grep '= 5 '
begin clause_leaves_loop
  x: MOV R3.x, 0
LOOP_START_DX10 2f
1: ALU_BREAK
  x: ADD_INT R3.x, R3.x, 1
  x: PRED_SETNE_INT _, R3.x, 5 UPDATE_EXEC
LOOP_END 1b
2:
finish

; The assembler's own choices: floats, negative integers, names, bank swizzles.
; RUN: clover-run %t spelling zeros:4 | grep '= 3 4294967289 30 9$'
.set six, 6
begin spelling
  x: MUL_IEEE _, -1.5, -(2.0)
  x: FLT_TO_INT R3.x, PV.x
| y: sub_int r3.y, -1, six
| z: MOV R5.z, (table+4)
  w: MOV R5.w, 4
| t: MOV R6.w, 5
  x: MOV R7.x, R6.w
| w: ADD_INT R3.w, R5.w, R6.w
TC
  VFETCH R3.__x_, R5.z+4 RESOURCE:2 FORMAT:8
finish
table: .byte 0, 0, 0, 0, 0, 0, 0, 0, 30

; RUN: clover-run %t indexed zeros:4 5 | grep '= 7 '
; RUN: not clover-run %t indexed zeros:4 6 2>&1 | grep -F '[gpr-count]'
; RUN: not clover-run %t indexed zeros:4 -3 2>&1 | grep -F '[gpr-count]'
begin indexed
.arg scalar TYPE:"int"
  x: MOV R7.x, 7
  x: MOVA_INT _, CB0[2].z
  x: MOV R3.x, R[2+AR].x
finish

; RUN: clover-run %t lds_write zeros:4 12
; RUN: not clover-run %t lds_write zeros:4 16 2>&1 | grep -F '[lds-size]'
begin lds_write
.arg scalar TYPE:"int"
  x: LDS_WRITE _, CB0[2].z, 1
finish
