//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fills in what a line cannot know alone. The rules of the hardware are not
/// repeated here: the code is decoded again, and the validator judges it.
//
//===----------------------------------------------------------------------===//

#include "CloverKernelAssembler.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Validator.h"
#include "CloverRecordChecks.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;
using namespace r600::isa::encoding;

bool KernelAssembler::addLabel(MCSymbol *Label, SMLoc Loc) {
  if (Label->isDefined() || Label->isVariable() ||
      !Labels.try_emplace(Label).second)
    return Parser.Error(Loc,
                        "symbol '" + Label->getName() + "' is already defined");
  Pending.Labels.push_back(Label);
  return false;
}

void KernelAssembler::takeSourceLine() {
  MCContext &Context = Parser.getContext();
  if (Context.getDwarfLocSeen())
    Pending.Lines.push_back(Context.getCurrentDwarfLoc());
  Context.clearDwarfLocSeen();
}

bool KernelAssembler::add(ParsedInst I) {
  Line L{std::move(I), std::exchange(Pending, {})};
  if (L.Kind == ParsedInst::Control) {
    for (const MCSymbol *Label : L.Before.Labels)
      Labels[Label] = Steps.size();
    Steps.push_back({std::move(L), {}});
    return false;
  }
  bool IsALU = L.Kind == ParsedInst::ALU;
  if (Steps.empty() ||
      Steps.back().Flow->Kind != (IsALU ? CfInfo::Alu : CfInfo::Fetch))
    return Parser.Error(L.Loc, IsALU
                                   ? "this belongs in a clause that ALU starts"
                                   : "this belongs in a clause that TC starts");
  std::vector<Line> &Clause = Steps.back().Clause;
  if (L.JoinsBundle && Clause.empty())
    return Parser.Error(L.Loc, "there is no bundle above to join");
  if (L.JoinsBundle && L.Slot <= Clause.back().Slot)
    return Parser.Error(L.Loc, "a bundle has each slot at most once, in the "
                               "order x, y, z, w, t");
  if (!IsALU && Clause.size() == MaxFetchesInClause)
    return Parser.Error(L.Loc, "a clause has at most " +
                                   Twine(MaxFetchesInClause) + " fetches");
  Clause.push_back(std::move(L));
  return false;
}

void KernelAssembler::append(const Line &L, unsigned Dwords) {
  for (unsigned N = 0; N != Dwords; ++N) {
    Code.emplace_back(L.Words[N]);
    Origins.push_back({&L, N == 0, nullptr});
  }
}

bool KernelAssembler::resolveTarget(Step &Branch) {
  std::optional<uint32_t> Index;
  if (int64_t Address; Branch.Target->evaluateAsAbsolute(Address)) {
    if (Address % 8 == 0 && uint64_t(Address) / 8 < Steps.size())
      Index = Address / 8;
  } else if (const auto *Name = dyn_cast<MCSymbolRefExpr>(Branch.Target)) {
    if (!Labels.contains(&Name->getSymbol()))
      return Parser.Error(Branch.Loc, "this kernel has no label '" +
                                          Name->getSymbol().getName() + "'");
    Index = Labels[&Name->getSymbol()];
  }
  if (!Index)
    return Parser.Error(Branch.Loc, "a branch must lead to a control-flow "
                                    "instruction of its kernel");
  Branch.Words[0] = cf::Addr(*Index);
  return false;
}

bool KernelAssembler::lockConstants(Step &Head,
                                    const ConstantWindows &Extended) {
  ConstantWindows W = Head.Windows.value_or(ConstantWindows());
  std::copy_n(Extended.begin(), 2, W.begin() + 2);
  for (Line &L : Head.Clause)
    for (const OpenSource &S : L.Sources) {
      if (S.Number)
        continue;
      std::optional<unsigned> N =
          lockConstant(W, S.Buffer, S.Element, /*MayAdd=*/!Head.Windows);
      if (!N)
        return Parser.Error(S.Loc, "the constant lies outside the two windows "
                                   "of its clause");
      L.addSourceBits(S.Position,
                      source::Windows[*N] + S.Element - W[*N].First);
    }
  using namespace cf_alu;
  Head.Words[0] |=
      BankA(W[0].Buffer) | BankB(W[1].Buffer) | ModeA(W[0].Size / 16);
  Head.Words[1] |= ModeB1(W[1].Size / 16) | LineA1(W[0].First / 16) |
                   LineB1(W[1].First / 16);
  return false;
}

bool KernelAssembler::layOutBundle(MutableArrayRef<Line> Bundle) {
  std::array<std::optional<Literal>, 4> Literals;
  std::array<const Line *, 4> Users = {&Bundle[0], &Bundle[0], &Bundle[0],
                                       &Bundle[0]};
  size_t Count = 0;
  // Those that name their channels go first.
  for (bool Named : {true, false})
    for (Line &L : Bundle)
      for (const OpenSource &S : L.Sources) {
        if (!S.Number || S.LiteralChannel.has_value() != Named)
          continue;
        auto *Place =
            Named ? &Literals[*S.LiteralChannel] : find(Literals, S.Number);
        if (Place == Literals.end())
          Place = find(Literals, std::nullopt);
        if (Place == Literals.end())
          return Parser.Error(S.Loc, "a bundle has at most four literals");
        if (!(Place->value_or(*S.Number) == *S.Number))
          return Parser.Error(S.Loc, "another literal has that channel");
        *Place = S.Number;
        size_t Channel = Place - Literals.begin();
        Users[Channel] = &L;
        L.addSourceBits(S.Position, alu::Chan(Channel));
        Count = std::max(Count, Channel + 1);
      }

  // What can run in its channel's slot goes to slot t only if that is taken.
  Line &Last = Bundle.back();
  if (Last.Slot == TransSlot && !Last.HasChannel)
    Last.Words[1] |= alu::DstChan1(alu::DstChan1.get(Bundle[0].Words[1]));
  Last.Words[0] |= alu::Last(1);
  for (const Line &L : Bundle)
    append(L, 2);
  for (size_t Channel = 0; Channel != alignTo(Count, 2); ++Channel) {
    Literal Number = Literals[Channel].value_or(Literal());
    Code.emplace_back(Number.Value);
    Origins.push_back({Users[Channel], false, Number.Symbol});
  }
  return false;
}

bool KernelAssembler::layOutClause(Step &Head) {
  if (Head.Clause.empty())
    return Parser.Error(Head.Loc, "the clause is empty");
  size_t Start = Code.size(), First = (&Head - Steps.data()) * 2;
  if (Start / 2 > cf_alu::Addr.max())
    return Parser.Error(Head.Loc, "the kernel has more code than the address "
                                  "of a clause can reach");
  Code[First] |= Start / 2;
  if (Head.Flow->Kind == CfInfo::Fetch) {
    for (const Line &L : Head.Clause)
      append(L, 4);
    Code[First + 1] |= cf::Count1(Head.Clause.size() - 1);
    return false;
  }
  for (MutableArrayRef<Line> Rest = Head.Clause; !Rest.empty();) {
    size_t Size =
        1 +
        Rest.drop_front().take_while(std::mem_fn(&Line::JoinsBundle)).size();
    if (layOutBundle(Rest.take_front(Size)))
      return true;
    if ((Code.size() - Start) * 4 > MaxAluClauseBytes)
      return Parser.Error(Rest[0].Loc, "an ALU clause has at most " +
                                           Twine(MaxAluClauseBytes / 8) +
                                           " slots and pairs of literals");
    Rest = Rest.drop_front(Size);
  }
  Code[First + 1] |= cf_alu::Count1(((Code.size() - Start) / 2) - 1);
  return false;
}

bool KernelAssembler::layOut() {
  bool Failed = false;
  ConstantWindows Extended;
  for (Step &S : Steps) {
    bool Extends = S.FlowOp == CfOp::ALU_EXTENDED;
    if (S.Target)
      Failed |= resolveTarget(S);
    if (Extends || S.Flow->Kind == CfInfo::Alu) {
      Failed |= lockConstants(S, Extended);
      Extended = Extends && S.Windows ? *S.Windows : ConstantWindows();
    }
    append(S, 2);
  }
  // Fetches are aligned to their size.
  Code.resize(alignTo(Code.size(), 4), support::ulittle32_t(0));
  Origins.resize(Code.size(), {&Steps.back(), false, nullptr});
  for (CfInfo::KindType Kind : {CfInfo::Fetch, CfInfo::Alu})
    for (Step &S : Steps)
      if (S.Flow->Kind == Kind)
        Failed |= layOutClause(S);
  return Failed;
}

bool KernelAssembler::report(const r600::Fault &F) {
  size_t Dword = std::min<size_t>(F.address() / 4, Origins.size() - 1);
  SMLoc Loc = Origins[Dword].From->Loc;
  return getSeverity(F) == Severity::Fatal ? Parser.Error(Loc, F.detail())
                                           : Parser.Warning(Loc, F.detail());
}

/// Leaves the bundle as it is if that works, or if nothing does.
void KernelAssembler::chooseBankSwizzles(Bundle &B, const CfInst &Cf) {
  Bundle Tried;
  auto Extend = [&](auto &Self) -> bool {
    if (Tried.Insts.size() == B.Insts.size())
      return true;
    const AluInst &I = B.Insts[Tried.Insts.size()];
    // No compiler moves a read of the wavefront's ids to another cycle.
    bool IsFixed = Origins[I.Address / 4].From->HasBankSwizzle ||
                   any_of(I.sources(), [](const Source &S) {
                     return S.Kind >= Source::WaveId;
                   });
    Tried.Insts.push_back(I);
    for (unsigned Left = IsFixed ? 1 : alu::NumBankSwizzles; Left != 0;
         --Left) {
      if ((IsFixed || readsQueuesInTime(Tried.Insts.back())) &&
          !checkReadPorts(Tried, Cf) && Self(Self))
        return true;
      ++Tried.Insts.back().BankSwizzle;
    }
    Tried.Insts.pop_back();
    return false;
  };
  bool Works = !checkReadPorts(B, Cf) && all_of(B.Insts, readsQueuesInTime);
  if (Works || !Extend(Extend))
    return;
  B = std::move(Tried);
  for (const AluInst &I : B.Insts)
    Code[(I.Address / 4) + 1] |= alu::BankSwizzle1(I.BankSwizzle);
}

bool KernelAssembler::check(KernelDescriptor &K) {
  Program P;
  if (std::optional<r600::Fault> F = decodeInto(
          P, {reinterpret_cast<const uint8_t *>(Code.data()), Code.size() * 4},
          Chip))
    return report(*F);
  if (P.Insts.size() < Steps.size())
    return Parser.Error(Steps[P.Insts.size()].Loc,
                        "the program has ended before this");

  for (CfInst &Cf : P.Insts) {
    if (Cf.Info->Kind == CfInfo::Rat && returnsOldValue(Cf.Export.Op))
      K.Needs |= NeedsAtomicReturn;
    for (Bundle &B : Cf.Bundles) {
      for (const AluInst &I : B.Insts)
        if (const Line &L = *Origins[I.Address / 4].From; L.Slot != I.Slot)
          return Parser.Error(
              L.Loc, I.Slot == TransSlot
                         ? Twine(I.Info->Name) + " runs only in slot t"
                         : Twine(I.Info->Name) + " would run in slot " +
                               Twine(SlotNames[I.Slot]) + ", as that is free");
      chooseBankSwizzles(B, Cf);
    }
  }
  bool Failed = false;
  for (const r600::Fault &F :
       validate(P, Chip, {K.Resources.GPRs, K.Resources.StackEntries}))
    Failed |= report(F);
  for (const r600::Fault &F : findUnboundUses(K, P))
    Failed |= Parser.Error(Origins[F.address() / 4].From->Loc, F.detail());
  return Failed;
}

void KernelAssembler::emitNotes(const Notes &N) {
  MCStreamer &Out = Parser.getStreamer();
  for (MCSymbol *Label : N.Labels)
    Out.emitLabel(Label);
  for (const MCDwarfLoc &L : N.Lines)
    Out.emitDwarfLocDirective(L.getFileNum(), L.getLine(), L.getColumn(),
                              L.getFlags(), L.getIsa(), L.getDiscriminator(),
                              "");
}

bool KernelAssembler::finish(KernelDescriptor &K, SMLoc End) {
  if (Steps.empty() || !Steps.back().EndsProgram)
    return Parser.Error(End,
                        Twine("the program lacks its last instruction, '") +
                            (Chip.has(Chip::Cayman) ? "END'" : "NOP END'"));
  if (layOut() || check(K))
    return true;

  MCStreamer &Out = Parser.getStreamer();
  MCContext &Context = Parser.getContext();
  unsigned LastFlags = Context.getCurrentDwarfLoc().getFlags();
  // Or -g would describe no section.
  Out.getCurrentSectionOnly()->setHasInstructions(true);
  for (auto [Dword, O] : zip(Code, Origins)) {
    if (O.IsFirst)
      emitNotes(O.From->Before);
    if (!O.Addend) {
      Out.emitInt32(Dword);
      continue;
    }
    SMLoc Loc = O.From->Loc;
    Out.emitValue(
        MCBinaryExpr::createAdd(MCSymbolRefExpr::create(O.Addend, Context, Loc),
                                MCConstantExpr::create(int32_t(Dword), Context),
                                Context, Loc),
        4, Loc);
  }
  emitNotes(Pending);
  // The next .loc keeps the flags of the last one in the text.
  Context.setCurrentDwarfLoc(0, 0, 0, LastFlags, 0, 0);
  Context.clearDwarfLocSeen();
  return false;
}

void KernelAssembler::abandon() {
  for (const MCSymbol *Label : make_first_range(Labels))
    if (Label->isUndefined() && !Label->isVariable())
      Parser.getStreamer().emitLabel(const_cast<MCSymbol *>(Label));
}
