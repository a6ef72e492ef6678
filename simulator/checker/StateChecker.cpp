// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The state and the order that a launch needs. docs/driver.md has the sources.

#include "simulator/checker/StateChecker.h"

namespace r600::card {

using namespace pm4;

namespace {

/// Some bits of one register, or of \c Count in a row.
struct Setting {
  uint32_t Register;
  uint32_t Mask, Value;
  unsigned Count = 1;
};

constexpr uint32_t All = UINT32_MAX;

constexpr Setting Settings[] = {
    {VGT_PRIMITIVE_TYPE, 0x3F, 1},
    {VGT_COMPUTE_START_X, All, 0, 3},
    {VGT_MAX_VTX_INDX, All, All},
    {VGT_MAX_VTX_INDX + 4, All, 0, 2},
    {VGT_GS_MODE, 0x24103, 0x24000},
    {VGT_SHADER_STAGES_EN, All, 2},
    {VGT_STRMOUT_CONFIG, 0xF, 0},
    {SPI_COMPUTE_INPUT_CNTL, 7, 7},
    {SQ_GPR_RESOURCE_MGMT_1, 0xF0000000, 0x40000000},
    {SQ_GLOBAL_GPR_RESOURCE_MGMT_1, All, 0, 2},
    {SQ_DYN_GPR_CNTL_PS_FLUSH_REQ, 0x100, 0x100},
    {SQ_VTX_BASE_VTX_LOC, All, 0, 2},
    {SQ_LOOP_CONST_CS_0, All, All},
    {PA_SU_SC_MODE_CNTL, All, 0x247},
    {PA_SU_POINT_SIZE, All, 0, 3},
    {SX_MISC, 1, 0},
    {SX_SURFACE_SYNC, 0x210, 0x210},
    {DB_RENDER_CONTROL, All, 0x1000},
    {DB_DEPTH_CONTROL, 3, 0},
    {CB_COLOR_CONTROL, All, 0xCC0010},
    {CB_SHADER_MASK, All, 0},
    {CB_BLEND0_CONTROL, 0x40000000, 0, 8}};

/// Their values depend on the launch.
constexpr uint32_t LaunchRegisters[] = {VGT_NUM_INDICES,
                                        VGT_COMPUTE_THREAD_GROUP_SIZE,
                                        SPI_COMPUTE_NUM_THREAD_X,
                                        SQ_CONFIG,
                                        SQ_STATIC_THREAD_MGMT_1,
                                        SQ_LSTMP_RING_ITEMSIZE,
                                        SQ_PGM_START_LS,
                                        SQ_PGM_RESOURCES_LS,
                                        SQ_PGM_RESOURCES_2_LS,
                                        SQ_LDS_ALLOC,
                                        CB_TARGET_MASK};

} // namespace

void StateChecker::restart() {
  SoFar = {};
  Known.clear();
}

[[noreturn, gnu::noinline]] static void fail(const char *Problem) {
  throw Fault("state", Problem);
}

void StateChecker::require(bool Condition, const char *Problem) const {
  if (!Condition && SoFar.OwnsState)
    fail(Problem);
}

void StateChecker::followWrite(const Packet<const uint32_t> &P,
                               uint32_t Register, uint32_t Value) {
  bool IsShared = P.Opcode == SET_CONFIG_REG || P.Opcode == SET_CTL_CONST;
  require(P.Opcode != SET_CONFIG_REG || !SoFar.KernelsRun,
          "a configuration register is written while a kernel may run");
  require(!P.IsCompute || !SoFar.StateIsFreed,
          "compute state is written before CLEAR_STATE has allocated it");
  if (IsShared || P.IsCompute)
    Known.set(Register, Value);

  auto Note = [&](uint32_t First, uint32_t &Buffers) {
    if (uint32_t Id = (Register - First) / 4; Id < NumConstantBuffers)
      Buffers |= 1 << Id;
  };
  Note(SQ_ALU_CONST_BUFFER_SIZE_LS_0, SoFar.NewSizes);
  Note(SQ_ALU_CONST_CACHE_LS_0, SoFar.NewAddresses);
}

void StateChecker::follow(const Packet<const uint32_t> &P) {
  if (std::optional<uint32_t> First = P.firstRegister()) {
    for (size_t I = 1; I != P.Body.size(); ++I)
      followWrite(P, *First + (4 * (I - 1)), P.Body[I]);
    return;
  }

  switch (P.Opcode) {
  case NOP:
    SoFar.OwnsState |= P.Body[0] == OwnStateMarker;
    return;
  case DISPATCH_DIRECT:
    require(P.IsCompute, "a dispatch is not marked as compute");
    require(!SoFar.StateIsFreed, "a dispatch follows DEALLOC_STATE");
    SoFar.KernelsRun = true;
    SoFar.StateIsUsed = Chip.has(isa::Chip::Cayman);
    return;
  case EVENT_WRITE:
    SoFar.KernelsRun &= P.Body[0] != event::ComputePartialFlush;
    return;
  case CP_DMA:
    SoFar.CopyRuns = true;
    return;
  case PFP_SYNC_ME:
    SoFar.CopyRuns = false;
    return;
  case SURFACE_SYNC:
    require(!SoFar.CopyRuns, "a SURFACE_SYNC may overtake a copy");
    require(!SoFar.KernelsRun, "a SURFACE_SYNC may overtake a kernel");
    require(!SoFar.StateIsUsed,
            "a SURFACE_SYNC follows a dispatch without DEALLOC_STATE");
    return;
  case DEALLOC_STATE:
    require(!SoFar.KernelsRun, "DEALLOC_STATE comes while a kernel may run");
    SoFar.StateIsUsed = false;
    SoFar.StateIsFreed = true;
    return;
  case CLEAR_STATE:
    SoFar.StateIsFreed = false;
    return Known.clearContext();
  default:
    return;
  }
}

uint32_t StateChecker::read(uint32_t Register) const {
  if (!Known.has(Register))
    throw Fault("state", format("register 0x%x is left as another client may "
                                "have set it",
                                Register));
  return Known[Register];
}

void StateChecker::checkShares(const Launch &L) const {
  using namespace limit;
  if (Chip.has(isa::Chip::Cayman)) {
    // The limits are soft, so any value lets one group run.
    for (uint32_t Register :
         {SPI_GPR_MGMT, SPI_LDS_MGMT, SPI_STACK_MGMT, SPI_WAVE_MGMT_2})
      read(Register);
    return;
  }
  unsigned Waves = L.wavesPerGroup();
  require(Wavefronts.get(read(SQ_THREAD_RESOURCE_MGMT_2)) >= Waves,
          "compute has too few wavefronts for a work-group");
  require(StackEntries.get(read(SQ_STACK_RESOURCE_MGMT_3)) >=
              Waves * L.StackEntries,
          "compute has too little stack for a work-group");
  read(SQ_DYN_GPR_RESOURCE_LIMIT_1);
  require(LdsDwords.get(read(SQ_LDS_RESOURCE_MGMT)) * 4 >= L.LdsBytes,
          "compute has too little LDS for a work-group");
}

void StateChecker::checkConstantBuffers() const {
  for (unsigned Id = 0; Id != NumConstantBuffers; ++Id) {
    bool IsBound = read(SQ_ALU_CONST_BUFFER_SIZE_LS_0 + (4 * Id)) != 0;
    bool HasOneOfTwo = ((SoFar.NewSizes ^ SoFar.NewAddresses) >> Id) & 1;
    require(!IsBound || !HasOneOfTwo,
            "a constant buffer's size and address are not written together");
  }
}

void StateChecker::checkRat(unsigned Id) const {
  using namespace rat;
  uint32_t Flags = read(reg(Id, Info));
  if (rat::Layout.get(Flags) == 0)
    return;
  read(CB_IMMED0_BASE + (4 * Id));
  uint32_t Kind = Number.get(Flags);
  bool IsNormalized = Kind == Unorm || Kind == Snorm;
  require(BlendBypass.get(Flags) == (Kind == Uint || Kind == Sint) &&
              BlendClamp.get(Flags) == IsNormalized &&
              Truncates.get(Flags) != IsNormalized,
          "a RAT's blending or rounding does not suit its numbers");
}

void StateChecker::checkDispatch(const Launch &L) {
  if (!SoFar.OwnsState)
    return;
  for (auto [First, Mask, Value, Count] : Settings)
    for (uint32_t At = First; At != First + (4 * Count); At += 4)
      if ((read(At) & Mask) != Value)
        throw Fault("state", format("register 0x%x is 0x%x, which does not "
                                    "suit compute",
                                    At, read(At)));
  for (uint32_t Register : LaunchRegisters)
    read(Register);
  checkShares(L);
  checkConstantBuffers();
  for (unsigned Id = 0; Id != NumRats; ++Id)
    checkRat(Id);
  SoFar.NewSizes = SoFar.NewAddresses = 0;
}

} // namespace r600::card
