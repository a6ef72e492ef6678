//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Derives a kernel's records from its IR. They equal those that Mesa derives,
/// except where Mesa's disagree with the code.
//
//===----------------------------------------------------------------------===//

#include "CloverKernelRecords.h"
#include "AMDGPUClover/Format/Executable.h"
#include "CloverAnnotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

static StringRef getArgString(const Argument &Arg, StringRef Kind) {
  const MDNode *Node = Arg.getParent()->getMetadata(Kind);
  if (!Node || Arg.getArgNo() >= Node->getNumOperands())
    return "";
  const auto *Text =
      dyn_cast_or_null<MDString>(Node->getOperand(Arg.getArgNo()));
  return Text ? Text->getString() : "";
}

static ArgType classify(const Argument &Arg) {
  if (!Arg.getType()->isPointerTy())
    return ArgType::Scalar;
  StringRef BaseType = getArgString(Arg, "kernel_arg_base_type");
  if (BaseType == "sampler_t")
    return ArgType::Sampler;
  if (BaseType.starts_with("image") && BaseType.ends_with("_t"))
    return getArgString(Arg, "kernel_arg_access_qual") == "write_only"
               ? ArgType::WriteImage
               : ArgType::ReadImage;
  // Mesa would pass a buffer index for ArgType::Constant, not an address.
  return Arg.getType()->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS
             ? ArgType::Local
             : ArgType::Global;
}

bool clover::isImage(const Argument &Arg) {
  return is_contained({ArgType::ReadImage, ArgType::WriteImage}, classify(Arg));
}

bool clover::isImageOrSampler(const Argument &Arg) {
  return isImage(Arg) ||
         getArgString(Arg, "kernel_arg_base_type") == "sampler_t";
}

static Align getPointeeAlign(const Argument &Arg) {
  constexpr Align UnknownPointee = Align::Constant<8>();
  if (getArgString(Arg, "kernel_arg_base_type") == "void*")
    return UnknownPointee;
  return Arg.getParamAlign().value_or(UnknownPointee);
}

static ArgRecord makeRecord(const Argument &Arg) {
  const DataLayout &DL = Arg.getParent()->getDataLayout();
  Type *Ty = Arg.getType();
  Align Alignment = DL.getABITypeAlign(Ty);

  ArgRecord Record;
  Record.Type = classify(Arg);
  Record.APISize = std::min<uint64_t>(DL.getTypeAllocSize(Ty), UINT32_MAX);
  // Mesa has the store size here, but the code skips a vec3's fourth element.
  Record.TargetSize = Record.APISize;
  Record.TargetAlign =
      (Record.Type == ArgType::Local ? getPointeeAlign(Arg) : Alignment)
          .value();
  if (Arg.hasSExtAttr())
    Record.Extension = ArgExtension::Sign;
  return Record;
}

static AddressSpace getSourceSpace(const Argument &Arg) {
  switch (classify(Arg)) {
  case ArgType::Scalar:
  case ArgType::Sampler:
    return AddressSpace::Private;
  case ArgType::Local:
    return AddressSpace::Local;
  case ArgType::ReadImage:
  case ArgType::WriteImage:
    return AddressSpace::Global;
  default:
    return Arg.getType()->getPointerAddressSpace() == AMDGPUAS::GLOBAL_ADDRESS
               ? AddressSpace::Global
               : AddressSpace::Constant;
  }
}

static SourceArg makeSourceArg(const Argument &Arg) {
  return {getArgString(Arg, "kernel_arg_name").str(),
          getArgString(Arg, "kernel_arg_type").str(),
          getArgString(Arg, "kernel_arg_base_type").str(),
          getArgString(Arg, "kernel_arg_type_qual").str(),
          getArgString(Arg, "kernel_arg_access_qual").str(),
          getSourceSpace(Arg)};
}

static std::array<uint64_t, 3> getSizes(const Function &F, StringRef Kind) {
  std::array<uint64_t, 3> Sizes = {};
  if (const MDNode *Node = F.getMetadata(Kind))
    for (auto [Size, Operand] : zip(Sizes, Node->operands()))
      if (auto *Value = mdconst::dyn_extract_or_null<ConstantInt>(Operand))
        Size = Value->getLimitedValue();
  return Sizes;
}

/// Spells the type as the source does. Mesa has "unsigned int2" and "<4 x
/// float>".
static std::string getTypeHint(const Function &F) {
  const MDNode *Node = F.getMetadata("vec_type_hint");
  if (!Node || Node->getNumOperands() != 2)
    return "";
  auto *Sample = mdconst::dyn_extract_or_null<Constant>(Node->getOperand(0));
  auto *Signed = mdconst::dyn_extract_or_null<Constant>(Node->getOperand(1));
  if (!Sample || !Signed)
    return "";

  std::string Name;
  raw_string_ostream OS(Name);
  Type *Ty = Sample->getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  if (!Ty->isIntOrIntVectorTy())
    OS << *Ty->getScalarType();
  else
    OS << (Signed->isNullValue() ? "u" : "")
       << (Bits == 8    ? "char"
           : Bits == 16 ? "short"
           : Bits == 32 ? "int"
                        : "long");
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    OS << Vector->getNumElements();
  return Name;
}

static std::string getAttributeString(const Function &F) {
  SmallVector<std::string, 3> Attributes;
  if (std::string Hint = getTypeHint(F); !Hint.empty())
    Attributes.push_back("vec_type_hint(" + Hint + ")");
  for (StringRef Kind : {"work_group_size_hint", "reqd_work_group_size"})
    if (auto [X, Y, Z] = getSizes(F, Kind); X != 0)
      Attributes.push_back(
          (Kind + "(" + Twine(X) + "," + Twine(Y) + "," + Twine(Z) + ")")
              .str());
  return join(Attributes, " ");
}

static void addImplicitArguments(const Function &F,
                                 std::vector<ArgRecord> &Records) {
  Records.emplace_back().Semantic = ArgSemantic::WorkDimension;
  Records.emplace_back().Semantic = ArgSemantic::GlobalOffset;
  for (const Argument &Arg : F.args())
    if (isImage(Arg)) {
      Records.emplace_back().Semantic = ArgSemantic::ImageSize;
      Records.emplace_back().Semantic = ArgSemantic::ImageFormat;
    }
  if (getNeeds(F) & NeedsPrintf) {
    ArgRecord &Buffer = Records.emplace_back();
    Buffer.Type = ArgType::Global;
    Buffer.Semantic = ArgSemantic::PrintfBuffer;
  }
}

KernelMetadata clover::describeKernel(const Function &F) {
  KernelMetadata Kernel;
  Kernel.Samplers = getSamplerLiterals(F);
  Kernel.LocalArgBase = getLocalArgBase(F);
  Kernel.Needs = getNeeds(F);
  SymbolRecord &Symbol = Kernel.Symbol;
  Symbol.Name = GlobalValue::dropLLVMManglingEscape(F.getName());
  Symbol.Attributes = getAttributeString(F);
  Symbol.ReqdWorkGroupSize = getSizes(F, "reqd_work_group_size");
  for (const Argument &Arg : F.args()) {
    Symbol.Args.push_back(makeRecord(Arg));
    Kernel.SourceArgs.push_back(makeSourceArg(Arg));
    Kernel.BufferUses.push_back(getBufferUse(Arg));
    // Mesa has no images on these chips, and gives a sampler no slot.
    if (Symbol.Args.back().Type >= ArgType::ReadImage)
      Kernel.Needs |= NeedsImages;
  }
  addImplicitArguments(F, Symbol.Args);
  return Kernel;
}

SmallVector<uint64_t, 1>
clover::findImplicitArguments(const KernelMetadata &Kernel, ArgSemantic Kind) {
  std::vector<uint64_t> Offsets = layOutArguments(Kernel.Symbol.Args);
  SmallVector<uint64_t, 1> Found;
  for (auto [Record, Offset] : zip(Kernel.Symbol.Args, Offsets))
    if (Record.Semantic == Kind)
      Found.push_back(Offset);
  return Found;
}

uint64_t clover::getRequiredItems(const Function &F) {
  auto [X, Y, Z] = getSizes(F, "reqd_work_group_size");
  return SaturatingMultiply(SaturatingMultiply(X, Y), Z);
}

unsigned clover::getGroupItems(const Function &F) {
  uint64_t Required = getRequiredItems(F);
  return Required != 0 && Required < MaxWorkGroupSize ? Required
                                                      : MaxWorkGroupSize;
}
