// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads, writes and queries of images, as calls of the built-ins.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

static spv::Dim getDim(const Instruction &ImageType) {
  return spv::Dim(operand(ImageType, 1));
}
static bool isArrayed(const Instruction &ImageType) {
  return operand(ImageType, 3) != 0;
}

std::string spellImage(const Instruction &ImageType) {
  require(ImageType.Code == OpTypeImage);
  require(operand(ImageType, 2) != 1 && operand(ImageType, 4) == 0,
          "the device lacks depth images and multisampling");
  std::string Suffix = isArrayed(ImageType) ? "_array" : "";
  switch (getDim(ImageType)) {
  case spv::Dim::Dim1D:
    return "image1d" + Suffix;
  case spv::Dim::Buffer:
    return "image1d_buffer" + Suffix;
  case spv::Dim::Dim2D:
    return "image2d" + Suffix;
  case spv::Dim::Dim3D:
    return "image3d" + Suffix;
  default:
    refuse("the device lacks this kind of image");
  }
}

spv::AccessQualifier getAccess(const Instruction &ImageType) {
  constexpr size_t Position = 7;
  return Position < ImageType.Operands.size()
             ? spv::AccessQualifier(ImageType.Operands[Position])
             : spv::AccessQualifier::ReadOnly;
}

Argument Translator::asImage(Id Image) {
  const Instruction &Kind = typeOf(Image);
  std::string Name = "ocl_" + spellImage(Kind);
  bool IsRead = getAccess(Kind) == spv::AccessQualifier::ReadOnly;
  return {value(Image), Name + (IsRead ? "_ro" : "_wo")};
}

/// OpenCL C has four coordinates where three would do.
Argument Translator::asCoordinates(const Instruction &I, size_t N) {
  Value *Given = value(I, N);
  auto *Vector = dyn_cast<FixedVectorType>(Given->getType());
  return asSigned(Vector && Vector->getNumElements() == 3
                      ? B.CreateShuffleVector(Given, {0, 1, 2, 2})
                      : Given);
}

Value *Translator::querySize(const Instruction &I) {
  Argument Image = asImage(operand(I, 0));
  const Instruction &Kind = typeOf(operand(I, 0));
  SmallVector<const char *, 4> Queries = {"get_image_width"};
  if (getDim(Kind) == spv::Dim::Dim2D || getDim(Kind) == spv::Dim::Dim3D)
    Queries.push_back("get_image_height");
  if (getDim(Kind) == spv::Dim::Dim3D)
    Queries.push_back("get_image_depth");
  if (isArrayed(Kind))
    Queries.push_back("get_image_array_size");
  Type *Ty = type(I.Type);
  require(Ty->isIntOrIntVectorTy());
  Value *Sizes = llvm::Constant::getNullValue(Ty);
  for (auto [N, Query] : enumerate(Queries)) {
    Value *Size = B.CreateZExtOrTrunc(callBuiltin(Query, B.getInt32Ty(), Image),
                                      Ty->getScalarType());
    Sizes = Ty->isVectorTy() ? B.CreateInsertElement(Sizes, Size, N) : Size;
  }
  return Sizes;
}

/// The image's format, and not the built-in, decides whether integers have
/// signs.
static const char *getSuffix(Type *Texel) {
  return Texel->isFPOrFPVectorTy() ? "f" : "i";
}

Value *Translator::translateImage(const Instruction &I) {
  // SPIR-V counts both from 0.
  constexpr uint32_t FirstOrder = 0x10B0, FirstDataType = 0x10D0;
  auto Query = [&](const char *Name, uint32_t First) {
    return B.CreateSub(
        callBuiltin(Name, B.getInt32Ty(), asImage(operand(I, 0))),
        B.getInt32(First));
  };
  switch (I.Code) {
  // Such a value is only the image. Its user looks here for the sampler.
  case OpSampledImage:
  case OpImage:
    return value(I, 0);
  case OpImageSampleExplicitLod: {
    const Instruction *Pair = &definition(operand(I, 0));
    value(Pair->Result);
    while (Pair->Code == OpCopyObject)
      Pair = &definition(operand(*Pair, 0));
    require(Pair->Code == OpSampledImage,
            "its image and its sampler are not known");
    return callBuiltin(Twine("read_image") + getSuffix(type(I.Type)),
                       type(I.Type),
                       {asImage(operand(*Pair, 0)),
                        {value(*Pair, 1, B.getPtrTy(Constant)), "ocl_sampler"},
                        asCoordinates(I, 1)});
  }
  case OpImageRead:
    return callBuiltin(Twine("read_image") + getSuffix(type(I.Type)),
                       type(I.Type),
                       {asImage(operand(I, 0)), asCoordinates(I, 1)});
  case OpImageWrite:
    return callBuiltin(
        Twine("write_image") + getSuffix(value(I, 2)->getType()), B.getVoidTy(),
        {asImage(operand(I, 0)), asCoordinates(I, 1), asSigned(value(I, 2))});
  case OpImageQuerySize:
  case OpImageQuerySizeLod:
    return querySize(I);
  case OpImageQueryFormat:
    return Query("get_image_channel_data_type", FirstDataType);
  case OpImageQueryOrder:
    return Query("get_image_channel_order", FirstOrder);
  default:
    return nullptr;
  }
}

} // namespace r600::spirv
