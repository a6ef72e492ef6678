//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The instructions that Clover's code generator needs beyond the backend's.
//
//===----------------------------------------------------------------------===//

let SubtargetPredicate = isEGorCayman, hasSideEffects = 1, mayLoad = 1,
    mayStore = 1 in {

// Carries one of CloverOperations.h through instruction selection.
def CLOVER_OPERATION : InstR600ISA<
    (outs R600_Reg32:$x, R600_Reg32:$y, R600_Reg32:$z, R600_Reg32:$w),
    (ins variable_ops), "CLOVER_OPERATION"> {
  let isPseudo = 1;
}

} // End hasSideEffects = 1

let SubtargetPredicate = isEGorCayman in {

def SQRT_IEEE : R600_1OP<0x8A, "SQRT_IEEE", [], TransALU>;
def PRED_SETGT_UINT : R600_2OP<0x1E, "PRED_SETGT_UINT", []>;
def PRED_SETGE_UINT : R600_2OP<0x1F, "PRED_SETGE_UINT", []>;

def LERP_UINT : R600_3OP<0x0B, "LERP_UINT", [], VecALU>;
def BYTE_ALIGN_INT : R600_3OP<0x0D, "BYTE_ALIGN_INT", [], VecALU>;
def SAD_ACCUM_UINT : R600_3OP<0x0E, "SAD_ACCUM_UINT", [], VecALU>;
def SAD_ACCUM_HI_UINT : R600_3OP<0x0F, "SAD_ACCUM_HI_UINT", [], VecALU>;
def UBYTE0_FLT : R600_1OP<0xA4, "UBYTE0_FLT", [], VecALU>;
def UBYTE1_FLT : R600_1OP<0xA5, "UBYTE1_FLT", [], VecALU>;
def UBYTE2_FLT : R600_1OP<0xA6, "UBYTE2_FLT", [], VecALU>;
def UBYTE3_FLT : R600_1OP<0xA7, "UBYTE3_FLT", [], VecALU>;

def LDS_READ2_RET
    : R600_LDS_1A1D<0x34, (outs R600_Reg32:$dst), "LDS_READ2_RET", [], "OQAP, ">;

// Each of these is one slot of an instruction that takes two or four.
// The second dword goes right after the first.
let offset = 1 in
def LDS_WRITE_REL : R600_LDS_1A2D_NORET<0x0E, "LDS_WRITE_REL", []>;

let OtherPredicates = [FMA] in {
def ADD_64 : R600_2OP<0xCB, "ADD_64", [], VecALU>;
def MUL_64 : R600_2OP<0xCA, "MUL_64", [], VecALU>;
def FMA_64 : R600_3OP<0x0A, "FMA_64", [], VecALU>;
def SETE_64 : R600_2OP<0xB8, "SETE_64", [], VecALU>;
def SETNE_64 : R600_2OP<0xB9, "SETNE_64", [], VecALU>;
def SETGT_64 : R600_2OP<0xBA, "SETGT_64", [], VecALU>;
def SETGE_64 : R600_2OP<0xBB, "SETGE_64", [], VecALU>;
def FLT64_TO_FLT32 : R600_1OP<0xCD, "FLT64_TO_FLT32", [], VecALU>;
def FLT32_TO_FLT64 : R600_1OP<0xCE, "FLT32_TO_FLT64", [], VecALU>;
}

def WAIT_ACK : CF_CLAUSE_EG<0x1A, (ins), "WAIT_ACK"> {
  let ADDR = 0;
  let COUNT = 0;
  let POP_COUNT = 0;
}

// The emitter takes the third dword from the third operand.
class CloverFetch<bits<5> opcode, dag extra, string asm> : InstR600ISA<
    (outs R600_Reg128:$dst),
    !con((ins R600_Reg128:$src, i32imm:$word2, RSel:$src_chan, RSel:$x, RSel:$y,
              RSel:$z, RSel:$w, i32imm:$format), extra),
    asm> {
  bits<7> dst;
  bits<7> src;
  bits<2> src_chan;
  bits<3> x;
  bits<3> y;
  bits<3> z;
  bits<3> w;
  bits<6> format;

  let Inst{4-0} = opcode;
  let Inst{7} = 0;
  let Inst{22-16} = src;
  let Inst{23} = 0;
  let Inst{25-24} = src_chan;
  let Inst{38-32} = dst;
  let Inst{40-39} = 0;
  let Inst{43-41} = x;
  let Inst{46-44} = y;
  let Inst{49-47} = z;
  let Inst{52-50} = w;
  let Inst{59-54} = format;
  let Inst{62-61} = 0;
  let VTXInst = 1;
}

// With $typed, the resource gives the format. Otherwise it is of integers.
def VFETCH : CloverFetch<0,
    (ins i32imm:$buffer, i32imm:$typed, i32imm:$integer, i32imm:$mega_fetch,
         i32imm:$mark),
    "  VFETCH $dst.$x$y$z$w, $src.$src_chan + $word2, #$buffer FMT:$format"> {
  bits<8> buffer;
  bits<1> typed;
  bits<1> integer;
  bits<6> mega_fetch;
  bits<1> mark;

  let Inst{6-5} = 2; // No index offset.
  let Inst{15-8} = buffer;
  let Inst{31-26} = mega_fetch;
  let Inst{53} = typed;
  let Inst{60} = integer;
  let Inst{63} = mark; // SRF_MODE_ALL, which integers ignore.
}

def READ_SCRATCH : CloverFetch<2, (ins i32imm:$indexed),
    "  READ_SCRATCH $dst.$x$y$z$w, $src.$src_chan INDEXED:$indexed ARRAY:$word2"> {
  bits<1> indexed;

  let Inst{6-5} = 3; // Four dwords in an element.
  let Inst{10-8} = 0;
  let Inst{11} = 1; // Uncached.
  let Inst{12} = indexed;
  let Inst{15-13} = 0;
  let Inst{31-26} = 0;
  let Inst{53} = 0;
  let Inst{60} = 1;
  let Inst{63} = 0;
}

// With $ack, WAIT_ACK waits for the write.
class CloverExport<dag extra, string asm> : InstR600ISA<(outs),
    !con((ins R600_Reg128:$data, R600_Reg128:$index, i32imm:$mask, i32imm:$ack),
         extra),
    asm # " MASK:$mask ACK:$ack"> {
  bits<7> data;
  bits<7> index;
  bits<4> mask;
  bits<1> ack;

  let Inst{14} = ack;
  let Inst{21-15} = data;
  let Inst{22} = 0;
  let Inst{29-23} = index;
  let Inst{47-44} = mask;
  let Inst{53-48} = 0;
  let Inst{62} = ack;
  let Inst{63} = 1; // Barrier.
  let IsExport = 1;
}

class CloverRAT<bits<8> opcode, string name> : CloverExport<
    (ins i32imm:$rat, i32imm:$operation, i32imm:$ends),
    name # " OP:$operation RAT($rat) $data, $index"> {
  bits<4> rat;
  bits<6> operation;
  bits<1> ends;

  let Inst{3-0} = rat;
  let Inst{9-4} = operation;
  let Inst{12-10} = 0;
  let Inst{13} = 1; // Indexed.
  let Inst{31-30} = 0;
  let Inst{43-32} = 0;
  let Inst{53} = ends; // The program.
  let Inst{61-54} = opcode;
}

def MEM_RAT : CloverRAT<0x56, "MEM_RAT">;
def MEM_RAT_CACHELESS : CloverRAT<0x57, "MEM_RAT_CACHELESS">;

def MEM_SCRATCH : CloverExport<(ins i32imm:$indexed, i32imm:$base, i32imm:$last),
    "MEM_SCRATCH $data, $index INDEXED:$indexed ARRAY:$base+$last"> {
  bits<1> indexed;
  bits<13> base;
  bits<12> last;

  let Inst{12-0} = base;
  let Inst{13} = indexed;
  let Inst{31-30} = 3; // Four dwords in an element.
  let Inst{43-32} = last;
  let Inst{61-54} = 0x50;
}

} // End SubtargetPredicate = isEGorCayman
