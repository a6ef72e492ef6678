//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Spells instructions.
//
//===----------------------------------------------------------------------===//

#include "Disassembler.h"
#include "Encoding.h"
#include "Formats.h"

namespace r600::isa {

std::optional<unsigned> lockConstant(ConstantWindows &Windows, unsigned Buffer,
                                     unsigned Element, bool MayAdd) {
  for (auto [N, W] : llvm::enumerate(Windows))
    if (W.Buffer == Buffer && Element - W.First < W.Size)
      return N;
  for (unsigned N = 0; MayAdd && N != 2; ++N)
    if (Windows[N].Size == 0) {
      Windows[N] = {uint8_t(Buffer), uint16_t(Element / 32 * 32), 32};
      return N;
    }
  return std::nullopt;
}

static std::string spellNumber(uint32_t Value) {
  return format(Value < 10 ? "%u" : "0x%x", Value);
}

/// Leaves out what the assembler takes for granted.
static std::string spellModifier(const char *Name, int Value) {
  return Value == 0 ? "" : format(" %s:%d", Name, Value);
}

static std::string spellGpr(unsigned Gpr, bool Relative, unsigned Chan) {
  return format(Relative ? "R[%u+AR].%c" : "R%u.%c", Gpr, SelectorNames[Chan]);
}

static std::string spellGpr(unsigned Gpr, const Swizzle &Select) {
  std::string Text = format("R%u.", Gpr);
  for (uint8_t Selector : Select)
    Text += SelectorNames[Selector];
  return Text;
}

static std::string spellValue(const Source &S, const CfInst &Clause) {
  switch (S.Kind) {
  case Source::Gpr:
    return spellGpr(S.Index, S.Relative, S.Chan);
  case Source::Constant: {
    const ConstantWindow &Window = Clause.Windows[S.Window];
    return format("CB%u[%u].%c", Window.Buffer, Window.First + S.Index,
                  SelectorNames[S.Chan]);
  }
  case Source::Literal:
  case Source::Inline:
    return spellNumber(S.Index);
  case Source::Previous:
    return S.Index == TransSlot ? "PS"
                                : format("PV.%c", SelectorNames[S.Index]);
  case Source::QueueFront:
    return format("OQ%c", "AB"[S.Index]);
  case Source::QueuePop:
    return format("OQ%cP", "AB"[S.Index]);
  case Source::WaveId:
    return "HW_WAVE_ID";
  case Source::EngineId:
    return "SE_ID";
  }
  return {};
}

using SourceTexts = std::array<std::string, 3>;

/// \p Given replaces the spelling of a source. \p FreeChan is the channel that
/// an unwritten result need not name.
static std::string spellAlu(const AluInst &I, const CfInst &Clause,
                            const SourceTexts &Given, unsigned FreeChan) {
  std::string Text = format("%c: %s ", SlotNames[I.Slot], I.Info->Name);
  Text += I.Info->has(AluInfo::Queues) ? "OQA"
          : I.Write                    ? spellGpr(I.Gpr, I.Relative, I.Chan)
          : I.Chan == FreeChan         ? "_"
                                       : format("_.%c", SelectorNames[I.Chan]);
  for (auto [S, Name] : llvm::zip(I.sources(), Given)) {
    std::string Value = Name.empty() ? spellValue(S, Clause) : Name;
    if (S.Absolute)
      Value = format("|%s|", Value.c_str());
    // A minus before a digit would make a negative integer.
    if (S.Negate)
      Value = format(std::isdigit(Value[0]) ? "-(%s)" : "-%s", Value.c_str());
    Text += ", " + Value;
  }
  if (I.OutputModifier != 0)
    Text += format(" %s", OutputModifierNames[I.OutputModifier]);
  Text += I.Clamp ? " CLAMP" : "";
  Text += I.UpdateExecMask ? " UPDATE_EXEC" : "";
  Text += I.UpdatePredicate ? " UPDATE_PRED" : "";
  Text += std::array{"", "", " IF_NOT_PRED", " IF_PRED"}[size_t(I.Predicated)];
  return Text + spellModifier("OFFSET", I.LdsOffset) +
         spellModifier("BS", I.BankSwizzle);
}

std::string toString(const AluInst &I, const CfInst &Clause) {
  return spellAlu(I, Clause, {}, I.Chan);
}

/// Spells the literals of each instruction. They name their channels only if
/// the assembler would choose others.
static std::vector<SourceTexts> spellLiterals(const Bundle &B,
                                              const Symbols &Names) {
  std::vector<SourceTexts> Texts(B.Insts.size());
  std::vector<std::pair<std::string *, unsigned>> Uses;
  std::vector<std::string> Distinct;
  bool IsUsual = true;
  for (auto [I, Sources] : llvm::zip(B.Insts, Texts))
    for (auto [S, Text] : llvm::zip(I.sources(), Sources)) {
      if (S.Kind != Source::Literal)
        continue;
      auto Named =
          Names.Literals.find(B.Insts.back().Address + 8 + (S.Chan * 4));
      bool IsNumber = Named == Names.Literals.end();
      Text = IsNumber ? spellNumber(S.Index) : "(" + Named->second + ")";
      if (!llvm::is_contained(Distinct, Text))
        Distinct.push_back(Text);
      IsUsual &=
          llvm::find(Distinct, Text) - Distinct.begin() == S.Chan &&
          !(IsNumber && llvm::is_contained(encoding::source::Numbers, S.Index));
      Uses.emplace_back(&Text, S.Chan);
    }
  if (!IsUsual)
    for (auto [Text, Chan] : Uses)
      *Text = format("L.%c(%s)", SelectorNames[Chan], Text->c_str());
  return Texts;
}

static std::string spellScratch(const ScratchElement &Element, unsigned Gpr,
                                unsigned Chan) {
  std::string Index = Element.Indexed ? "+" + spellGpr(Gpr, false, Chan) : "";
  return format("SCRATCH[%u%s] DWORDS:%u", Element.ArrayBase, Index.c_str(),
                Element.Dwords) +
         spellModifier("LAST", Element.LastIndex);
}

static std::string spellFormat(const std::optional<DataFormat> &Format) {
  if (!Format)
    return "resource";
  const Layout *L = findLayout(Format->Layout);
  return format("%s%s%s", L ? L->Name : "unknown",
                std::array{" NORMALIZED", "", " SCALED"}[Format->Number],
                Format->Signed ? " SIGNED" : "");
}

std::string toString(const FetchInst &F) {
  std::string Text =
      format("%s %s, ", name(F.Op), spellGpr(F.DstGpr, F.DstSelect).c_str());
  if (F.Op == FetchOp::VFETCH)
    return Text + format("%s+%u RESOURCE:%u FORMAT:%s%s",
                         spellGpr(F.SrcGpr, false, F.SrcSelect[0]).c_str(),
                         F.Offset, F.Resource, spellFormat(F.Format).c_str(),
                         F.IsMarked ? " REREAD" : "");
  if (F.Op == FetchOp::READ_SCRATCH)
    return Text + spellScratch(F.Scratch, F.SrcGpr, F.SrcSelect[0]);

  Text +=
      format("%s RESOURCE:%u SAMPLER:%u",
             spellGpr(F.SrcGpr, F.SrcSelect).c_str(), F.Resource, F.Sampler);
  std::string Normalized;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Text +=
        spellModifier(std::array{"DX", "DY", "DZ"}[Axis], F.TexelOffset[Axis]);
    if (F.Normalized[Axis])
      Normalized += SelectorNames[Axis];
  }
  return Normalized.empty() ? Text : Text + " NORMALIZED:" + Normalized;
}

static std::string spellExport(const CfInst &Cf) {
  const ExportInst &E = Cf.Export;
  Swizzle Select;
  for (unsigned I = 0; I != 4; ++I)
    Select[I] = (E.ComponentMask >> I) & 1 ? I : unsigned(SelectNothing);
  std::string Place =
      Cf.Info->Kind == CfInfo::Rat
          ? format("%s RAT%u[R%u]", name(E.Op), E.Rat, E.IndexGpr)
          : spellScratch(E.Scratch, E.IndexGpr, 0);
  return format(" %s, %s%s", Place.c_str(), spellGpr(E.DataGpr, Select).c_str(),
                E.Acknowledged ? " ACK" : "");
}

/// Empty if the sources imply them.
static std::string spellWindows(const CfInst &Cf) {
  ConstantWindows Implied = {{{}, {}, Cf.Windows[2], Cf.Windows[3]}};
  for (const Bundle &B : Cf.Bundles)
    for (const AluInst &I : B.Insts)
      for (const Source &S : I.sources())
        if (const ConstantWindow &W = Cf.Windows[S.Window];
            S.Kind == Source::Constant)
          lockConstant(Implied, W.Buffer, W.First + S.Index);
  if (Implied == Cf.Windows)
    return "";
  auto Spell = [](const ConstantWindow &W) -> std::string {
    return W.Size == 0
               ? "_"
               : format("CB%u[%u:%u]", W.Buffer, W.First, W.First + W.Size - 1);
  };
  return " " + Spell(Cf.Windows[0]) +
         (Cf.Windows[1].Size == 0 ? "" : ", " + Spell(Cf.Windows[1]));
}

static std::string spellCf(const CfInst &Cf, const Symbols &Names) {
  std::string Text = Cf.Info->Name + spellWindows(Cf);
  if (Cf.Info->Kind == CfInfo::Branch) {
    auto Label = Names.Labels.find(Cf.Target * 8);
    Text += Label == Names.Labels.end() ? format(" 0x%04x", Cf.Target * 8)
                                        : " " + Label->second;
    Text += spellModifier("POP", Cf.PopCount);
  }
  if (Cf.Info->Kind == CfInfo::Rat || Cf.Info->Kind == CfInfo::Scratch)
    Text += spellExport(Cf);
  if (Cf.EndsProgram && Cf.Op != CfOp::END)
    Text += " END";
  return Text;
}

std::string toString(const CfInst &Cf) { return spellCf(Cf, {}); }

std::vector<ListingLine> disassemble(const Program &P, const Symbols &Names) {
  std::vector<ListingLine> Lines;
  for (const CfInst &Cf : P.Insts) {
    Lines.push_back({Cf.Address, false, spellCf(Cf, Names)});
    for (const FetchInst &F : Cf.Fetches)
      Lines.push_back({F.Address, true, toString(F)});
    for (const Bundle &B : Cf.Bundles)
      for (auto [I, Literals] : llvm::zip(B.Insts, spellLiterals(B, Names))) {
        const AluInst &First = B.Insts.front();
        unsigned FreeChan = I.Slot != TransSlot ? I.Slot
                            : &I == &First      ? 0
                                                : First.Chan;
        // A bar joins an instruction to the bundle above it.
        Lines.push_back({I.Address, true,
                         (&I == &First ? "  " : "| ") +
                             spellAlu(I, Cf, Literals, FreeChan)});
      }
  }
  return Lines;
}

} // namespace r600::isa
