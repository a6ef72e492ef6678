// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs the card for a launch.

#include "pipe/LaunchState.h"
#include "pipe/ComputeMode.h"
#include "pipe/ComputeProgram.h"
#include "pipe/Descriptors.h"
#include <algorithm>
#include <cstring>

namespace r600::pipe {

using namespace pm4;
using isa::Chip;

using Sizes = std::array<uint32_t, 9>;

size_t countParameterBytes(const GridInfo &Grid) {
  return alignUp(sizeof(Sizes) + Grid.Input.size(), AddressUnit);
}

void writeParameters(const GridInfo &Grid, uint8_t *To) {
  Sizes Range;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Range[Axis] = Grid.Grid[Axis];
    Range[3 + Axis] = Grid.Grid[Axis] * Grid.Block[Axis];
    Range[6 + Axis] = Grid.Block[Axis];
  }
  std::memcpy(To, Range.data(), sizeof(Range));
  std::ranges::copy(Grid.Input, To + sizeof(Range));
}

static void emitParameters(CommandStream &CS, const GridInfo &Grid,
                           const LaunchMemory &Memory) {
  Range Part{Memory.ParameterOffset, uint32_t(countParameterBytes(Grid))};
  bindConstants(CS, 0, Memory.Staging, Part);
  // The card loads each buffer that has a size, from whatever address it has.
  CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * (FirstGroupBuffer + 1)),
         {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  bindBuffer(CS, ParameterVectors, Memory.Staging, 16, /*Uncached=*/false,
             Part);
  bindBuffer(CS, ParameterBytes, Memory.Staging, 1, /*Uncached=*/false, Part);
}

size_t countReturnBytes(const Chip &C) {
  // One dword for each lane of each wavefront that an engine can hold.
  return size_t(C.engines()) * limit::WavefrontSlots * 64 * 4;
}

/// The fetch caches would not see those.
static bool mayReadOwnWrites(const GridInfo &Grid) {
  for (const BufferUse &Written : Grid.Buffers)
    for (const BufferUse &Read : Grid.Buffers)
      if (Written.Writes && Read.ReadsLate &&
          Written.Where.Offset < Read.Where.end() &&
          Read.Where.Offset < Written.Where.end())
        return true;
  return false;
}

static void emitMemory(CommandStream &CS, const GridInfo &Grid,
                       const LaunchMemory &Memory) {
  const BufferObject &Storage = Memory.Pool;
  bindRat(CS, 0, Storage,
          {rat::Buffer,
           {1, 4, rat::Uint, false},
           0,
           {uint32_t(Storage.Size / 4), 1, 1}});
  bindBuffer(CS, GlobalMemory, Storage, 1, /*Uncached=*/mayReadOwnWrites(Grid));
  bindBuffer(CS, UncachedMemory, Storage, 1, /*Uncached=*/true);
  bindBuffer(CS, ConstantTables, Grid.Program->code(), 1);

  uint64_t Targets = 0xF;
  for (unsigned Id = FirstWriteImage; const Image &I : Grid.WriteImages) {
    Targets |= 0xFULL << (4 * Id);
    bindRat(CS, Id++, Storage, I);
  }
  for (unsigned Id = FirstWriteImage + Grid.WriteImages.size(); Id < NumRats;
       ++Id)
    CS.set(rat::reg(Id, rat::Info), {0});
  CS.set(CB_TARGET_MASK, {uint32_t(Targets)});
  for (unsigned Id = FirstReadImage; const Image &I : Grid.ReadImages)
    bindReadImage(CS, Id++, Storage, I);
  for (unsigned Id = 0; SamplerState S : Grid.Samplers)
    bindSampler(CS, Id++, S);

  for (unsigned Id = 0; Id != FirstWriteImage + Grid.WriteImages.size(); ++Id)
    CS.set(CB_IMMED0_BASE + (4 * Id), {0}, &Memory.Returns);
  if (Grid.ReturnsAtomics)
    bindBuffer(CS, AtomicResults, Memory.Returns, 4, /*Uncached=*/true);

  std::vector<uint32_t> List = {BufferListMarker};
  for (const BufferUse &Use : Grid.Buffers)
    List.insert(List.end(), {Use.Where.Offset, Use.Where.Bytes});
  CS.packet(NOP, List);
}

/// Each shader engine has a ring of its own.
static uint32_t countRingUnits(const GridInfo &Grid, const Chip &C) {
  size_t Items = size_t(countResidentWavefronts(Grid, C)) * C.waveSize();
  return divideUp(Items * Grid.ScratchBytes, AddressUnit);
}

size_t countScratchBytes(const GridInfo &Grid, const Chip &C) {
  return size_t(C.engines()) * countRingUnits(Grid, C) * AddressUnit;
}

static void emitScratch(CommandStream &CS, const Chip &C, const GridInfo &Grid,
                        const BufferObject *Rings) {
  CS.set(SQ_LSTMP_RING_ITEMSIZE, {Grid.ScratchBytes / 4});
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
                     const GridInfo &Grid, const LaunchMemory &Memory) {
  const Chip &C = *Info.Chip;
  emitComputeMode(CS, C, Grid);
  emitParameters(CS, Grid, Memory);
  emitMemory(CS, Grid, Memory);
  emitScratch(CS, C, Grid, Memory.Scratch);
  emitGroupShape(CS, Info, Grid);
}

static uint32_t findKernel(const GridInfo &Grid) {
  return Grid.Program->findKernel(Grid.Pc, mayReadOwnWrites(Grid));
}

const BufferObject &prepareSlices(const GridInfo &Grid) {
  return Grid.Program->withFirstGroup(findKernel(Grid));
}

static void emitProgram(CommandStream &CS, const BufferObject &Code,
                        uint32_t Start, unsigned GprCount, unsigned Stack) {
  using namespace program;
  CS.set(SQ_PGM_START_LS,
         {Start / AddressUnit,
          Gprs(GprCount) | StackEntries(Stack) | Dx10Clamp(1),
          DoubleDenormals(DoubleDenormals.max())},
         &Code);
}

void emitSlice(CommandStream &CS, const GridInfo &Grid, const Slice &Part,
               const LaunchMemory &Memory,
               std::optional<uint32_t> FirstGroupOffset) {
  if (FirstGroupOffset) {
    bindConstants(CS, FirstGroupBuffer, Memory.Staging,
                  {*FirstGroupOffset, AddressUnit});
    // The new clause writes R1.
    emitProgram(CS, prepareSlices(Grid), 0, std::max(Grid.Gprs, 2U),
                Grid.StackEntries);
  } else {
    unbindConstants(CS, FirstGroupBuffer);
    emitProgram(CS, Grid.Program->code(), findKernel(Grid), Grid.Gprs,
                Grid.StackEntries);
  }
  CS.dispatch(Part.Count);
}

} // namespace r600::pipe
