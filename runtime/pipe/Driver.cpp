// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs the card for a launch.

#include "pipe/Driver.h"
#include "pipe/Descriptors.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;
using isa::Chip;

static std::unique_ptr<Winsys> openDevice() {
  std::string_view Name = card::setting("R600_CLOVER_DEVICE");
  if (Name == "drm")
    return openRadeonDevice();
  if (const Chip *C = isa::findChip(Name.empty() ? "cypress" : Name))
    return openSoftwareCard(*C);
  throw std::invalid_argument(
      "R600_CLOVER_DEVICE: " + isa::describeUnknownChip(Name) + ", or drm");
}

Driver::Driver() : Device(openDevice()), Memory(*Device) {}

std::unique_ptr<BufferObject>
Driver::createComputeState(const ComputeState &State) {
  std::unique_ptr<BufferObject> Code =
      Device->createBuffer(State.Program.size() + 1);
  std::ranges::copy(State.Program, Code->Bytes.begin());
  return Code;
}

const BufferObject &Driver::reserve(std::unique_ptr<BufferObject> &Buffer,
                                    size_t Bytes) {
  if (!Buffer || Buffer->Bytes.size() < Bytes)
    Buffer = Device->createBuffer(Bytes);
  return *Buffer;
}

static unsigned countGroupWavefronts(const GridInfo &Grid, const Chip &C) {
  return divideUp(Grid.Block[0] * Grid.Block[1] * Grid.Block[2], C.waveSize());
}

/// Each resident wavefront has its part of the scratch ring, so those that need
/// much must be fewer.
Driver::Residency Driver::planResidency(const GridInfo &Grid) const {
  constexpr uint64_t MaxRingBytes = 128 << 20;
  const Chip &C = *info().Chip;
  uint64_t Fitting =
      MaxRingBytes / C.waveSize() / std::max(Grid.ScratchBytes, 1U);
  // The register counts in eights, which is enough for any work-group.
  if (!C.has(Chip::Cayman))
    return {unsigned(std::clamp<uint64_t>(Fitting / 8 * 8, 8, 128)),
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
void Driver::emitComputeMode(const GridInfo &Grid) {
  const Chip &C = *info().Chip;
  constexpr uint32_t LoadAndShadow = 1U << 31, PointList = 1, ExportSourceC = 2,
                     StagePriorities = 0xE4F00000,
                     FourClauseTemporaries = 4U << 28, DynamicGprs = 1 << 8,
                     PartialWaveAtEnd = 1 << 17, NoIndexPacking = 4;
  CS.packet(CONTEXT_CONTROL, {LoadAndShadow, LoadAndShadow});
  // No shader of any stage may run while the core is shared out.
  CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  CS.packet(EVENT_WRITE, {event::ComputePartialFlush});
  CS.set(VGT_PRIMITIVE_TYPE, {PointList});
  CS.set(SQ_GLOBAL_GPR_RESOURCE_MGMT_1, {0, 0});
  CS.set(SQ_DYN_GPR_CNTL_PS_FLUSH_REQ, {DynamicGprs});
  if (C.has(Chip::Cayman)) {
    CS.set(SQ_CONFIG, {ExportSourceC, FourClauseTemporaries});
    CS.set(SPI_LDS_MGMT, {C.maxLdsDwords() / 32 << 8});
  } else {
    // Mesa gives each stage 240 GPRs. AMD's guide lets a group have 248.
    constexpr uint32_t GprLimitsAt240 = 0x3DEF7BDE,
                       EightMoreForCompute = 1 << 25;
    bool NeedsMore = Grid.Gprs * countGroupWavefronts(Grid, C) > 240;
    CS.set(SQ_CONFIG,
           {StagePriorities | ExportSourceC | !C.has(Chip::NoVertexCache),
            FourClauseTemporaries, 0, 0});
    CS.set(SQ_THREAD_RESOURCE_MGMT_1, {0, planResidency(Grid).Wavefronts << 8,
                                       0, 0, C.stackEntries() << 16});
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

/// Waits for the card, then writes back and empties its caches.
void Driver::emitFlush() {
  constexpr uint32_t GraphicsIdle = 1 << 15, AllColourBuffers = 0x7BFC0,
                     TextureCache = 1 << 23, VertexCache = 1 << 24,
                     ColourCache = 1 << 25, ShaderCache = 1 << 27,
                     ExportCache = 1 << 28, PollInterval = 10;
  if (info().Chip->has(Chip::Cayman))
    CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  else
    CS.set(WAIT_UNTIL, {GraphicsIdle});
  CS.packet(EVENT_WRITE, {event::FlushAndInvalidate});
  CS.packet(SURFACE_SYNC,
            {AllColourBuffers | TextureCache | ColourCache | ShaderCache |
                 ExportCache |
                 (info().Chip->has(Chip::NoVertexCache) ? 0 : VertexCache),
             UINT32_MAX, 0, PollInterval});
}

void Driver::emitParameters(const GridInfo &Grid) {
  std::array<uint32_t, 9> Sizes;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Sizes[Axis] = Grid.Grid[Axis];
    Sizes[3 + Axis] = Grid.Grid[Axis] * Grid.Block[Axis];
    Sizes[6 + Axis] = Grid.Block[Axis];
  }
  size_t Bytes = sizeof(Sizes) + Grid.Input.size();
  const BufferObject &Buffer = reserve(Parameters, Bytes);
  std::memcpy(Buffer.Bytes.data(), Sizes.data(), sizeof(Sizes));
  std::ranges::copy(Grid.Input, Buffer.Bytes.begin() + sizeof(Sizes));

  // The card loads each buffer that has a size, from whatever address it has.
  CS.set(SQ_ALU_CONST_BUFFER_SIZE_LS_0,
         {uint32_t(divideUp(Bytes, AddressUnit)), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
          0, 0, 0, 0, 0});
  CS.set(SQ_ALU_CONST_CACHE_LS_0, {0});
  CS.relocate(Buffer);
  bindBuffer(CS, ParameterVectors, Buffer, 16);
  bindBuffer(CS, ParameterBytes, Buffer, 1);
}

void Driver::emitMemory(const GridInfo &Grid) {
  const BufferObject &Storage = Memory.storage();
  bindRat(CS, 0, Storage,
          {rat::Buffer,
           {1, 4, rat::Uint, false},
           0,
           {uint32_t(Storage.Bytes.size() / 4), 1, 1}});
  // The fetch caches do not see a kernel's own writes.
  bindBuffer(CS, GlobalMemory, Storage, 1, /*Uncached=*/true);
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

  if (Grid.ReturnsAtomics) {
    // One dword for each lane of each wavefront that an engine can hold.
    const BufferObject &Buffer =
        reserve(Returns, size_t(info().Chip->engines()) * 256 * 64 * 4);
    CS.set(CB_IMMED0_BASE, {0});
    CS.relocate(Buffer);
    bindBuffer(CS, AtomicResults, Buffer, 4, /*Uncached=*/true);
  }

  std::vector<uint32_t> List = {BufferListMarker};
  for (Range R : Grid.Buffers)
    List.insert(List.end(), {R.Offset, R.Bytes});
  CS.packet(NOP, List);
}

/// Each shader engine has a ring of its own.
void Driver::emitScratch(const GridInfo &Grid) {
  constexpr uint32_t AllInstances = 1U << 30, AllEngines = 1U << 31;
  CS.set(SQ_LSTMP_RING_ITEMSIZE, {Grid.ScratchBytes / 4});
  if (Grid.ScratchBytes == 0)
    return;
  unsigned Engines = info().Chip->engines();
  size_t Items =
      size_t(planResidency(Grid).Wavefronts) * info().Chip->waveSize();
  uint32_t RingUnits = divideUp(Items * Grid.ScratchBytes, AddressUnit);
  const BufferObject &Rings =
      reserve(Scratch, size_t(Engines) * RingUnits * AddressUnit);
  for (unsigned Engine = 0; Engine != Engines; ++Engine) {
    CS.set(GRBM_GFX_INDEX, {AllInstances | Engine << 16});
    CS.set(SQ_LSTMP_RING_BASE, {Engine * RingUnits, RingUnits});
    CS.relocate(Rings);
  }
  CS.set(GRBM_GFX_INDEX, {AllInstances | AllEngines});
}

void Driver::emitDispatch(const GridInfo &Grid) {
  using namespace program;
  CS.set(SQ_PGM_START_LS,
         {Grid.Pc / AddressUnit,
          Gprs(Grid.Gprs) | StackEntries(Grid.StackEntries) | Dx10Clamp(1),
          DoubleDenormals(DoubleDenormals.max())});
  CS.relocate(*Grid.Program);

  auto [X, Y, Z] = Grid.Block;
  CS.set(VGT_NUM_INDICES, {X * Y * Z});
  CS.set(VGT_COMPUTE_START_X, {0, 0, 0});
  CS.set(VGT_COMPUTE_THREAD_GROUP_SIZE, {X * Y * Z});
  CS.set(SPI_COMPUTE_NUM_THREAD_X, {X, Y, Z});
  CS.set(SQ_LDS_ALLOC,
         {LdsDwords(divideUp(planResidency(Grid).LdsBytes, 4)) |
          LdsWaves(divideUp(uint64_t(X) * Y * Z, 16ULL * info().QuadPipes))});
  CS.packet(DISPATCH_DIRECT, {Grid.Grid[0], Grid.Grid[1], Grid.Grid[2], 1},
            true);
  if (info().Chip->has(Chip::Cayman)) {
    // Without this, a later SURFACE_SYNC can hang.
    CS.packet(EVENT_WRITE, {event::ComputePartialFlush});
    CS.packet(DEALLOC_STATE, {0}, true);
  }
}

void Driver::launchGrid(const GridInfo &Grid) {
  std::lock_guard Guard(Lock);
  CS.clear();
  emitComputeMode(Grid);
  emitFlush();
  emitParameters(Grid);
  emitMemory(Grid);
  emitScratch(Grid);
  emitDispatch(Grid);
  emitFlush();
  // After DEALLOC_STATE and its sync, or graphics fails at random.
  if (info().Chip->has(Chip::Cayman))
    CS.packet(CLEAR_STATE, {0}, true);
  CS.submitTo(*Device);
}

} // namespace r600::pipe
