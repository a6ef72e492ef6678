// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The state that hardly depends on the kernel.

#include "driver/Emit.h"
#include <algorithm>

namespace r600::driver {

using namespace pm4;
using isa::Chip;

/// Each resident wavefront has its part of the scratch ring, so those that need
/// much must be fewer. The result is a multiple of eight, as the registers are.
static unsigned limitWavefronts(const GridInfo &Grid, const Chip &C) {
  using namespace limit;
  constexpr uint64_t MaxRingBytes = 128 << 20;
  unsigned ItemBytes = Grid.Kernel->Resources.ScratchBytes;
  uint64_t Fitting = MaxRingBytes / C.waveSize() / std::max(ItemBytes, 1U);
  // Linux and AMD's code give an engine of Evergreen 248. Mesa's 128 fill two
  // SIMDs, and keep the ring small.
  bool WantsMany = C.Typical.Simds > 2 && ItemBytes == 0;
  uint64_t Most = C.has(Chip::Cayman) ? WavefrontSlots : WantsMany ? 248 : 128;
  // One block is enough for any work-group.
  return std::clamp<uint64_t>(Fitting - (Fitting % WavefrontsOfBlock),
                              WavefrontsOfBlock, Most);
}

unsigned countResidentWavefronts(const GridInfo &Grid, const Chip &C) {
  unsigned Limit = limitWavefronts(Grid, C);
  if (!C.has(Chip::Cayman))
    return Limit;
  // Cayman refuses a group only once the limit has been passed.
  return std::min(Limit + Grid.groupWavefronts(C), limit::WavefrontSlots);
}

constexpr uint32_t ExportSourceC = 2, FourClauseTemporaries = 4U << 28;

static void shareOutCayman(CommandStream &CS, const Chip &C,
                           const GridInfo &Grid) {
  using namespace limit;
  constexpr uint32_t NoLimit = 0;
  unsigned Wavefronts = limitWavefronts(Grid, C);
  uint32_t Blocks =
      Wavefronts == WavefrontSlots ? NoLimit : Wavefronts / WavefrontsOfBlock;
  CS.set(SQ_CONFIG, {ExportSourceC, FourClauseTemporaries});
  // The GPRs, LDS, the stack, and the wavefronts of draws and of compute.
  CS.set(SPI_GPR_MGMT,
         {NoLimit, NoLimit, NoLimit, NoLimit,
          WavefrontBlocks(Blocks) | SharedWavefrontBlocks(Blocks)});
}

static void shareOutEvergreen(CommandStream &CS, const Chip &C,
                              const GridInfo &Grid) {
  using namespace limit;
  constexpr uint32_t StagePriorities = 0xE4F00000, OtherStagesAt240 = 0x1EF7BDE;
  CS.set(SQ_CONFIG,
         {StagePriorities | ExportSourceC | !C.has(Chip::NoVertexCache),
          FourClauseTemporaries, 0, 0});
  CS.set(SQ_THREAD_RESOURCE_MGMT_1, {0, Wavefronts(limitWavefronts(Grid, C)), 0,
                                     0, StackEntries(C.stackEntries())});
  CS.set(SQ_LDS_RESOURCE_MGMT, {LdsDwords(C.maxLdsDwords())});
  // Mesa gives each stage 240 GPRs. AMD's guide lets a group have 248.
  unsigned Needed = Grid.Kernel->Resources.GPRs * Grid.groupWavefronts(C);
  unsigned Gprs = Needed > 240 ? 248 : 240;
  CS.set(SQ_DYN_GPR_RESOURCE_LIMIT_1,
         {OtherStagesAt240 | GprBlocks(Gprs / GprsOfBlock)});
}

static void shareOutCore(CommandStream &CS, const Chip &C,
                         const GridInfo &Grid) {
  constexpr uint32_t DynamicGprs = 1 << 8, VertexDoneDelay = 4;
  if (C.has(Chip::Cayman))
    shareOutCayman(CS, C, Grid);
  else
    shareOutEvergreen(CS, C, Grid);
  CS.set(SQ_GLOBAL_GPR_RESOURCE_MGMT_1, {0, 0});
  CS.set(SQ_DYN_GPR_CNTL_PS_FLUSH_REQ, {DynamicGprs});
  // Mesa keeps tessellation off the first SIMD, against a fault of the
  // hardware.
  CS.set(SQ_STATIC_THREAD_MGMT_1, {UINT32_MAX, UINT32_MAX, UINT32_MAX - 1});
  CS.set(SPI_CONFIG_CNTL, {0});
  CS.set(SPI_CONFIG_CNTL_1, {VertexDoneDelay});
}

/// A dispatch enters the pipeline as a list of points.
static void emitFrontEnd(CommandStream &CS) {
  constexpr uint32_t PointList = 1, PartialWaveAtEnd = 1 << 17,
                     NoIndexPacking = 4;
  CS.set(VGT_PRIMITIVE_TYPE, {PointList});
  CS.set(VGT_COMPUTE_START_X, {0, 0, 0});
  // The greatest index, the least, and what is added to each.
  CS.set(VGT_MAX_VTX_INDX, {UINT32_MAX, 0, 0});
  CS.set(VGT_GS_MODE, {program::ComputeMode | PartialWaveAtEnd});
  CS.set(VGT_SHADER_STAGES_EN, {program::ComputeStage});
  CS.set(VGT_LS_HS_CONFIG, {0});
  CS.set(VGT_STRMOUT_CONFIG, {0, 0});
  CS.set(SPI_THREAD_GROUPING, {0});
  CS.set(SPI_COMPUTE_INPUT_CNTL, {program::IdsInGprs | NoIndexPacking});
  CS.set(SQ_LDS_ALLOC_PS, {0});
  CS.set(SQ_VTX_BASE_VTX_LOC, {0, 0});
  // A loop ends after this many rounds, unless a break ends it before.
  CS.set(SQ_LOOP_CONST_CS_0, {UINT32_MAX});
}

constexpr uint32_t SyncStreams = 0xF, SyncScratch = 1 << 4,
                   SyncCacheless = 1 << 9,
                   SyncedExports = SyncStreams | SyncScratch | SyncCacheless;

/// Nothing is rasterized, but writes to a RAT pass the depth block on their way
/// to the colour block.
static void emitBackEnd(CommandStream &CS) {
  constexpr uint32_t CullBothFaces = 3, ClockwiseIsFront = 1 << 2,
                     FacesAreTriangles = 2 << 5 | 2 << 8,
                     ColourDisable = 1 << 12, NormalMode = 1 << 4,
                     CopySource = 0xCC << 16;
  CS.set(PA_SU_SC_MODE_CNTL,
         {CullBothFaces | ClockwiseIsFront | FacesAreTriangles});
  // A point's size and its bounds, and a line's width.
  CS.set(PA_SU_POINT_SIZE, {0, 0, 0});
  CS.set(SX_MISC, {0, SyncedExports});
  CS.set(DB_RENDER_CONTROL, {ColourDisable});
  CS.set(DB_DEPTH_CONTROL, {0});
  CS.set(CB_COLOR_CONTROL, {NormalMode | CopySource});
  CS.set(CB_SHADER_MASK, {0});
  CS.set(CB_BLEND0_CONTROL, {0, 0, 0, 0, 0, 0, 0, 0});
}

void emitComputeMode(CommandStream &CS, const Chip &C, const GridInfo &Grid) {
  shareOutCore(CS, C, Grid);
  emitFrontEnd(CS);
  emitBackEnd(CS);
}

void emitPreamble(CommandStream &CS, const Chip &C, const GridInfo &Grid) {
  constexpr uint32_t LoadAndShadowNothing = 1U << 31;
  CS.packet(CONTEXT_CONTROL, {LoadAndShadowNothing, LoadAndShadowNothing});
  CS.packet(NOP, {OwnStateMarker});
  // No shader of any stage may run while the core is shared out.
  CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  CS.packet(EVENT_WRITE, {event::ComputePartialFlush});
  if (C.engines() > 1)
    CS.write(GRBM_GFX_INDEX, {engine::All});
  // SURFACE_SYNC is a packet of graphics, so it may go by that state.
  CS.writeGraphics(SX_MISC, {0, SyncedExports});
  emitComputeMode(CS, C, Grid);
}

void emitFlush(CommandStream &CS, const Chip &C, bool AfterDispatch) {
  constexpr uint32_t GraphicsIdle = 1 << 15, AllColourBuffers = 0x7BFC0,
                     TextureCache = 1 << 23, VertexCache = 1 << 24,
                     ColourCache = 1 << 25, ShaderCache = 1 << 27,
                     ExportCache = 1 << 28, PollInterval = 10;
  // Cayman can hang in a SURFACE_SYNC while a dispatch's state is allocated.
  bool FreesState = C.has(Chip::Cayman) && AfterDispatch;
  CS.waitForKernels();
  if (FreesState)
    CS.packet(DEALLOC_STATE, {0}, true);
  if (C.has(Chip::Cayman))
    CS.packet(EVENT_WRITE, {event::PixelPartialFlush});
  else
    CS.write(WAIT_UNTIL, {GraphicsIdle});
  CS.packet(EVENT_WRITE, {event::FlushAndInvalidate});
  // The sync runs in the prefetch parser, which may be ahead of a copy.
  CS.packet(PFP_SYNC_ME, {0});
  CS.packet(SURFACE_SYNC,
            {AllColourBuffers | TextureCache | ColourCache | ShaderCache |
                 ExportCache | (C.has(Chip::NoVertexCache) ? 0 : VertexCache),
             UINT32_MAX, 0, PollInterval});
  if (FreesState) {
    CS.packet(CLEAR_STATE, {0}, true);
    CS.forgetRegisters();
  }
}

} // namespace r600::driver
