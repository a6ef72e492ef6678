// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Encodes resource words and colour buffer registers.

#include "AMDGPUClover/ISA/Formats.h"
#include "driver/Emit.h"

namespace r600::driver {

using namespace pm4;
using isa::DataFormat, pipe::Channel, pipe::Image, pipe::ImageFormat,
    pipe::Target;

static uint32_t findLayout(const ImageFormat &F) {
  bool IsFloat = F.Type == Channel::Float;
  return isa::findLayout(F.Order.size(), F.ComponentBytes, IsFloat)->Code;
}

static DataFormat::NumberType findNumberType(const ImageFormat &F) {
  if (F.isNormalized())
    return DataFormat::Normalized;
  return F.Type == Channel::Float ? DataFormat::Scaled : DataFormat::Integer;
}

static uint32_t selectors(const ImageFormat &F) {
  uint32_t Bits = 0;
  for (unsigned Chan = 0; Chan != 4; ++Chan) {
    size_t From = F.findComponent(Chan);
    if (From == F.Order.npos)
      From = Chan == 3 ? isa::SelectOne : isa::SelectZero;
    Bits |= From << (3 * Chan);
  }
  return Bits;
}

void bindConstants(CommandStream &CS, unsigned Id, const BufferObject &Buffer,
                   Range Part) {
  uint32_t Size = SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * Id);
  // The two are written together, even if only one changes.
  CS.remember(Size, {Part.Bytes / AddressUnit}, nullptr);
  CS.write(Size, {Part.Bytes / AddressUnit});
  CS.write(SQ_ALU_CONST_CACHE_LS_0 + (4 * Id), {Part.Offset / AddressUnit});
  CS.relocate(Buffer);
}

void bindBuffer(CommandStream &CS, ResourceId Id, const BufferObject &Buffer,
                uint32_t Stride, bool Uncached, std::optional<Range> Part) {
  using namespace buffer;
  auto [Offset, Bytes] = Part.value_or(Range{0, uint32_t(Buffer.Size)});
  CS.set(computeResource(Id),
         {Offset, Bytes - 1, Stride2(Stride),
          Select3(resource::Identity) | Uncached3(Uncached), 0, 0, 0,
          resource::Type7(resource::Buffer)},
         &Buffer);
}

void bindReadImage(CommandStream &CS, unsigned Id, const BufferObject &Pool,
                   uint32_t Offset, const Image &I) {
  const ImageFormat &F = I.Format;
  if (I.Type == Target::Buffer) {
    using namespace buffer;
    CS.set(computeResource(Id),
           {Offset, uint32_t(I.rowBytes() - 1),
            Stride2(F.bytes()) | Layout2(findLayout(F)) |
                Number2(findNumberType(F)) | Signed2(F.isSigned()),
            Select3(selectors(F)), I.Size[0], 0, 0,
            resource::Type7(resource::Buffer)},
           &Pool);
    return;
  }

  using namespace texture;
  static constexpr DimValue Dims[] = {D1, D1, D1Array, D2, D2Array, D3};
  constexpr uint32_t AllSigned = 0x55;
  bool IsInteger = findNumberType(F) == DataFormat::Integer;
  uint32_t Address = Offset / AddressUnit;
  CS.set(
      computeResource(Id),
      {Dim0(Dims[size_t(I.Type)]) | Pitch0((I.pitch() / 8) - 1) |
           Width0(I.Size[0] - 1),
       Height1(I.Size[1] - 1) | Depth1(I.Size[2] - 1) |
           ArrayMode1(LinearAligned),
       Address, Address,
       Signs4(F.isSigned() ? AllSigned : 0) |
           Number4(IsInteger ? DataFormat::Integer : DataFormat::Normalized) |
           Select4(selectors(F)),
       LastLayer5(I.isArray() ? I.Size[2] - 1 : 0), 0,
       Layout7(findLayout(F)) | resource::Type7(resource::Texture)},
      &Pool, 2);
}

/// As Mesa's r600_translate_colorswap chooses it.
static rat::SwapValue findSwap(std::string_view Order) {
  if (Order == "BGRA" || Order == "RA")
    return rat::Alternate;
  if (Order == "ARGB" || Order == "A")
    return rat::AlternateReversed;
  return Order == "ABGR" ? rat::StandardReversed : rat::Standard;
}

static uint32_t describeRat(const Image &I) {
  using namespace rat;
  static constexpr NumberValue Numbers[] = {Unorm, Snorm, Uint, Sint, Float};
  const ImageFormat &F = I.Format;
  return Layout(findLayout(F)) | rat::ArrayMode(LinearAligned) |
         Number(Numbers[size_t(F.Type)]) | Swap(findSwap(F.Order)) |
         BlendClamp(F.isNormalized()) |
         BlendBypass(findNumberType(F) == DataFormat::Integer) |
         Truncates(!F.isNormalized()) | IsRat(1) | Type(uint32_t(I.Type));
}

void bindRat(CommandStream &CS, unsigned Id, const BufferObject &Pool,
             uint32_t Offset, const Image &I) {
  using namespace rat;
  constexpr uint32_t NonDisplayOrder = 1 << 4;
  bool IsBuffer = I.Type == Target::Buffer;
  uint32_t Address = Offset / AddressUnit;
  // A buffer has no rows, but Linux checks its pitch all the same.
  uint32_t LastPitchTile = IsBuffer ? PitchTiles.max() : (I.pitch() / 8) - 1;
  uint32_t LastSliceTile = IsBuffer ? 0 : (I.pitch() * I.Size[1] / 64) - 1;
  uint32_t LastElement =
      IsBuffer ? I.Size[0] - 1 : Width(I.Size[0] - 1) | Height(I.Size[1] - 1);
  CS.set(reg(Id, Base),
         {Address, LastPitchTile, LastSliceTile, LastLayer(I.Size[2] - 1),
          describeRat(I), NonDisplayOrder, LastElement},
         &Pool, 2);
  // It is not compressed, but its CMASK and FMASK are to name valid memory.
  if (Id < NumFull)
    CS.set(reg(Id, NumWords), {Address, 0, Address, LastSliceTile}, &Pool, 2);
}

void bindSampler(CommandStream &CS, unsigned Id, pipe::SamplerState S) {
  using namespace sampler;
  static constexpr ClampValue Modes[] = {ToEdge, ToEdge, ToBorder, Wrap,
                                         Mirror};
  ClampValue Clamp = Modes[size_t(S.Addressing)];
  CS.set(computeSampler(Id),
         {ClampX0(Clamp) | ClampY0(Clamp) | ClampZ0(Clamp) |
              MagFilter0(S.Linear) | MinFilter0(S.Linear) |
              ZFilter0(S.Linear ? 2 : 1) | Border0(TransparentBlack),
          0, Truncate2(!S.Linear) | Type2(1)});
}

} // namespace r600::driver
