// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Writes machine code, right or wrong, where there is no compiler: for the
/// self-test and the unit tests.

#ifndef R600_CLOVER_TOOLS_ASSEMBLER_H
#define R600_CLOVER_TOOLS_ASSEMBLER_H

#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Program.h"
#include <cstring>

namespace r600::isa::assembler {

using namespace encoding;
using Words = std::vector<uint32_t>;

inline Words operator+(Words First, const Words &Second) {
  First.insert(First.end(), Second.begin(), Second.end());
  return First;
}

constexpr uint32_t gpr(unsigned Index, unsigned Chan = 0) {
  return alu::Sel(Index) | alu::Chan(Chan);
}
constexpr uint32_t constant(unsigned Index, unsigned Chan = 0) {
  return gpr(128 + Index, Chan);
}
constexpr uint32_t One = 250, Literal = source::Literal;

/// An ALU instruction that writes \p To. \p Bits go into its second word.
inline Words op(AluOp Op, uint32_t To, std::array<uint32_t, 3> From,
                uint32_t Bits = alu::Write1(1)) {
  auto Code = uint32_t(Op);
  uint32_t Target =
      alu::DstGpr1(alu::Sel.get(To)) | alu::DstChan1(alu::Chan.get(To));
  if (Code >= alu::FirstLdsCode)
    Bits = alu::Op3Inst1(alu::LdsInst) | alu::LdsOp1(Code);
  else if (Code >= alu::FirstOp3Code)
    Bits = (Bits & ~alu::Write1(1)) | Target | alu::Op3Inst1(Code) | From[2];
  else
    Bits |= Target | alu::Op2Inst1(Code);
  return {alu::SrcA(From[0]) | alu::SrcB(From[1]), Bits};
}

inline Words bundle(Words Instructions, const Words &Literals = {}) {
  Instructions.end()[-2] |= alu::Last(1);
  return Instructions + Literals;
}

inline Words set(uint32_t To, uint32_t Value) {
  return bundle(op(AluOp::MOV, To, {Literal}), {Value, 0});
}

/// Reads the value at the address in R\p From.x into R\p To.x.
inline Words load(unsigned To, unsigned From, unsigned Buffer = 1,
                  unsigned Format = 0x0D) {
  return {fetch::Resource(Buffer) | fetch::SrcGpr(From),
          fetch::DstGpr1(To) | fetch::DstSel1(07770) |
              fetch::DataFormat1(Format) | fetch::NumFormat1(1),
          0, 0};
}

class Code {
public:
  /// With \p LocksConstants, it can read the first 16 elements of buffer 0.
  Code &compute(const Words &Bundles, CfOp Op = CfOp::ALU,
                bool LocksConstants = true) {
    return add(cf_alu::ModeA(LocksConstants),
               cf_alu::Inst1(uint32_t(Op)) |
                   cf_alu::Count1((Bundles.size() / 2) - 1),
               Bundles);
  }

  Code &read(const Words &Fetches, CfOp Op = CfOp::TC) {
    return add(0,
               cf::Inst1(uint32_t(Op)) | cf::Count1((Fetches.size() / 4) - 1),
               Fetches);
  }

  Code &control(CfOp Op, unsigned Target = 0, unsigned Pops = 0) {
    return add(Target, cf::Inst1(uint32_t(Op)) | cf::PopCount1(Pops));
  }

  /// Writes R\p Data.x to the dword that R\p Index.x numbers.
  Code &store(unsigned Data, unsigned Index, unsigned Rat = 0,
              RatOp Op = RatOp::STORE_RAW) {
    using namespace cf_export;
    return add(RatId(Rat) | RatInst(uint32_t(Op)) | Indexed(1) | Ack(1) |
                   DataGpr(Data) | IndexGpr(Index),
               cf::Inst1(uint32_t(CfOp::MEM_RAT)) | CompMask1(1) | Mark1(1));
  }

  /// Writes R\p Data.xy by the other path, as a compiler does.
  Code &storePair(unsigned Data, unsigned Index, const Chip &C) {
    using namespace cf_export;
    RatOp Op = C.has(Chip::Cayman) ? RatOp::STORE_DWORD : RatOp::STORE_RAW;
    return add(RatInst(uint32_t(Op)) | Indexed(1) | DataGpr(Data) |
                   IndexGpr(Index),
               cf::Inst1(uint32_t(CfOp::MEM_RAT_CACHELESS)) | CompMask1(3));
  }

  Code &spill(unsigned Element) {
    using namespace cf_export;
    return add(ArrayBase(Element) | ElemSize(3),
               cf::Inst1(uint32_t(CfOp::MEM_SCRATCH)) | CompMask1(15));
  }

  std::vector<uint8_t> finish(const Chip &C) const {
    Words All = Instructions +
                Words{0, cf::Barrier1(1) | (C.has(Chip::Cayman)
                                                ? cf::Inst1(uint32_t(CfOp::END))
                                                : cf::EndOfProgram1(1))};
    for (size_t I = 0; I != Clauses.size(); ++I) {
      if (Clauses[I].empty())
        continue;
      All.resize(alignUp(All.size(), 4));
      All[2 * I] |= All.size() / 2;
      All = All + Clauses[I];
    }
    std::vector<uint8_t> Bytes(All.size() * 4);
    std::memcpy(Bytes.data(), All.data(), Bytes.size());
    return Bytes;
  }

private:
  Code &add(uint32_t First, uint32_t Second, const Words &Clause = {}) {
    Instructions = Instructions + Words{First, Second | cf::Barrier1(1)};
    Clauses.push_back(Clause);
    return *this;
  }

  Words Instructions;
  std::vector<Words> Clauses;
};

} // namespace r600::isa::assembler

#endif // R600_CLOVER_TOOLS_ASSEMBLER_H
