// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Spells instructions.

#include "isa/Disassembler.h"
#include "isa/Formats.h"
#include "isa/Support.h"

namespace r600::isa {

static constexpr char Selectors[] = "xyzw01?_";

static std::string spellGpr(unsigned Gpr, bool Relative, unsigned Chan) {
  return format(Relative ? "R[%u+AR].%c" : "R%u.%c", Gpr, Selectors[Chan]);
}

static std::string spellGpr(unsigned Gpr, const Swizzle &Select) {
  std::string Text = format("R%u.", Gpr);
  for (uint8_t Selector : Select)
    Text += Selectors[Selector];
  return Text;
}

static std::string spellValue(const Source &S, const CfInst &Clause) {
  switch (S.Kind) {
  case Source::Gpr:
    return spellGpr(S.Index, S.Relative, S.Chan);
  case Source::Constant: {
    const ConstantWindow &Window = Clause.Windows[S.Window];
    return format("CB%u[%u].%c", Window.Buffer, Window.First + S.Index,
                  Selectors[S.Chan]);
  }
  case Source::Literal:
  case Source::Inline:
    return format(S.Index < 10 ? "%u" : "0x%x", S.Index);
  case Source::Previous:
    return S.Index == TransSlot ? "PS" : format("PV.%c", Selectors[S.Index]);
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

std::string toString(const AluInst &I, const CfInst &Clause) {
  std::string Text = format("%c: %s ", "xyzwt"[I.Slot], I.Info->Name);
  Text += I.Info->has(AluInfo::Queues) ? "OQA"
          : I.Write                    ? spellGpr(I.Gpr, I.Relative, I.Chan)
                                       : "_";
  for (const Source &S : I.sources()) {
    const char *Bar = S.Absolute ? "|" : "";
    Text += format(", %s%s%s%s", S.Negate ? "-" : "", Bar,
                   spellValue(S, Clause).c_str(), Bar);
  }
  Text += std::array{"", " *2", " *4", " /2"}[I.OutputModifier];
  Text += I.Clamp ? " CLAMP" : "";
  Text += I.UpdateExecMask ? " UPDATE_EXEC" : "";
  Text += I.UpdatePredicate ? " UPDATE_PRED" : "";
  Text += std::array{"", "", " IF_NOT_PRED", " IF_PRED"}[size_t(I.Predicated)];
  if (I.LdsOffset != 0)
    Text += format(" OFFSET:%u", I.LdsOffset);
  if (I.BankSwizzle != 0)
    Text += format(" BS:%u", I.BankSwizzle);
  return Text;
}

static std::string spellScratch(const ScratchElement &Element, unsigned Gpr,
                                unsigned Chan) {
  std::string Index = Element.Indexed ? "+" + spellGpr(Gpr, false, Chan) : "";
  return format("SCRATCH[%u%s] DWORDS:%u", Element.ArrayBase, Index.c_str(),
                Element.Dwords);
}

std::string toString(const FetchInst &F) {
  std::string Text =
      format("%s %s, ", name(F.Op), spellGpr(F.DstGpr, F.DstSelect).c_str());
  switch (F.Op) {
  case FetchOp::VFETCH: {
    const Layout *L = F.Format ? findLayout(F.Format->Layout) : nullptr;
    return Text + format("%s+%u RESOURCE:%u FORMAT:%s",
                         spellGpr(F.SrcGpr, false, F.SrcSelect[0]).c_str(),
                         F.Offset, F.Resource,
                         L          ? L->Name
                         : F.Format ? "unknown"
                                    : "resource");
  }
  case FetchOp::READ_SCRATCH:
    return Text + spellScratch(F.Scratch, F.SrcGpr, F.SrcSelect[0]);
  default:
    return Text + format("%s RESOURCE:%u SAMPLER:%u",
                         spellGpr(F.SrcGpr, F.SrcSelect).c_str(), F.Resource,
                         F.Sampler);
  }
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

std::string toString(const CfInst &Cf) {
  std::string Text = Cf.Info->Name;
  if (Cf.Info->Kind == CfInfo::Branch)
    Text += format(" 0x%04x", Cf.Target * 8);
  if (Cf.Info->Kind == CfInfo::Branch && Cf.PopCount != 0)
    Text += format(" POP:%u", Cf.PopCount);
  if (Cf.Info->Kind == CfInfo::Rat || Cf.Info->Kind == CfInfo::Scratch)
    Text += spellExport(Cf);
  if (Cf.EndsProgram && Cf.Op != CfOp::END)
    Text += " END";
  return Text;
}

std::vector<ListingLine> disassemble(const Program &P) {
  std::vector<ListingLine> Lines;
  for (const CfInst &Cf : P.Insts) {
    Lines.push_back({Cf.Address, false, toString(Cf)});
    for (const FetchInst &F : Cf.Fetches)
      Lines.push_back({F.Address, true, toString(F)});
    // A bar joins an instruction to the bundle above it.
    for (const Bundle &B : Cf.Bundles)
      for (const AluInst &I : B.Insts)
        Lines.push_back(
            {I.Address, true,
             (&I == B.Insts.data() ? "  " : "| ") + toString(I, Cf)});
  }
  return Lines;
}

} // namespace r600::isa
