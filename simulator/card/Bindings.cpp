// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decodes the descriptions of buffers, textures, samplers and RATs.

#include "simulator/card/Bindings.h"
#include "simulator/card/Packets.h"
#include <algorithm>
#include <cstring>

namespace r600::card {

using namespace pm4;
using isa::DataFormat;

namespace {

class Resolver {
public:
  Resolver(const Registers &Regs, const Memory &Mem, const Binding &B,
           GuessSet Quirks)
      : Regs(Regs), Mem(Mem), B(B), Quirks(Quirks) {}

  Surface buffer() const;
  Surface texture() const;
  Sampler sampler() const;
  Surface rat() const;
  Surface returnBuffer() const;

private:
  void requireBound(bool IsBound, const char *What) const {
    if (!IsBound)
      throw Fault("unbound", B.Address,
                  format("%s %u was never bound", What, B.Id));
  }
  void requireModelled(bool IsModelled, const char *What) const {
    if (!IsModelled)
      throw Fault("format", B.Address,
                  format("binding %u has %s that is not modelled", B.Id, What));
  }
  std::array<uint32_t, 8> resource(uint32_t Type, const char *What) const;
  void place(Surface &S, uint64_t Address, uint64_t Bytes,
             const char *What) const;
  isa::Swizzle selectors(uint32_t Bits) const;

  const Registers &Regs;
  const Memory &Mem;
  const Binding &B;
  GuessSet Quirks;
};

} // namespace

std::array<uint32_t, 8> Resolver::resource(uint32_t Type,
                                           const char *What) const {
  requireBound(B.Id < NumComputeResources, What);
  std::array<uint32_t, 8> Words;
  for (unsigned I = 0; I != 8; ++I)
    Words[I] = Regs[computeResource(B.Id) + (4 * I)];
  requireBound(resource::Type7.get(Words[7]) == Type, What);
  return Words;
}

/// This is what keeps a kernel inside the card's memory.
void Resolver::place(Surface &S, uint64_t Address, uint64_t Bytes,
                     const char *What) const {
  std::span<uint8_t> Range = Mem.from(Address);
  requireBound(!Range.empty(), What);
  requireModelled(Address % 4 == 0, "a misaligned address");
  S.Data = Range.data();
  S.Address = Address;
  if (Quirks.has(Guess::BufferEnds))
    Bytes = Range.size();
  S.Bytes = std::min<uint64_t>({Bytes, Range.size(), 1ULL << 31});
}

isa::Swizzle Resolver::selectors(uint32_t Bits) const {
  isa::Swizzle Select;
  for (unsigned I = 0; I != 4; ++I)
    Select[I] = (Bits >> (3 * I)) & 7;
  return Select;
}

Surface Resolver::buffer() const {
  using namespace buffer;
  auto Words = resource(resource::Buffer, "fetch buffer");
  requireModelled(!EndianSwap2.get(Words[2]), "a byte order");
  Surface S;
  place(S, uint64_t(AddressHigh2.get(Words[2])) << 32 | Words[0],
        Words[1] + 1ULL, "fetch buffer");
  S.Format = {isa::findLayout(Layout2.get(Words[2])),
              DataFormat::NumberType(Number2.get(Words[2])),
              Signed2.get(Words[2]) != 0};
  S.Select = selectors(Select3.get(Words[3]));
  S.IsCached = !Uncached3.get(Words[3]);
  S.Size[0] = Words[4];
  S.Pitch[0] = Stride2.get(Words[2]);
  return S;
}

Surface Resolver::texture() const {
  using namespace texture;
  static constexpr std::optional<Surface::ShapeType> Shapes[8] = {
      Surface::Line, Surface::Plane,     Surface::Volume,
      std::nullopt,  Surface::LineArray, Surface::PlaneArray};
  auto Words = resource(resource::Texture, "texture");
  Surface S;
  std::optional<Surface::ShapeType> Shape = Shapes[Dim0.get(Words[0])];
  S.Format = {isa::findLayout(Layout7.get(Words[7])),
              DataFormat::NumberType(Number4.get(Words[4])),
              (Signs4.get(Words[4]) & 3) == 1};
  requireModelled(Shape.has_value(), "a dimension");
  requireModelled(S.Format.Layout && !Conversions4.get(Words[4]), "a format");
  requireModelled(ArrayMode1.get(Words[1]) <= LinearAligned, "tiling");
  requireModelled(!BaseLevel4.get(Words[4]) && !LastLevel5.get(Words[5]),
                  "a mipmap");
  S.Shape = Shape.value_or(Surface::Line);
  S.Select = selectors(Select4.get(Words[4]));

  uint32_t FirstLayer = S.isArray() ? FirstLayer5.get(Words[5]) : 0;
  uint32_t LastLayer =
      S.isArray() ? LastLayer5.get(Words[5]) : Depth1.get(Words[1]);
  requireBound(FirstLayer <= LastLayer, "texture");
  S.Size = {Width0.get(Words[0]) + 1, Height1.get(Words[1]) + 1,
            LastLayer - FirstLayer + 1};
  S.Pitch[0] = S.Format.Layout->bytes();
  S.Pitch[1] = (Pitch0.get(Words[0]) + 1ULL) * 8 * S.Pitch[0];
  S.Pitch[2] = S.Pitch[1] * S.Size[1];
  place(S, (uint64_t(Words[2]) * AddressUnit) + (FirstLayer * S.Pitch[2]),
        S.Pitch[2] * S.Size[2], "texture");
  return S;
}

Sampler Resolver::sampler() const {
  using namespace sampler;
  requireBound(B.Id < NumComputeSamplers && Regs.has(computeSampler(B.Id)),
               "sampler");
  uint32_t Word = Regs[computeSampler(B.Id)];
  Sampler S;
  S.Clamp = {ClampValue(ClampX0.get(Word)), ClampValue(ClampY0.get(Word)),
             ClampValue(ClampZ0.get(Word))};
  S.Border = BorderValue(Border0.get(Word));
  S.Linear = MagFilter0.get(Word) & 1;
  S.Truncate = Truncate2.get(Regs[computeSampler(B.Id) + 8]);
  if (Quirks.has(Guess::FilterBits))
    S.WeightMask = 0xF0;
  for (ClampValue Mode : S.Clamp)
    requireModelled(Mode <= ToEdge || Mode == ToBorder, "a clamp mode");
  requireModelled(S.Border <= OpaqueWhite, "a border colour");
  return S;
}

Surface Resolver::rat() const {
  using namespace rat;
  auto Read = [&](Word W) { return Regs[reg(B.Id, W)]; };
  uint32_t Flags = Read(Info);
  requireBound(IsRat.get(Flags) && rat::Layout.get(Flags) != 0 &&
                   (B.Id >= 8 || (Regs[CB_TARGET_MASK] >> (4 * B.Id)) & 0xF),
               "RAT");
  uint32_t Kind = Number.get(Flags);
  Surface S;
  S.Format = {isa::findLayout(rat::Layout.get(Flags)),
              Kind <= Snorm ? DataFormat::Normalized : DataFormat::Integer,
              Kind == Snorm || Kind == Sint, Truncates.get(Flags) != 0};
  requireModelled(
      S.Format.Layout && !EndianSwap.get(Flags) &&
          (Kind <= Snorm || Kind == Uint || Kind == Sint || Kind == Float),
      "a format");
  requireModelled(Kind > Snorm || !S.Format.Truncates, "a rounding");
  requireModelled(rat::ArrayMode.get(Flags) <= LinearAligned, "tiling");
  requireModelled(Type.get(Flags) <= D3, "a dimension");
  // The channel that each component takes, by the swap and by their number.
  static constexpr isa::Swizzle Channels[4][4] = {
      {{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}},
      {{1}, {0, 3}, {0, 1, 3}, {2, 1, 0, 3}},
      {{2}, {1, 0}, {2, 1, 0}, {3, 2, 1, 0}},
      {{3}, {3, 0}, {3, 1, 0}, {3, 0, 1, 2}}};
  S.Select = Channels[Swap.get(Flags)][S.Format.Layout->Components - 1];

  uint64_t Address = uint64_t(Read(Base)) * AddressUnit;
  S.Shape = Surface::ShapeType(Type.get(Flags));
  S.Pitch[0] = S.Format.Layout->bytes();
  if (S.Shape == Surface::Buffer) {
    place(S, Address, (Read(Dim) + 1ULL) * S.Pitch[0], "RAT");
    return S;
  }
  uint32_t First = FirstLayer.get(Read(View));
  requireBound(First <= LastLayer.get(Read(View)), "RAT");
  S.Size = {Width.get(Read(Dim)) + 1, Height.get(Read(Dim)) + 1,
            LastLayer.get(Read(View)) - First + 1};
  S.Pitch[1] = (PitchTiles.get(Read(Pitch)) + 1ULL) * 8 * S.Pitch[0];
  S.Pitch[2] = (SliceTiles.get(Read(Slice)) + 1ULL) * 64 * S.Pitch[0];
  place(S, Address + (First * S.Pitch[2]), UINT32_MAX, "RAT");
  return S;
}

Surface Resolver::returnBuffer() const {
  Surface S;
  place(S, uint64_t(Regs[CB_IMMED0_BASE + (4 * B.Id)]) * AddressUnit,
        UINT32_MAX, "the return buffer of RAT");
  return S;
}

static void resolveUniforms(Launch &L, const Registers &Regs,
                            const Memory &Mem) {
  std::array<std::span<const uint8_t>, NumConstantBuffers> Buffers;
  L.Uniforms.clear();
  for (const Uniform &U : L.Code->Uniforms) {
    uint32_t &Value = L.Uniforms.emplace_back(U.Value);
    if (U.Buffer == Uniform::Literal)
      continue;
    std::span<const uint8_t> &Buffer = Buffers[U.Buffer];
    auto Scaled = [&](uint32_t First) {
      return uint64_t(Regs[First + (4 * U.Buffer)]) * AddressUnit;
    };
    if (Buffer.empty()) {
      Buffer = Mem.from(Scaled(SQ_ALU_CONST_CACHE_LS_0));
      Buffer = Buffer.first(
          std::min(Buffer.size(), Scaled(SQ_ALU_CONST_BUFFER_SIZE_LS_0)));
    }
    if ((U.Value + 1ULL) * 4 > Buffer.size())
      throw Fault("unbound", U.Address,
                  format("dword %u of constant buffer %u was never bound",
                         U.Value, U.Buffer));
    std::memcpy(&Value, &Buffer[U.Value * 4ULL], 4);
  }
}

/// How many wavefronts a shader engine can hold at once.
static unsigned countResident(const Launch &L, const Registers &Regs,
                              const isa::Chip &C) {
  using namespace limit;
  if (!C.has(isa::Chip::Cayman))
    return Wavefronts.get(Regs[SQ_THREAD_RESOURCE_MGMT_2]);
  unsigned Limit =
      WavefrontBlocks.get(Regs[SPI_WAVE_MGMT_2]) * WavefrontsOfBlock;
  // A group is refused only once the limit has been passed.
  return Limit == 0 ? WavefrontSlots
                    : std::min(Limit + L.wavesPerGroup(), WavefrontSlots);
}

/// How much of a SIMD's LDS the stream has given to compute.
static unsigned countGrantedLds(const Registers &Regs, const isa::Chip &C) {
  using namespace limit;
  if (!C.has(isa::Chip::Cayman))
    return std::min(LdsDwords.get(Regs[SQ_LDS_RESOURCE_MGMT]),
                    C.maxLdsDwords());
  unsigned Limit = LdsBlocks.get(Regs[SPI_LDS_MGMT]) * DwordsOfBlock;
  return Limit == 0 ? C.maxLdsDwords() : Limit;
}

static uint32_t resolveScratch(const Launch &L, const Registers &Regs,
                               const Memory &Mem, uint32_t FirstUse) {
  uint32_t Dwords = program::ScratchDwords.get(Regs[SQ_LSTMP_RING_ITEMSIZE]);
  uint64_t RingBytes = std::min(
      Mem.from(uint64_t(Regs[SQ_LSTMP_RING_BASE]) * AddressUnit).size(),
      uint64_t(Regs[SQ_LSTMP_RING_SIZE]) * AddressUnit);
  if (Dwords == 0 || RingBytes == 0)
    throw Fault("unbound", FirstUse, "the scratch ring was never bound");
  if (RingBytes <
      4ULL * Dwords * L.WaveSize * std::max(L.WavesOfEngine, L.wavesPerGroup()))
    throw Fault(
        "scratch-size", FirstUse,
        "the ring is too small for the wavefronts that can be resident");
  return Dwords;
}

void resolveBindings(Launch &L, const Registers &Regs, const Memory &Mem) {
  const Kernel &K = *L.Code;
  L.ScratchDwords =
      K.ScratchUse ? resolveScratch(L, Regs, Mem, *K.ScratchUse) : 0;
  resolveUniforms(L, Regs, Mem);
  L.Surfaces.resize(K.Bindings.size());
  L.Samplers.resize(K.Bindings.size());
  for (size_t I = 0; I != K.Bindings.size(); ++I) {
    Resolver R(Regs, Mem, K.Bindings[I], L.Settings->Quirks);
    switch (K.Bindings[I].Kind) {
    case Binding::Buffer:
      L.Surfaces[I] = R.buffer();
      break;
    case Binding::Texture:
      L.Surfaces[I] = R.texture();
      break;
    case Binding::Sampler:
      L.Samplers[I] = R.sampler();
      break;
    case Binding::Rat:
      L.Surfaces[I] = R.rat();
      break;
    case Binding::ReturnBuffer:
      L.Surfaces[I] = R.returnBuffer();
      break;
    }
  }
}

void readLaunchShape(Launch &L, const Registers &Regs, const isa::Chip &C) {
  auto Require = [](bool Condition, const char *Problem) {
    if (!Condition)
      throw Fault("launch", Problem);
  };
  Require((Regs[VGT_GS_MODE] & program::ComputeMode) &&
              Regs[VGT_SHADER_STAGES_EN] == program::ComputeStage,
          "the pipeline is not in compute mode");
  Require((Regs[SPI_COMPUTE_INPUT_CNTL] & program::IdsInGprs) ==
              program::IdsInGprs,
          "the ids are not sent to R0 and R1");
  uint32_t Modes = Regs[SQ_PGM_RESOURCES_2_LS];
  Require(!program::RoundingModes.get(Modes) &&
              !program::SingleDenormals.get(Modes),
          "the floating-point mode is not modelled");

  constexpr uint32_t MaxItems = 1024;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Require(Regs[VGT_COMPUTE_START_X + (4 * Axis)] == 0,
            "a first group other than 0 is not modelled");
    L.GroupSize[Axis] =
        std::min(Regs[SPI_COMPUTE_NUM_THREAD_X + (4 * Axis)], MaxItems + 1);
  }
  uint32_t Items = L.itemsPerGroup();
  Require(Items != 0 && Items <= MaxItems,
          "a work-group must have 1 to 1024 items");
  Require(Items == Regs[VGT_COMPUTE_THREAD_GROUP_SIZE] &&
              Items == Regs[VGT_NUM_INDICES],
          "the registers disagree on the work-group's size");
  Require(uint64_t(L.Groups[0]) * L.Groups[1] <=
              (1ULL << 62) / std::max(L.Groups[2], 1U),
          "there are too many work-groups");

  L.WaveSize = C.waveSize();
  L.Gprs = program::Gprs.get(Regs[SQ_PGM_RESOURCES_LS]);
  unsigned Stack = program::StackEntries.get(Regs[SQ_PGM_RESOURCES_LS]);
  if (unsigned Most = C.maxGroupSize(L.Gprs, Stack); Items > Most)
    throw Fault("group-size",
                format("with %u GPRs and %u stack entries, %s holds %u "
                       "work-items of a group, not %u",
                       L.Gprs, Stack, C.Name, Most, Items));
  unsigned GprLimit = limit::GprBlocks.get(Regs[SQ_DYN_GPR_RESOURCE_LIMIT_1]) *
                      limit::GprsOfBlock;
  if (unsigned Needed = L.wavesPerGroup() * L.Gprs;
      !C.has(isa::Chip::Cayman) && Needed > GprLimit)
    throw Fault("group-size",
                format("a work-group needs %u GPRs a lane; compute has %u",
                       Needed, GprLimit));
  uint32_t LdsDwords = program::LdsDwords.get(Regs[SQ_LDS_ALLOC]);
  if (unsigned Granted = countGrantedLds(Regs, C); LdsDwords > Granted)
    throw Fault("lds-size",
                format("%u dwords of LDS are allocated; compute has %u on %s",
                       LdsDwords, Granted, C.Name));
  L.LdsBytes = LdsDwords * 4;
  L.StackEntries = Stack;
  L.WavesOfEngine = countResident(L, Regs, C);
}

} // namespace r600::card
