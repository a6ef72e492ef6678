//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Binds images and samplers to the card's slots. Each instruction names its
/// slot, so a choice between them at run time becomes a branch.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLower.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class ImageLowering {
public:
  explicit ImageLowering(Function &F);
  void run();

private:
  struct Slot {
    unsigned Index;
    /// Of an image's size and format in the parameter buffer.
    uint64_t InfoOffset;
  };

  std::optional<unsigned> findSampler(Value *V);
  Value *lower(CallBase &Call, StringRef Action, Slot Image);

  Function &F;
  DenseMap<const Value *, Slot> Images;
  SmallVector<Value *, 4> Samplers;
  /// The flags of those that are no arguments.
  SmallVector<uint32_t, 4> Literals;
};

} // namespace

ImageLowering::ImageLowering(Function &F) : F(F) {
  KernelMetadata Kernel = describeKernel(F);
  SmallVector<uint64_t, 1> InfoOffsets =
      findImplicitArguments(Kernel, ArgSemantic::ImageSize);
  unsigned NumRead = 0, NumWritten = 0;
  for (auto [Arg, Record] : zip(F.args(), Kernel.Symbol.Args)) {
    if (Record.Type == ArgType::Sampler)
      Samplers.push_back(&Arg);
    if (!isImage(Arg))
      continue;
    uint64_t InfoOffset = InfoOffsets[NumRead + NumWritten];
    unsigned &Count = Record.Type == ArgType::ReadImage ? NumRead : NumWritten;
    Images[&Arg] = {Count++, InfoOffset};
  }
  if (NumRead > MaxReadImages || NumWritten > MaxWriteImages)
    reportLimit(F, "kernel '" + F.getName() +
                       "' has too many images; the limits are " +
                       Twine(MaxReadImages) + " to read and " +
                       Twine(MaxWriteImages) + " to write");
}

/// A sampler literal is its flags, as a pointer.
std::optional<unsigned> ImageLowering::findSampler(Value *V) {
  if (!is_contained(Samplers, V)) {
    auto *Cast = dyn_cast<ConstantExpr>(V);
    auto *Flags = Cast && Cast->isCast()
                      ? dyn_cast<ConstantInt>(Cast->getOperand(0))
                      : nullptr;
    if (!Flags && !isa<ConstantPointerNull>(V))
      return std::nullopt;
    Samplers.push_back(V);
    Literals.push_back(Flags ? Flags->getZExtValue() : 0);
  }
  return find(Samplers, V) - Samplers.begin();
}

/// The calls are declared in Builtins/image.cl.
Value *ImageLowering::lower(CallBase &Call, StringRef Action, Slot Image) {
  Builder B(&Call);
  SmallVector<Value *, 8> Arguments(drop_begin(Call.args()));
  if (Action == "info")
    return B.createParameter(
        Image.InfoOffset +
        (4 * cast<ConstantInt>(Arguments[0])->getZExtValue()));
  if (Action == "store") {
    append_range(Arguments, B.toDwords(Arguments.pop_back_val()));
    B.createOperation({Opcode::StoreTexel, FirstWriteImage + Image.Index, 0, 0,
                       Memory::Images},
                      Arguments);
    return nullptr;
  }

  Operation Read{Action == "fetch"    ? Opcode::FetchTyped
                 : Action == "sample" ? Opcode::Sample
                                      : Opcode::LoadTexel,
                 FirstReadImage + Image.Index};
  if (Action == "sample") {
    Read.Mode = cast<ConstantInt>(Arguments.pop_back_val())->getZExtValue();
    std::optional<unsigned> Sampler = findSampler(Arguments.pop_back_val());
    if (!Sampler)
      reportError(F, "a sampler must be a kernel argument or a literal",
                  Call.getDebugLoc());
    Read.Offset = Sampler.value_or(0);
  }
  return B.fromBits(B.createOperation(Read, Arguments, 4), Call.getType());
}

void ImageLowering::run() {
  constexpr unsigned SamplerArgument = 4;
  for (CallBase *Call : collect<CallBase>(F, [](CallBase &C) {
         return getCalleeName(C).starts_with(ImagePrefix);
       })) {
    StringRef Action = getCalleeName(*Call).drop_front(ImagePrefix.size());
    for (CallBase *ForImage : specializeArgument(*Call, 0))
      for (CallBase *Part : Action == "sample"
                                ? specializeArgument(*ForImage, SamplerArgument)
                                : SmallVector<CallBase *, 1>{ForImage}) {
        auto Image = Images.find(Part->getArgOperand(0));
        if (Image == Images.end())
          return reportError(F, "an image must be a kernel argument",
                             Part->getDebugLoc());
        replaceAndErase(*Part, lower(*Part, Action, Image->second));
      }
  }
  if (!Literals.empty())
    setSamplerLiterals(F, Literals);
  if (Samplers.size() > MaxSamplers)
    reportLimit(F, "kernel '" + F.getName() + "' has " +
                       Twine(Samplers.size()) + " samplers; the limit is " +
                       Twine(MaxSamplers));
}

PreservedAnalyses LowerImagesPass::run(Function &F, FunctionAnalysisManager &) {
  ImageLowering(F).run();
  return PreservedAnalyses::none();
}
