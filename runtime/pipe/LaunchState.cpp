// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs the card for a launch.

#include "pipe/LaunchState.h"
#include "pipe/Descriptors.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;
using isa::Chip;

namespace {

struct Residency {
  /// The most that a shader engine holds at once.
  unsigned Wavefronts;
  uint32_t LdsBytes;
};

} // namespace

static unsigned countGroupWavefronts(const GridInfo &Grid, const Chip &C) {
  return divideUp(Grid.Block[0] * Grid.Block[1] * Grid.Block[2], C.waveSize());
}

/// Each resident wavefront has its part of the scratch ring, so those that need
/// much must be fewer.
static Residency planResidency(const GridInfo &Grid, const Chip &C) {
  constexpr uint64_t MaxRingBytes = 128 << 20;
  uint64_t Fitting =
      MaxRingBytes / C.waveSize() / std::max(Grid.ScratchBytes, 1U);
  // The register counts in eights, which is enough for any work-group.
  // Linux and AMD's code give an engine 248. Mesa's 128 fill two SIMDs, and
  // keep the ring small.
  uint64_t Most = C.Typical.Simds > 2 && Grid.ScratchBytes == 0 ? 248 : 128;
  if (!C.has(Chip::Cayman))
    return {unsigned(std::clamp<uint64_t>(Fitting / 8 * 8, 8, Most)),
            Grid.LdsBytes};

  // Cayman has no such register, but a group with all of LDS has its SIMD
  // alone.
  constexpr unsigned WavefrontSlots = 256, SimdsOfEngine = 12;
  if (Fitting >= WavefrontSlots)
    return {WavefrontSlots, Grid.LdsBytes};
  return {SimdsOfEngine * countGroupWavefronts(Grid, C),
          std::max(Grid.LdsBytes, C.maxLdsDwords() * 4)};
}

/// Gives the whole shader core to compute. The values are those of Mesa's
/// launch, which has run on these cards.
static void emitComputeMode(CommandStream &CS, const Chip &C,
                            const GridInfo &Grid) {
  constexpr uint32_t PointList = 1, ExportSourceC = 2,
                     StagePriorities = 0xE4F00000,
                     FourClauseTemporaries = 4U << 28, DynamicGprs = 1 << 8,
                     PartialWaveAtEnd = 1 << 17, NoIndexPacking = 4;
  CS.set(VGT_PRIMITIVE_TYPE, {PointList});
  CS.set(SQ_GLOBAL_GPR_RESOURCE_MGMT_1, {0, 0});
  CS.set(SQ_DYN_GPR_CNTL_PS_FLUSH_REQ, {DynamicGprs});
  if (C.has(Chip::Cayman)) {
    CS.set(SQ_CONFIG, {ExportSourceC, FourClauseTemporaries});
    CS.set(SPI_LDS_MGMT, {0});
  } else {
    // Mesa gives each stage 240 GPRs. AMD's guide lets a group have 248.
    constexpr uint32_t GprLimitsAt240 = 0x3DEF7BDE,
                       EightMoreForCompute = 1 << 25;
    bool NeedsMore = Grid.Gprs * countGroupWavefronts(Grid, C) > 240;
    CS.set(SQ_CONFIG,
           {StagePriorities | ExportSourceC | !C.has(Chip::NoVertexCache),
            FourClauseTemporaries, 0, 0});
    CS.set(SQ_THREAD_RESOURCE_MGMT_1,
           {0, planResidency(Grid, C).Wavefronts << 8, 0, 0,
            C.stackEntries() << 16});
    CS.set(SQ_LDS_RESOURCE_MGMT, {C.maxLdsDwords() << 16});
    CS.set(SQ_DYN_GPR_RESOURCE_LIMIT_1,
           {GprLimitsAt240 + (NeedsMore ? EightMoreForCompute : 0)});
  }
  // Mesa keeps tessellation off the first SIMD, against a fault of the
  // hardware.
  CS.set(SQ_STATIC_THREAD_MGMT_1, {UINT32_MAX, UINT32_MAX, UINT32_MAX - 1});
  constexpr uint32_t SyncStreams = 0xF, SyncScratch = 1 << 4,
                     SyncCacheless = 1 << 9, LongestLoop = 0x1000FFF;
  CS.set(SX_MISC, {0, SyncStreams | SyncScratch | SyncCacheless});
  CS.set(DB_DEPTH_CONTROL, {0});
  CS.set(VGT_GS_MODE, {program::ComputeMode | PartialWaveAtEnd});
  CS.set(VGT_SHADER_STAGES_EN, {program::ComputeStage});
  CS.set(SPI_COMPUTE_INPUT_CNTL, {program::IdsInGprs | NoIndexPacking});
  CS.set(SQ_LOOP_CONST_CS_0, {LongestLoop});
}

void emitPreamble(CommandStream &CS, const Chip &C, const GridInfo &Grid) {
  constexpr uint32_t LoadAndShadow = 1U << 31;
  CS.packet(CONTEXT_CONTROL, {LoadAndShadow, LoadAndShadow});
  // No shader of any stage may run while the core is shared out.
  CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  CS.packet(EVENT_WRITE, {event::ComputePartialFlush});
  emitComputeMode(CS, C, Grid);
}

void emitFlush(CommandStream &CS, const Chip &C, bool AfterDispatch) {
  constexpr uint32_t GraphicsIdle = 1 << 15, AllColourBuffers = 0x7BFC0,
                     TextureCache = 1 << 23, VertexCache = 1 << 24,
                     ColourCache = 1 << 25, ShaderCache = 1 << 27,
                     ExportCache = 1 << 28, PollInterval = 10;
  CS.waitForKernels();
  if (C.has(Chip::Cayman) && AfterDispatch) {
    // Without this, SURFACE_SYNC can hang. No source says what state it leaves.
    CS.packet(DEALLOC_STATE, {0}, true);
    CS.forgetRegisters();
  }
  if (C.has(Chip::Cayman))
    CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  else
    CS.write(WAIT_UNTIL, {GraphicsIdle});
  CS.packet(EVENT_WRITE, {event::FlushAndInvalidate});
  CS.packet(SURFACE_SYNC,
            {AllColourBuffers | TextureCache | ColourCache | ShaderCache |
                 ExportCache | (C.has(Chip::NoVertexCache) ? 0 : VertexCache),
             UINT32_MAX, 0, PollInterval});
}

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
  // The card loads each buffer that has a size, from whatever address it has.
  CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0, {Part.Bytes / AddressUnit, 0, 0, 0, 0,
                                         0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  CS.set(SQ_ALU_CONST_CACHE_LS_0, {Part.Offset / AddressUnit}, &Memory.Staging);
  bindBuffer(CS, ParameterVectors, Memory.Staging, 16, /*Uncached=*/false,
             Part);
  bindBuffer(CS, ParameterBytes, Memory.Staging, 1, /*Uncached=*/false, Part);
}

size_t countReturnBytes(const GridInfo &Grid, const Chip &C) {
  // One dword for each lane of each wavefront that an engine can hold.
  return Grid.ReturnsAtomics ? size_t(C.engines()) * 256 * 64 * 4 : 0;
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
  bindBuffer(CS, ConstantTables, *Grid.Program, 1);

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

  if (Memory.Returns) {
    CS.set(CB_IMMED0_BASE, {0}, Memory.Returns);
    bindBuffer(CS, AtomicResults, *Memory.Returns, 4, /*Uncached=*/true);
  }

  std::vector<uint32_t> List = {BufferListMarker};
  for (const BufferUse &Use : Grid.Buffers)
    List.insert(List.end(), {Use.Where.Offset, Use.Where.Bytes});
  CS.packet(NOP, List);
}

/// Each shader engine has a ring of its own.
static uint32_t countRingUnits(const GridInfo &Grid, const Chip &C) {
  size_t Items = size_t(planResidency(Grid, C).Wavefronts) * C.waveSize();
  return divideUp(Items * Grid.ScratchBytes, AddressUnit);
}

size_t countScratchBytes(const GridInfo &Grid, const Chip &C) {
  return size_t(C.engines()) * countRingUnits(Grid, C) * AddressUnit;
}

static void emitScratch(CommandStream &CS, const Chip &C, const GridInfo &Grid,
                        const BufferObject *Rings) {
  constexpr uint32_t AllInstances = 1U << 30, AllEngines = 1U << 31;
  CS.set(SQ_LSTMP_RING_ITEMSIZE, {Grid.ScratchBytes / 4});
  uint32_t Units = countRingUnits(Grid, C);
  if (!Rings || !CS.remember(SQ_LSTMP_RING_SIZE, {Units}, Rings))
    return;
  for (unsigned Engine = 0; Engine != C.engines(); ++Engine) {
    CS.write(GRBM_GFX_INDEX, {AllInstances | Engine << 16});
    CS.write(SQ_LSTMP_RING_BASE, {Engine * Units, Units});
    CS.relocate(*Rings);
  }
  CS.write(GRBM_GFX_INDEX, {AllInstances | AllEngines});
}

static void emitProgram(CommandStream &CS, const DeviceInfo &Info,
                        const GridInfo &Grid) {
  using namespace program;
  CS.set(SQ_PGM_START_LS,
         {(Grid.Pc + (mayReadOwnWrites(Grid) ? 0 : Grid.DisjointOffset)) /
              AddressUnit,
          Gprs(Grid.Gprs) | StackEntries(Grid.StackEntries) | Dx10Clamp(1),
          DoubleDenormals(DoubleDenormals.max())},
         Grid.Program);

  auto [X, Y, Z] = Grid.Block;
  CS.set(VGT_NUM_INDICES, {X * Y * Z});
  CS.set(VGT_COMPUTE_THREAD_GROUP_SIZE, {X * Y * Z});
  CS.set(SPI_COMPUTE_NUM_THREAD_X, {X, Y, Z});
  CS.set(SQ_LDS_ALLOC,
         {LdsDwords(divideUp(planResidency(Grid, *Info.Chip).LdsBytes, 4)) |
          LdsWaves(divideUp(uint64_t(X) * Y * Z, 16ULL * Info.QuadPipes))});
}

void emitLaunchState(CommandStream &CS, const DeviceInfo &Info,
                     const GridInfo &Grid, const LaunchMemory &Memory) {
  emitComputeMode(CS, *Info.Chip, Grid);
  emitParameters(CS, Grid, Memory);
  emitMemory(CS, Grid, Memory);
  emitScratch(CS, *Info.Chip, Grid, Memory.Scratch);
  emitProgram(CS, Info, Grid);
}

} // namespace r600::pipe
