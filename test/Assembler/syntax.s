; Each form of instruction reads back as it was written.
; RUN: %clover %s -o %t
; RUN: clover-objdump %t | sed -nE 's/^  [0-9a-f]{4}  +//p' > %t.listed
; RUN: sed -nE 's/^ +//p' %s | diff - %t.listed

.kernel forms
.needs larger-chip ; It uses what no launch has.
.gprs 24
.stack 2
.lds 64
.scratch 320
  ALU
      x: MUL_IEEE R1.x, -R2.x, |R3.y| *2 CLAMP
    | y: ADD R1.y, -|CB0[3].w|, -(0x3fc00000) /2
    | z: MOV _, -(0x3f800000) *4
    | w: MULADD_IEEE R124.w, 0x3f000000, 0, -R2.x BS:4
    | t: RECIP_IEEE _.z, CB0[3].z
      x: BFE_UINT R1.x, PV.z, PS, 0xffffffff
    | y: ADD_INT R1.y, HW_WAVE_ID, SE_ID
    | t: MOV _, R124.w
      x: ADD_INT R1.x, L.y(7), L.x(0)
      x: MOVA_INT _, 2
      y: MOV R[4+AR].y, R[8+AR].z
      x: PRED_SETGT_INT _, R1.x, 1 UPDATE_PRED
      x: MOV R1.x, 1 IF_PRED
    | y: MOV R1.y, 1 IF_NOT_PRED
  ALU CB0[16:31], CB3[32:63]
      x: ADD_INT R1.x, CB3[63].x, CB0[16].y
  ALU _, CB1[0:15]
      x: MOV R1.x, CB1[2].x
  ALU_EXTENDED CB2[0:31], CB4[0:15]
  ALU
      x: MULADD R1.x, CB0[40].x, CB2[31].x, R0.x
      x: ADD R1.x, CB4[1].x, CB1[0].x
  ALU
      x: LDS_WRITE_REL _, R0.x, R0.y, R0.z OFFSET:45
      x: LDS_READ2_RET OQA, 0, 4
      x: ADD_INT R1.x, OQA, OQB
      x: ADD_INT R1.x, OQAP, OQBP
      x: ADD_64 R2.x, R3.y, R4.y
    | y: ADD_64 R2.y, R3.x, R4.x
      x: GROUP_BARRIER _
  TC
    VFETCH R1.wz01, R0.y+65535 RESOURCE:1 FORMAT:32_32_32_32 REREAD
    VFETCH R2.x___, R0.w+0 RESOURCE:160 FORMAT:8_8_8_8 NORMALIZED SIGNED
    VFETCH R3.x___, R0.w+0 RESOURCE:2 FORMAT:16_FLOAT SCALED
    VFETCH R4.xyzw, R0.x+4 RESOURCE:4 FORMAT:resource
    READ_SCRATCH R5.xy__, SCRATCH[3] DWORDS:4
    READ_SCRATCH R6.xyzw, SCRATCH[1+R0.z] DWORDS:4 LAST:18
    SAMPLE_L R7.xyzw, R0.xyz0 RESOURCE:5 SAMPLER:17 DX:-16 DZ:15 NORMALIZED:xy
    LD R8.___x, R0.x000 RESOURCE:4 SAMPLER:0
  MEM_SCRATCH SCRATCH[2+R1.x] DWORDS:4 LAST:17, R2.x_z_ ACK
  LOOP_START_DX10 0x0070
  ALU_PUSH_BEFORE
      x: PRED_SETNE_INT _, R1.x, 0 UPDATE_EXEC
  JUMP 0x0068 POP:1
  LOOP_BREAK 0x0068
  POP 0x0068 POP:1
  LOOP_END 0x0048
  MEM_RAT MAX_UINT RAT11[R23], R3.xyzw
  WAIT_ACK
  MEM_RAT_CACHELESS STORE_RAW RAT0[R1], R0.xy__ END
.end_kernel
