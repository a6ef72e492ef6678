// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Translates fetches and exports.

#include "simulator/checker/Probes.h"
#include "simulator/translator/Emitter.h"

namespace r600::card {

using isa::FetchOp;
using isa::RatOp;
using Quad = std::array<Operand, 4>;

static Operand constantFor(Emitter &E, uint8_t Selector, bool IsInteger) {
  return E.literal(Selector != isa::SelectOne ? 0 : IsInteger ? 1 : asBits(1));
}

static Handler readTexture(const isa::FetchInst &F, ops::ImageAccess Kind) {
  return F.TexelOffset == decltype(F.TexelOffset){}
             ? ops::findImageAccess(Kind)
             : ops::byLane<ops::fetchTexture, 4>;
}

/// Chooses the handler, and fills in what it needs of \p S.
static Handler prepareFetch(Emitter &E, const isa::FetchInst &F, Site &S) {
  auto Bind = [&](Binding::KindType Kind, uint8_t Id) {
    return E.bind({Kind, Id, F.Address});
  };
  switch (F.Op) {
  case FetchOp::VFETCH: {
    S.Surface = Bind(Binding::Buffer, F.Resource);
    S.Offset = F.Offset;
    if (F.Format && !isa::findLayout(F.Format->Layout))
      throw Fault("format", F.Address,
                  format("data format 0x%x is not modelled", F.Format->Layout));
    // The fast paths let an address wrap.
    bool Wraps = !E.Mode.Check && !E.Mode.Quirks.has(Guess::IndexWrap);
    Handler Fast = F.Format && Wraps
                       ? ops::findFetch(ElementFormat::of(*F.Format))
                       : nullptr;
    return Fast ? Fast : ops::byLane<ops::fetchBuffer, 4>;
  }
  case FetchOp::READ_SCRATCH:
    E.useScratch(F.Address);
    return ops::byLane<ops::readScratch, 4>;
  case FetchOp::GET_BUFFER_RESINFO:
    S.Surface = Bind(Binding::Buffer, F.Resource);
    return ops::byLane<ops::fetchTexture, 4>;
  case FetchOp::SAMPLE:
  case FetchOp::SAMPLE_L:
  case FetchOp::SAMPLE_LZ:
    S.Companion = Bind(Binding::Sampler, F.Sampler);
    S.Surface = Bind(Binding::Texture, F.Resource);
    return readTexture(F, ops::ImageAccess::Sample);
  case FetchOp::LD:
    if (isProbe(F)) {
      S.Surface = Bind(Binding::Buffer, llvm::clover::ConstantTables);
      return ops::byLane<ops::probe, 4>;
    }
    S.Surface = Bind(Binding::Texture, F.Resource);
    return readTexture(F, ops::ImageAccess::Load);
  default:
    S.Surface = Bind(Binding::Texture, F.Resource);
    return ops::byLane<ops::fetchTexture, 4>;
  }
}

static void translateFetch(Emitter &E, const isa::CfInst &Cf,
                           const isa::FetchInst &F) {
  Site S{.Address = F.Address, .Cf = &Cf, .Fetch = &F};
  Handler Run = prepareFetch(E, F, S);
  bool IsInteger = F.Format && ElementFormat::of(*F.Format).yieldsIntegers();
  unsigned Components =
      F.Format ? isa::findLayout(F.Format->Layout)->Components : 4;

  // Each component goes to the first channel that selects it.
  Quad Targets;
  Quad Channels;
  for (unsigned Chan = 4; Chan-- != 0;)
    if (F.DstSelect[Chan] < Components)
      Targets[F.DstSelect[Chan]] = gpr(F.DstGpr, Chan);
  uint32_t Index = E.site(S);
  if (!isProbe(F))
    E.observe();
  for (unsigned I = 0; I != 4; ++I) {
    uint8_t From = F.SrcSelect[I];
    E.emit(I == 0 ? Run : nullptr, Targets[I],
           {From < 4 ? gpr(F.SrcGpr, From) : constantFor(E, From, false)},
           ActiveLanes, Index);
  }

  for (unsigned Chan = 0; Chan != 4; ++Chan) {
    uint8_t Selector = F.DstSelect[Chan];
    if (Selector == isa::SelectNothing)
      continue;
    Channels[Chan] = gpr(F.DstGpr, Chan);
    Operand Value =
        Selector < Components
            ? Targets[Selector]
            : constantFor(E, Selector == 3 ? uint8_t(isa::SelectOne) : Selector,
                          IsInteger);
    if (Value != Channels[Chan])
      E.compute(isa::AluOp::MOV, Channels[Chan], {Value}, ActiveLanes);
  }
  E.trace(S, Channels, ActiveLanes);
}

void translateFetchClause(Emitter &E, const isa::CfInst &Cf) {
  for (const isa::FetchInst &F : Cf.Fetches)
    translateFetch(E, Cf, F);
}

static Handler prepareRat(Emitter &E, const isa::CfInst &Cf, Site &S) {
  const isa::ExportInst &X = Cf.Export;
  S.Surface = E.bind({Binding::Rat, X.Rat, Cf.Address});
  if (isa::returnsOldValue(X.Op))
    S.Companion = E.bind({Binding::ReturnBuffer, X.Rat, Cf.Address});
  if (X.Op == RatOp::STORE_TYPED && !E.Mode.Check)
    return ops::findImageAccess(ops::ImageAccess::Store);
  if (X.Op == RatOp::ADD && !E.Mode.Check)
    return ops::addToRat;
  bool IsContiguous = std::has_single_bit(X.ComponentMask + 1U);
  Handler Fast = storesDwords(X.Op) && IsContiguous && !E.Mode.Check
                     ? ops::findRatStore(std::popcount(X.ComponentMask))
                     : nullptr;
  return Fast ? Fast : ops::byLane<ops::accessRat, 4>;
}

void translateExport(Emitter &E, const isa::CfInst &Cf) {
  const isa::ExportInst &X = Cf.Export;
  Site S{.Address = Cf.Address, .Cf = &Cf};
  Quad Data;
  for (unsigned Chan = 0; Chan != 4; ++Chan)
    Data[Chan] = gpr(X.DataGpr, Chan);

  Handler Run = ops::byLane<ops::writeScratch, 4>;
  if (Cf.Info->Kind == isa::CfInfo::Scratch) {
    E.useScratch(Cf.Address);
  } else {
    Run = prepareRat(E, Cf, S);
    if ((X.Op == RatOp::CMPXCHG_INT || X.Op == RatOp::CMPXCHG_INT_RTN) &&
        E.Chip.has(isa::Chip::Cayman))
      Data[3] = Data[2];
  }

  uint32_t Index = E.site(S);
  E.observe();
  for (unsigned I = 0; I != 4; ++I)
    E.emit(I == 0 ? Run : nullptr, {}, {Data[I], gpr(X.IndexGpr, I)},
           ActiveLanes, Index);
}

} // namespace r600::card
