// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs the card for a launch.

#include "driver/Emit.h"
#include "llvm/Support/Endian.h"
#include <algorithm>
#include <cstring>

namespace r600::driver {

using namespace pm4;
using isa::Chip;

using Sizes = std::array<uint32_t, 9>;

uint32_t countParameterBytes(const GridInfo &Grid) {
  return alignUp(sizeof(Sizes) + Grid.Input.size(), AddressUnit);
}

void writeParameters(const Launch &L) {
  const GridInfo &Grid = L.Grid;
  Sizes Range;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Range[Axis] = Grid.Grid[Axis];
    Range[3 + Axis] = Grid.Grid[Axis] * Grid.Block[Axis];
    Range[6 + Axis] = Grid.Block[Axis];
  }
  uint8_t *Start = L.Staging->Data + L.Parameters.Offset;
  std::memcpy(Start, Range.data(), sizeof(Range));
  uint8_t *Input = Start + sizeof(Range);
  std::ranges::copy(Grid.Input, Input);
  for (auto [B, Address] : llvm::zip(Grid.Bindings, L.Addresses))
    if (const size_t *Position = std::get_if<size_t>(&B.As))
      llvm::support::endian::write32le(Input + *Position, Address);
}

static void emitParameters(CommandStream &CS, const Launch &L) {
  bindConstants(CS, 0, *L.Staging, L.Parameters);
  // The card loads each buffer that has a size, from whatever address it has.
  CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * (FirstGroupBuffer + 1)),
         {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  bindBuffer(CS, ParameterVectors, *L.Staging, 16, /*Uncached=*/false,
             L.Parameters);
  bindBuffer(CS, ParameterBytes, *L.Staging, 1, /*Uncached=*/false,
             L.Parameters);
}

size_t countReturnBytes(const Chip &C) {
  // One dword for each lane of each wavefront that an engine can hold.
  return size_t(C.engines()) * limit::WavefrontSlots * 64 * 4;
}

/// The fetch caches would not see those.
static bool mayReadOwnWrites(const GridInfo &Grid) {
  for (const pipe::Binding &Written : Grid.Bindings)
    for (const pipe::Binding &Read : Grid.Bindings)
      if (Written.isWritten() && (Read.Use & llvm::clover::BufferReadLate) &&
          Written.Of == Read.Of && Written.Offset < Read.Offset + Read.Bytes &&
          Read.Offset < Written.Offset + Written.Bytes)
        return true;
  return false;
}

static void emitMemory(CommandStream &CS, const Launch &L) {
  const BufferObject &Pool = *L.Pool;
  constexpr pipe::ImageFormat Dwords{"R", 4, pipe::Channel::Uint};
  bindRat(CS, 0, Pool, 0,
          {pipe::Target::Buffer, Dwords, {uint32_t(Pool.Size / 4), 1, 1}});
  bindBuffer(CS, GlobalMemory, Pool, 1, /*Uncached=*/mayReadOwnWrites(L.Grid));
  bindBuffer(CS, UncachedMemory, Pool, 1, /*Uncached=*/true);
  bindBuffer(CS, ConstantTables, *L.Code.Code, 1);

  llvm::SmallVector<uint32_t, 32> List = {BufferListMarker};
  unsigned Rats = FirstWriteImage, NextTexture = FirstReadImage;
  for (auto [B, Address] : llvm::zip(L.Grid.Bindings, L.Addresses)) {
    List.append({Address, uint32_t(B.Bytes),
                 buffer_list::Argument(B.Argument) |
                     buffer_list::Readable(B.IsReadable) |
                     buffer_list::Writable(B.IsWritable)});
    const auto *I = std::get_if<pipe::Image>(&B.As);
    if (I && B.isWritten())
      bindRat(CS, Rats++, Pool, Address, *I);
    else if (I)
      bindReadImage(CS, NextTexture++, Pool, Address, *I);
  }
  CS.packet(NOP, List);
  for (unsigned Id = Rats; Id < NumRats; ++Id)
    CS.set(rat::reg(Id, rat::Info), {0});
  // Four channels of each.
  CS.set(CB_TARGET_MASK, {uint32_t((1ULL << (4 * Rats)) - 1)});
  for (unsigned Id = 0; pipe::SamplerState S : L.Grid.Samplers)
    bindSampler(CS, Id++, S);

  for (unsigned Id = 0; Id != Rats; ++Id)
    CS.set(CB_IMMED0_BASE + (4 * Id), {0}, L.Returns);
  if (L.returnsAtomics())
    bindBuffer(CS, AtomicResults, *L.Returns, 4, /*Uncached=*/true);
}

/// Each shader engine has a ring of its own.
static uint32_t countRingUnits(const GridInfo &Grid, const Chip &C) {
  size_t Items = size_t(countResidentWavefronts(Grid, C)) * C.waveSize();
  return divideUp(Items * Grid.Kernel->Resources.ScratchBytes, AddressUnit);
}

size_t countScratchBytes(const GridInfo &Grid, const Chip &C) {
  return size_t(C.engines()) * countRingUnits(Grid, C) * AddressUnit;
}

static void emitScratch(CommandStream &CS, const Chip &C, const GridInfo &Grid,
                        const BufferObject *Rings) {
  CS.set(SQ_LSTMP_RING_ITEMSIZE, {Grid.Kernel->Resources.ScratchBytes / 4});
  uint32_t Units = countRingUnits(Grid, C);
  if (!Rings || !CS.remember(SQ_LSTMP_RING_SIZE, {Units}, Rings))
    return;
  for (unsigned Engine = 0; Engine != C.engines(); ++Engine) {
    CS.write(GRBM_GFX_INDEX, {engine::only(Engine)});
    CS.write(SQ_LSTMP_RING_BASE, {Engine * Units, Units});
    CS.relocate(*Rings);
  }
  CS.write(GRBM_GFX_INDEX, {engine::All});
}

static void emitGroupShape(CommandStream &CS, const DeviceInfo &Info,
                           const GridInfo &Grid) {
  using namespace program;
  CS.set(VGT_NUM_INDICES, {Grid.groupItems()});
  CS.set(VGT_COMPUTE_THREAD_GROUP_SIZE, {Grid.groupItems()});
  CS.set(SPI_COMPUTE_NUM_THREAD_X,
         {Grid.Block[0], Grid.Block[1], Grid.Block[2]});
  CS.set(SQ_LDS_ALLOC,
         {LdsDwords(divideUp(Grid.LdsBytes, 4)) |
          LdsWaves(divideUp(Grid.groupItems(), 16ULL * Info.QuadPipes))});
}

void emitLaunchState(CommandStream &CS, const DeviceInfo &Info,
                     const Launch &L) {
  emitComputeMode(CS, *Info.Chip, L.Grid);
  emitParameters(CS, L);
  emitMemory(CS, L);
  emitScratch(CS, *Info.Chip, L.Grid, L.Scratch);
  emitGroupShape(CS, Info, L.Grid);
}

static uint32_t findKernel(const Launch &L) {
  return L.Code.findKernel(*L.Grid.Kernel, mayReadOwnWrites(L.Grid));
}

const BufferObject &prepareSlices(const Launch &L) {
  return L.Code.withFirstGroup(findKernel(L));
}

void emitSliceState(CommandStream &CS, const Launch &L,
                    std::optional<uint32_t> FirstGroupOffset) {
  using namespace program;
  llvm::clover::KernelResources Takes = L.Grid.Kernel->Resources;
  const BufferObject *Code = L.Code.Code.get();
  uint32_t Start = 0;
  if (FirstGroupOffset) {
    bindConstants(CS, FirstGroupBuffer, *L.Staging,
                  {*FirstGroupOffset, AddressUnit});
    Code = &prepareSlices(L);
    // The new clause writes R1.
    Takes.GPRs = std::max(Takes.GPRs, 2U);
  } else {
    CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * FirstGroupBuffer), {0});
    Start = findKernel(L);
  }
  CS.set(SQ_PGM_START_LS,
         {Start / AddressUnit,
          Gprs(Takes.GPRs) | StackEntries(Takes.StackEntries) | Dx10Clamp(1),
          DoubleDenormals(DoubleDenormals.max())},
         Code);
}

} // namespace r600::driver
