//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Compares a kernel's directives with each other, and with its code.
//
//===----------------------------------------------------------------------===//

#include "CloverRecordChecks.h"
#include "AMDGPUClover/Format/Resources.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;

static unsigned countArguments(const KernelDescriptor &K, ArgType Type) {
  return count_if(K.Symbol.Args,
                  [&](const ArgRecord &Arg) { return Arg.Type == Type; });
}

Error clover::checkRecords(const KernelDescriptor &K) {
  if (Error E = checkArguments(K); E || (K.Needs & NeedsLargerChip))
    return E;
  // The images take the sizes and the formats in turn.
  unsigned Images = countArguments(K, ArgType::ReadImage) +
                    countArguments(K, ArgType::WriteImage);
  for (const ArgRecord &Arg : K.Symbol.Args) {
    StringRef Name = ArgSemanticNames[size_t(Arg.Semantic)];
    if (Arg.Semantic == ArgSemantic::ConstantBuffer)
      return createStringError("no driver passes IMPLICIT:" + Name);
    if (Name.starts_with("image") && Images == 0)
      return createStringError("no image is left for IMPLICIT:" + Name);
    Images -= Arg.Semantic == ArgSemantic::ImageFormat;
  }
  if (auto [X, Y, Z] = K.Symbol.ReqdWorkGroupSize; X * Y * Z > MaxWorkGroupSize)
    return createStringError("a work-group has at most " +
                             Twine(MaxWorkGroupSize) + " work-items, not " +
                             Twine(X * Y * Z));
  if (K.LocalArgBase > MaxLocalBytes)
    return createStringError(".local_base lies past the " +
                             Twine(MaxLocalBytes) + " bytes of local memory");
  return Error::success();
}

std::vector<r600::Fault> clover::findUnboundUses(const KernelDescriptor &K,
                                                 const Program &P) {
  std::vector<r600::Fault> Faults;
  auto Require = [&](bool IsBound, uint32_t Address, const Twine &Otherwise) {
    if (!IsBound && !(K.Needs & NeedsLargerChip))
      Faults.emplace_back("unbound", Address, Otherwise.str());
  };
  auto CheckScratch = [&](const ScratchElement &Element, uint32_t Address) {
    unsigned Bytes = (Element.ArrayBase + 1) * Element.Dwords * 4;
    Require(Bytes <= K.Resources.ScratchBytes, Address,
            "this needs a .scratch of at least " + Twine(Bytes) + " bytes");
  };
  unsigned Textures = FirstReadImage + countArguments(K, ArgType::ReadImage);
  unsigned Rats = FirstWriteImage + countArguments(K, ArgType::WriteImage);
  unsigned Samplers = countArguments(K, ArgType::Sampler) + K.Samplers.size();
  auto CheckFetch = [&](const FetchInst &F) {
    if (F.Op == FetchOp::READ_SCRATCH)
      return CheckScratch(F.Scratch, F.Address);
    Require(
        F.Resource < Textures || F.Resource == UncachedMemory ||
            (F.Resource == AtomicResults && (K.Needs & NeedsAtomicReturn)) ||
            (F.Resource == ProbeResource && (K.Needs & NeedsProbes)),
        F.Address,
        "the kernel declares nothing for resource " +
            Twine(unsigned(F.Resource)));
    if (is_contained({FetchOp::SAMPLE, FetchOp::SAMPLE_L, FetchOp::SAMPLE_LZ},
                     F.Op))
      Require(F.Sampler < Samplers, F.Address,
              "the kernel declares no sampler " + Twine(unsigned(F.Sampler)));
  };

  for (const CfInst &Cf : P.Insts) {
    for_each(Cf.Fetches, CheckFetch);
    if (Cf.Info->Kind == CfInfo::Scratch)
      CheckScratch(Cf.Export.Scratch, Cf.Address);
    if (Cf.Info->Kind == CfInfo::Rat)
      Require(Cf.Export.Rat < Rats, Cf.Address,
              "the kernel declares no image for RAT" +
                  Twine(unsigned(Cf.Export.Rat)));
    for (const ConstantWindow &Window : Cf.Windows)
      Require(Window.Size == 0 || Window.Buffer == 0, Cf.Address,
              "no driver binds CB" + Twine(unsigned(Window.Buffer)));
  }
  return Faults;
}
