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

#include "AMDGPUClover/Format/Executable.h"
#include "CloverBuilder.h"
#include "CloverTransforms.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class ImageLowering {
public:
  ImageLowering(Function &F, KernelMetadata &Kernel);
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
  KernelMetadata &Kernel;
  DenseMap<const Value *, Slot> Images;
  SmallVector<Value *, 4> Samplers;
};

} // namespace

ImageLowering::ImageLowering(Function &F, KernelMetadata &Kernel)
    : F(F), Kernel(Kernel) {
  std::vector<ArgRecord> &Records = Kernel.Symbol.Args;
  unsigned Counts[2] = {};
  for (Argument &Arg : F.args()) {
    ArgType Type = Records[Arg.getArgNo()].Type;
    if (Type == ArgType::Sampler)
      Samplers.push_back(&Arg);
    if (Type != ArgType::ReadImage && Type != ArgType::WriteImage)
      continue;
    Images[&Arg] = {Counts[Type == ArgType::WriteImage]++,
                    layOutArguments(Records).back()};
    Records.emplace_back().Semantic = ArgSemantic::ImageSize;
    Records.emplace_back().Semantic = ArgSemantic::ImageFormat;
  }
  if (Counts[0] > MaxReadImages || Counts[1] > MaxWriteImages)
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
    Kernel.Samplers.push_back(Flags ? Flags->getZExtValue() : 0);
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
  constexpr StringLiteral Prefix = "__clover_image_";
  constexpr unsigned SamplerArgument = 4;
  for (CallBase *Call : collect<CallBase>(F, [&](CallBase &C) {
         return getCalleeName(C).starts_with(Prefix);
       })) {
    StringRef Action = getCalleeName(*Call).drop_front(Prefix.size());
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
  if (Samplers.size() > MaxSamplers)
    reportLimit(F, "kernel '" + F.getName() + "' has " +
                       Twine(Samplers.size()) + " samplers; the limit is " +
                       Twine(MaxSamplers));
}

void clover::lowerImages(Function &F, KernelMetadata &Kernel) {
  ImageLowering(F, Kernel).run();
}
