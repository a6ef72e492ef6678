//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Holds each kernel against the limits of the chip and of the format.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Container.h"
#include "Plugin.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;
using namespace clang::clover;
using namespace llvm::clover;

static void checkLocalMemory(Program &P, const FunctionDecl &Kernel) {
  std::vector<const VarDecl *> Arrays;
  uint64_t Bytes = 0;
  for (const FunctionDecl *F : P.reach(Kernel))
    for (const VarDecl *V : P.summarize(*F).Variables)
      if (V->getType().getAddressSpace() == LangAS::opencl_local &&
          V->isUsed()) {
        Arrays.push_back(V);
        Bytes = llvm::alignTo(Bytes, P.Context.getDeclAlign(V).getAsAlign()) +
                P.getSize(V->getType());
      }
  if (Bytes <= MaxLocalBytes)
    return;
  P.error(Kernel.getLocation(), "kernel %0 has %1 bytes of local memory, and "
                                "%2 has %3; use smaller tiles or global memory")
      << &Kernel << Bytes << P.getChip() << MaxLocalBytes;
  for (const VarDecl *V : Arrays)
    P.note(V->getLocation(), "%0 takes %1 bytes")
        << V << P.getSize(V->getType());
}

static void checkGroupSize(Program &P, const FunctionDecl &Kernel) {
  const auto *Size = Kernel.getAttr<ReqdWorkGroupSizeAttr>();
  if (!Size)
    return;
  uint64_t Items = 1;
  for (const Expr *Axis : {Size->getXDim(), Size->getYDim(), Size->getZDim()})
    Items = llvm::SaturatingMultiply(
        Items,
        Axis->EvaluateKnownConstInt(Kernel.getASTContext()).getLimitedValue());
  if (Items > MaxWorkGroupSize)
    P.error(Size->getLocation(),
            "kernel %0 requires work-groups of %1 items, and the limit is %2; "
            "let each item do more of the work")
        << &Kernel << Items << MaxWorkGroupSize;
}

static void checkArgumentBytes(Program &P, const FunctionDecl &Kernel) {
  uint64_t Bytes = 0;
  const ParmVarDecl *FirstOver = nullptr;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    Bytes += P.getSize(Parameter->getType());
    if (Bytes > MaxArgumentBytes && !FirstOver)
      FirstOver = Parameter;
  }
  if (FirstOver)
    P.error(FirstOver->getLocation(),
            "the arguments of kernel %0 take %1 bytes, and the limit is %2; "
            "pass the large ones in a constant buffer")
        << &Kernel << Bytes << MaxArgumentBytes;
}

static void checkImages(Program &P, const FunctionDecl &Kernel) {
  unsigned Counts[3] = {};
  auto Count = [&](unsigned Kind, SourceLocation Loc) {
    static constexpr unsigned Limits[] = {MaxReadImages, MaxWriteImages,
                                          MaxSamplers};
    if (Counts[Kind]++ == Limits[Kind])
      P.error(Loc, "kernel %0 has more than %1 %select{images to read|images "
                   "to write|samplers}2; split the kernel"
                   "%select{, or use image arrays|, or use image arrays|}2")
          << &Kernel << Limits[Kind] << Kind;
  };
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    if (Parameter->getType()->isSamplerT())
      Count(2, Parameter->getLocation());
    else if (Parameter->getType()->isImageType())
      Count(isWriteImage(Parameter->getType()), Parameter->getLocation());
  }

  // Equal literals share a slot.
  llvm::SmallSet<uint64_t, MaxSamplers> Literals;
  for (const FunctionDecl *F : P.reach(Kernel))
    for (const VarDecl *Sampler : P.summarize(*F).Samplers)
      if (const Expr *Value = Sampler->getAnyInitializer())
        if (auto Flags =
                Value->IgnoreParenImpCasts()->getIntegerConstantExpr(P.Context);
            Flags && Literals.insert(Flags->getZExtValue()).second)
          Count(2, Sampler->getLocation());
}

bool clover::isWriteImage(QualType Type) {
  return StringRef(Type.getCanonicalType().getAsString())
      .contains("write_only");
}

void clover::checkLimits(Program &P) {
  if (P.hasSwitch("no-limits"))
    return;
  for (const FunctionDecl *Kernel : P.Kernels)
    for (auto Check :
         {checkLocalMemory, checkGroupSize, checkArgumentBytes, checkImages})
      Check(P, *Kernel);
}
