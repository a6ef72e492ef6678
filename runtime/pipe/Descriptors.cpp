// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Encodes resource words and colour buffer registers.

#include "pipe/Descriptors.h"
#include "card/Surface.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;
using isa::DataFormat;

static card::ElementFormat elementFormat(const ImageFormat &F) {
  return {
      isa::findLayout(F.Components, F.ComponentBytes, F.Number == rat::Float),
      F.isNormalized()         ? DataFormat::Normalized
      : F.Number == rat::Float ? DataFormat::Scaled
                               : DataFormat::Integer,
      F.Number == rat::Snorm || F.Number == rat::Sint,
      /*Truncates=*/!F.isNormalized()};
}

void ImageFormat::pack(const void *Colour, uint8_t *Element) const {
  card::Texel Value;
  std::memcpy(Value.data(), Colour, sizeof(Value));
  if (Reversed)
    std::swap(Value[0], Value[2]);
  elementFormat(*this).write(Element, Value);
}

static uint32_t selectors(const ImageFormat &F) {
  uint32_t Bits = 0;
  for (unsigned Chan = 0; Chan != 4; ++Chan) {
    unsigned From = F.Reversed && Chan != 3 ? 2 - Chan : Chan;
    if (Chan >= F.Components)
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

void unbindConstants(CommandStream &CS, unsigned Id) {
  CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * Id), {0});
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
                   const Image &I) {
  card::ElementFormat F = elementFormat(I.Format);
  if (I.Type == rat::Buffer) {
    using namespace buffer;
    CS.set(computeResource(Id),
           {I.Offset, uint32_t(I.rowBytes() - 1),
            Stride2(I.Format.bytes()) | Layout2(F.Layout->Code) |
                Number2(F.Number) | Signed2(F.Signed),
            Select3(selectors(I.Format)), I.Size[0], 0, 0,
            resource::Type7(resource::Buffer)},
           &Pool);
    return;
  }

  using namespace texture;
  static constexpr DimValue Dims[] = {D1, D1, D1Array, D2, D2Array, D3};
  constexpr uint32_t AllSigned = 0x55;
  bool IsArray = I.Type == rat::D1Array || I.Type == rat::D2Array;
  uint32_t Address = I.Offset / AddressUnit;
  CS.set(
      computeResource(Id),
      {Dim0(Dims[I.Type]) | Pitch0((I.pitch() / 8) - 1) | Width0(I.Size[0] - 1),
       Height1(I.Size[1] - 1) | Depth1(I.Size[2] - 1) |
           ArrayMode1(LinearAligned),
       Address, Address,
       Signs4(F.Signed ? AllSigned : 0) |
           Number4(F.yieldsIntegers() ? DataFormat::Integer
                                      : DataFormat::Normalized) |
           Select4(selectors(I.Format)),
       LastLayer5(IsArray ? I.Size[2] - 1 : 0), 0,
       Layout7(F.Layout->Code) | resource::Type7(resource::Texture)},
      &Pool, 2);
}

static uint32_t describeRat(const Image &I) {
  using namespace rat;
  card::ElementFormat F = elementFormat(I.Format);
  return Layout(F.Layout->Code) | rat::ArrayMode(LinearAligned) |
         Number(I.Format.Number) |
         Swap(I.Format.Reversed ? Alternate : Standard) |
         BlendClamp(I.Format.isNormalized()) | BlendBypass(F.yieldsIntegers()) |
         Truncates(F.Truncates) | IsRat(1) | Type(I.Type);
}

void bindRat(CommandStream &CS, unsigned Id, const BufferObject &Pool,
             const Image &I) {
  using namespace rat;
  constexpr uint32_t NonDisplayOrder = 1 << 4;
  bool IsBuffer = I.Type == Buffer;
  uint32_t Address = I.Offset / AddressUnit;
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

void bindSampler(CommandStream &CS, unsigned Id, SamplerState S) {
  using namespace sampler;
  CS.set(computeSampler(Id),
         {ClampX0(S.Clamp) | ClampY0(S.Clamp) | ClampZ0(S.Clamp) |
              MagFilter0(S.Linear) | MinFilter0(S.Linear) |
              ZFilter0(S.Linear ? 2 : 1) | Border0(TransparentBlack),
          0, Truncate2(!S.Linear) | Type2(1)});
}

} // namespace r600::pipe
