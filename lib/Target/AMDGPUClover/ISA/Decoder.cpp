//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns machine code into a Program.
//
//===----------------------------------------------------------------------===//

#include "Encoding.h"
#include "Program.h"
#include <algorithm>
#include <cstring>

namespace r600::isa {

using namespace encoding;

namespace {

/// The dwords of one instruction, and its address.
struct Words {
  uint32_t Address;
  unsigned Count;
  std::array<uint32_t, 4> Word;
  std::optional<Fault> &FirstFault;

  uint32_t operator[](unsigned I) const { return Word[I]; }

  bool require(bool Condition, const char *What) const {
    if (Condition || FirstFault)
      return Condition;
    std::string Text = format("unknown %s in", What);
    for (unsigned I = 0; I != Count; ++I)
      Text += format(" %08x", Word[I]);
    FirstFault.emplace("encoding", Address, Text);
    return false;
  }
};

class Decoder {
public:
  Decoder(Program &Result, llvm::ArrayRef<uint8_t> Code, const Chip &C)
      : Code(Code.take_front(INT32_MAX)), C(C), Budget(Code.size()),
        Result(Result) {}

  std::optional<Fault> run();

private:
  void fail(const char *Rule, uint32_t Address, const std::string &Detail) {
    if (!FirstFault)
      FirstFault.emplace(Rule, Address, Detail);
  }
  /// Gives zeros after a fault.
  Words read(uint64_t Address, unsigned Count);
  CfInst decodeCf(const Words &W);
  void decodeAluClause(CfInst &Cf, const Words &W);
  Bundle decodeBundle(uint32_t &Address, uint32_t End);
  AluInst decodeAlu(const Words &W) const;
  void assignSlot(AluInst &I, const Bundle &B);
  FetchInst decodeFetch(const Words &W) const;

  llvm::ArrayRef<uint8_t> Code;
  const Chip &C;
  /// Bytes that may still be read. It bounds the work on overlapping clauses.
  size_t Budget;
  Program &Result;
  std::optional<Fault> FirstFault;
  std::array<ConstantWindow, 2> ExtendedWindows;
};

} // namespace

Words Decoder::read(uint64_t Address, unsigned Count) {
  size_t Bytes = size_t(Count) * 4;
  if (Address + Bytes > Code.size())
    fail("encoding", Address, "the program runs past the end of the code");
  if (Bytes > Budget)
    fail("encoding", Address, "clauses overlap");
  Words W{uint32_t(Address), Count, {}, FirstFault};
  if (FirstFault)
    return W;
  Budget -= Bytes;
  Result.Bytes = std::max<uint32_t>(Result.Bytes, Address + Bytes);
  std::memcpy(W.Word.data(), &Code[Address], Bytes);
  return W;
}

static Source decodeSource(uint32_t Bits, bool Absolute, const Words &W) {
  Source S;
  S.Chan = alu::Chan.get(Bits);
  S.Relative = alu::Rel.get(Bits);
  S.Negate = alu::Neg.get(Bits);
  S.Absolute = Absolute;
  auto As = [&](Source::KindType Kind, uint32_t Index = 0) {
    W.require(!S.Relative || Kind == Source::Gpr, "relative source");
    S.Kind = Kind;
    S.Index = Index;
    return S;
  };

  uint32_t Sel = alu::Sel.get(Bits);
  if (Sel < NumGprNames)
    return As(Source::Gpr, Sel);
  auto IsIn = [&](uint32_t First, size_t Count) { return Sel - First < Count; };
  using namespace source;
  for (auto [Window, First] : llvm::enumerate(Windows))
    if (IsIn(First, 32)) {
      S.Window = Window;
      return As(Source::Constant, Sel - First);
    }
  if (IsIn(QueueFront, 2))
    return As(Source::QueueFront, Sel - QueueFront);
  if (IsIn(QueuePop, 2))
    return As(Source::QueuePop, Sel - QueuePop);
  if (IsIn(FirstHalf, std::size(Halves)))
    return As(Source::Inline, Halves[Sel - FirstHalf]);
  if (IsIn(FirstNumber, std::size(Numbers)))
    return As(Source::Inline, Numbers[Sel - FirstNumber]);
  switch (Sel) {
  case WaveId:
    return As(Source::WaveId);
  case EngineId:
    return As(Source::EngineId);
  case Literal:
    return As(Source::Literal);
  case PreviousVector:
    return As(Source::Previous, S.Chan);
  default:
    W.require(Sel == PreviousTrans, "ALU source");
    return As(Source::Previous, TransSlot);
  }
}

static uint8_t decodeLdsOffset(const Words &W) {
  uint8_t Offset = 0;
  for (auto [N, Bit] : llvm::enumerate(alu::LdsOffsetBits))
    Offset |= ((W[Bit / 32] >> (Bit % 32)) & 1) << N;
  return Offset;
}

AluInst Decoder::decodeAlu(const Words &W) const {
  bool IsOp3 = alu::IsOp3In1.get(W[1]) != 0;
  bool IsLds = IsOp3 && alu::Op3Inst1.get(W[1]) == alu::LdsInst;
  uint32_t Code = IsLds   ? alu::FirstLdsCode + alu::LdsOp1.get(W[1])
                  : IsOp3 ? alu::FirstOp3Code + alu::Op3Inst1.get(W[1])
                          : alu::Op2Inst1.get(W[1]);
  AluInst I{};
  I.Op = AluOp(Code);
  I.Info = describe(I.Op);
  if (!W.require(I.Info, "ALU instruction"))
    return I;
  W.require(alu::PredSel.get(W[0]) != 1, "predicate selector");
  I.Address = W.Address;
  I.Predicated = Predication(alu::PredSel.get(W[0]));
  I.BankSwizzle = alu::BankSwizzle1.get(W[1]);
  I.Chan = alu::DstChan1.get(W[1]);

  const uint32_t Sources[] = {alu::SrcA.get(W[0]), alu::SrcB.get(W[0]),
                              alu::SrcC1.get(W[1])};
  const Field Absolute[] = {alu::AbsA1, alu::AbsB1};
  for (unsigned N = 0; N != I.Info->Sources; ++N) {
    I.Src[N] = decodeSource(Sources[N], !IsOp3 && Absolute[N].get(W[1]), W);
    I.Src[N].Negate &= !IsLds;
  }

  if (IsLds) {
    I.LdsOffset = decodeLdsOffset(W);
    W.require(I.LdsOffset == 0 || I.Op == AluOp::LDS_WRITE_REL, "LDS offset");
  } else {
    I.Gpr = alu::DstGpr1.get(W[1]);
    I.Clamp = alu::Clamp1.get(W[1]);
    I.Write = IsOp3 || alu::Write1.get(W[1]);
    I.Relative = I.Write && alu::DstRel1.get(W[1]);
  }
  if (!IsOp3) {
    I.OutputModifier = alu::OutputModifier1.get(W[1]);
    I.UpdateExecMask = alu::UpdateExecMask1.get(W[1]);
    I.UpdatePredicate = alu::UpdatePred1.get(W[1]);
  }

  bool SetsPredicate = I.Info->has(AluInfo::Predicate);
  W.require(SetsPredicate || !(I.UpdateExecMask || I.UpdatePredicate),
            "mask update");
  W.require(!(I.OutputModifier || I.Clamp) ||
                !(SetsPredicate || I.Info->has(AluInfo::Double)),
            "output modifier");
  // On Cayman, the other destinations of MOVA_INT are index registers.
  W.require(I.Op != AluOp::MOVA_INT || !C.has(Chip::Cayman) || I.Gpr == 0,
            "address register");
  bool AnyRelative =
      I.Relative || llvm::any_of(I.sources(), std::mem_fn(&Source::Relative));
  W.require(!AnyRelative || alu::IndexMode.get(W[0]) == 0, "index mode");
  return I;
}

/// No field names the slot. It is the destination's channel, unless that slot
/// is taken or lacks the instruction.
void Decoder::assignSlot(AluInst &I, const Bundle &B) {
  bool NeedsTrans = I.Info->slots(C) == Slots::Trans || B.inSlot(I.Chan);
  I.Slot = NeedsTrans ? TransSlot : I.Chan;
  if (B.inSlot(I.Slot) || (NeedsTrans && C.has(Chip::Cayman)))
    fail("slot", I.Address,
         format("%s has no free slot in its bundle", I.Info->Name));
}

/// The chip also heeds the sources that an instruction does not use.
static unsigned countLiteralDwords(const Words &W) {
  bool IsOp3 = alu::IsOp3In1.get(W[1]) != 0;
  unsigned Dwords = 0;
  for (uint32_t Bits : {alu::SrcA.get(W[0]), alu::SrcB.get(W[0]),
                        IsOp3 ? alu::SrcC1.get(W[1]) : 0})
    if (alu::Sel.get(Bits) == source::Literal)
      Dwords = std::max(Dwords, alu::Chan.get(Bits) < 2 ? 2U : 4U);
  return Dwords;
}

Bundle Decoder::decodeBundle(uint32_t &Address, uint32_t End) {
  Bundle B;
  unsigned LiteralDwords = 0;
  for (bool Last = false; !Last; Address += 8) {
    if (Address == End)
      fail("clause-size", Address,
           "the ALU clause ends inside a bundle, as one of over 128 "
           "slots would");
    Words W = read(Address, 2);
    AluInst I = decodeAlu(W);
    if (FirstFault)
      return B;
    assignSlot(I, B);
    LiteralDwords = std::max(LiteralDwords, countLiteralDwords(W));
    B.Insts.push_back(I);
    Last = alu::Last.get(W[0]);
  }

  if (Address + (LiteralDwords * 4) > End)
    fail("literal", Address, "a bundle's literals lie outside its clause");
  if (LiteralDwords == 0)
    return B;
  Words Literals = read(Address, LiteralDwords);
  Address += LiteralDwords * 4;
  for (AluInst &I : B.Insts)
    for (Source &S : I.Src)
      if (S.Kind == Source::Literal)
        S.Index = Literals[S.Chan];
  return B;
}

static std::array<ConstantWindow, 2> decodeWindows(const Words &W) {
  auto Window = [&](uint32_t Bank, uint32_t Mode, uint32_t Line) {
    W.require(Mode != 3, "constant cache mode");
    return ConstantWindow{uint8_t(Bank), uint16_t(Line * 16),
                          uint8_t(Mode * 16)};
  };
  using namespace cf_alu;
  return {Window(BankA.get(W[0]), ModeA.get(W[0]), LineA1.get(W[1])),
          Window(BankB.get(W[0]), ModeB1.get(W[1]), LineB1.get(W[1]))};
}

void Decoder::decodeAluClause(CfInst &Cf, const Words &W) {
  W.require(!cf_alu::AltConst1.get(W[1]), "constant buffer set");
  auto [First, Second] = decodeWindows(W);
  Cf.Windows = {First, Second, ExtendedWindows[0], ExtendedWindows[1]};
  ExtendedWindows = {};
  Cf.PopCount =
      Cf.Op == CfOp::ALU_POP2_AFTER ? 2 : Cf.Op == CfOp::ALU_POP_AFTER;
  Cf.ClauseAddress = cf_alu::Addr.get(W[0]) * 8;
  Cf.ClauseBytes = (cf_alu::Count1.get(W[1]) + 1) * 8;
  uint32_t End = Cf.ClauseAddress + Cf.ClauseBytes;
  for (uint32_t Address = Cf.ClauseAddress; Address != End && !FirstFault;)
    Cf.Bundles.push_back(decodeBundle(Address, End));
}

static Swizzle decodeSwizzle(uint32_t Bits, const Words &W) {
  Swizzle Selectors;
  for (unsigned I = 0; I != 4; ++I) {
    Selectors[I] = (Bits >> (3 * I)) & 7;
    W.require(Selectors[I] != 6, "component selector");
  }
  return Selectors;
}

static void decodeTextureFetch(FetchInst &F, const Words &W) {
  using namespace fetch;
  W.require(!InstMod.get(W[0]) && !TextureModes.get(W[0]), "texture mode");
  F.SrcSelect = decodeSwizzle(SrcSel2.get(W[2]), W);
  F.Sampler = Sampler2.get(W[2]);
  for (unsigned I = 0; I != 3; ++I) {
    F.Normalized[I] = (CoordTypes1.get(W[1]) >> I) & 1;
    F.TexelOffset[I] = int8_t(int8_t(Offsets2.get(W[2]) >> (5 * I) << 3) / 8);
  }
}

FetchInst Decoder::decodeFetch(const Words &W) const {
  using namespace fetch;
  FetchInst F{};
  F.Op = FetchOp(Inst.get(W[0]));
  W.require(name(F.Op), "fetch instruction");
  W.require(!SrcRel.get(W[0]) && !DstRel1.get(W[1]), "relative fetch");
  F.Address = W.Address;
  F.SrcGpr = SrcGpr.get(W[0]);
  F.DstGpr = DstGpr1.get(W[1]);
  F.DstSelect = decodeSwizzle(DstSel1.get(W[1]), W);
  F.SrcSelect = {uint8_t(SrcSelX.get(W[0])), SelectNothing, SelectNothing,
                 SelectNothing};
  F.Resource = Resource.get(W[0]);

  switch (F.Op) {
  case FetchOp::VFETCH:
    W.require(!NoStride2.get(W[2]) && !BufferModes2.get(W[2]) &&
                  !EndianSwap2.get(W[2]) && NumFormat1.get(W[1]) != 3 &&
                  !(C.has(Chip::Cayman) && CaymanModes.get(W[0])),
              "fetch mode");
    F.Offset = Offset2.get(W[2]);
    if (!C.has(Chip::Cayman))
      F.MegaFetchBytes = MegaFetchCount.get(W[0]) + 1;
    F.IsMarked = SrfMode1.get(W[1]);
    if (!UseConstFields1.get(W[1]))
      F.Format = {uint8_t(DataFormat1.get(W[1])),
                  DataFormat::NumberType(NumFormat1.get(W[1])),
                  Signed1.get(W[1]) != 0};
    break;
  case FetchOp::GET_BUFFER_RESINFO:
    F.SrcSelect[0] = SelectNothing;
    break;
  case FetchOp::READ_SCRATCH:
    // A kernel has written what it reads here, so no cache may serve it.
    W.require(!MemOp.get(W[0]) && !BurstCount.get(W[0]) && Uncached.get(W[0]),
              "memory read");
    F.Scratch = {uint16_t(ArrayBase2.get(W[2])), uint16_t(ArraySize2.get(W[2])),
                 uint8_t(ElemSize.get(W[0]) + 1), Indexed.get(W[0]) != 0};
    if (!F.Scratch.Indexed)
      F.SrcSelect[0] = SelectNothing;
    break;
  default:
    decodeTextureFetch(F, W);
  }
  return F;
}

static ExportInst decodeExport(const Words &W, bool IsRat, const Chip &C) {
  using namespace cf_export;
  W.require(!DataRel.get(W[0]) && !BurstCount1.get(W[1]), "export mode");
  ExportInst E{};
  E.DataGpr = DataGpr.get(W[0]);
  E.IndexGpr = IndexGpr.get(W[0]);
  E.ComponentMask = CompMask1.get(W[1]);
  E.Acknowledged = Ack.get(W[0]) && Mark1.get(W[1]);
  if (!IsRat) {
    E.Scratch = {uint16_t(ArrayBase.get(W[0])), uint16_t(ArraySize1.get(W[1])),
                 uint8_t(ElemSize.get(W[0]) + 1), Indexed.get(W[0]) != 0};
    return E;
  }
  E.Op = RatOp(RatInst.get(W[0]));
  E.Rat = RatId.get(W[0]);
  W.require(name(E.Op) && (!isOnlyOnCayman(E.Op) || C.has(Chip::Cayman)),
            "RAT instruction");
  W.require(Indexed.get(W[0]) && !RatIndexMode.get(W[0]) && E.Rat < NumRats,
            "RAT addressing");
  return E;
}

CfInst Decoder::decodeCf(const Words &W) {
  bool IsAlu = cf::IsAlu1.get(W[1]);
  CfInst Cf{};
  Cf.Op = CfOp(IsAlu ? 0x80 + cf_alu::Inst1.get(W[1]) : cf::Inst1.get(W[1]));
  Cf.Info = describe(Cf.Op);
  auto OtherChips = C.has(Chip::Cayman) ? CfInfo::Evergreen : CfInfo::Cayman;
  if (!W.require(Cf.Info && Cf.Info->Chips != OtherChips,
                 "control-flow instruction"))
    return Cf;
  Cf.Address = W.Address;
  Cf.EndsProgram = C.has(Chip::Cayman) ? Cf.Op == CfOp::END
                                       : !IsAlu && cf::EndOfProgram1.get(W[1]);

  switch (Cf.Info->Kind) {
  case CfInfo::Control:
    W.require(Cf.Op != CfOp::WAIT_ACK || !cf::Addr.get(W[0]),
              "count of writes");
    if (Cf.Op == CfOp::ALU_EXTENDED) {
      W.require(!cf_alu::ExtendedIndexModes.get(W[0]), "constant index mode");
      ExtendedWindows = decodeWindows(W);
      llvm::copy(ExtendedWindows, Cf.Windows.begin());
    }
    break;
  case CfInfo::Branch:
    W.require(!cf::Cond1.get(W[1]) && !Cf.EndsProgram, "branch condition");
    Cf.Target = cf::Addr.get(W[0]);
    Cf.PopCount = cf::PopCount1.get(W[1]);
    break;
  case CfInfo::Alu:
    decodeAluClause(Cf, W);
    break;
  case CfInfo::Fetch:
    W.require(!cf::Cond1.get(W[1]) && cf::Addr.get(W[0]) % 2 == 0,
              "fetch clause");
    Cf.ClauseAddress = cf::Addr.get(W[0]) * 8;
    Cf.ClauseBytes = (cf::Count1.get(W[1]) + 1) * 16;
    for (uint32_t Offset = 0; Offset != Cf.ClauseBytes; Offset += 16)
      Cf.Fetches.push_back(decodeFetch(read(Cf.ClauseAddress + Offset, 4)));
    break;
  case CfInfo::Rat:
  case CfInfo::Scratch:
    Cf.Export = decodeExport(W, Cf.Info->Kind == CfInfo::Rat, C);
    break;
  }
  return Cf;
}

std::optional<Fault> Decoder::run() {
  size_t FarthestTarget = 0;
  while (true) {
    size_t Index = Result.Insts.size();
    const CfInst &Cf = Result.Insts.emplace_back(decodeCf(read(Index * 8, 2)));
    FarthestTarget = std::max<size_t>(FarthestTarget, Cf.Target);
    if (FirstFault || (Cf.EndsProgram && FarthestTarget <= Index))
      return FirstFault;
  }
}

std::optional<Fault> decodeInto(Program &Result, llvm::ArrayRef<uint8_t> Code,
                                const Chip &C) {
  return Decoder(Result, Code, C).run();
}

} // namespace r600::isa
