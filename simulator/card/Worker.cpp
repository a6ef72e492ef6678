// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Sets up wavefronts, and gives them their turns.

#include "simulator/card/Worker.h"
#include "simulator/ops/FloatMode.h"
#include <algorithm>
#include <cstring>
#include <sys/mman.h>
#include <utility>

namespace r600::card {

void Worker::Pages::Unmap::operator()(uint8_t *Data) const {
  munmap(Data, Bytes);
}

uint8_t *Worker::Pages::reserve(size_t Bytes) {
  if (Bytes > Mapping.get_deleter().Bytes) {
    void *Data = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Data == MAP_FAILED)
      throw std::bad_alloc();
    Mapping = {static_cast<uint8_t *>(Data), {Bytes}};
  }
  return Mapping.get();
}

static void fill(const Wave &W, uint32_t Offset, uint32_t Bytes,
                 uint32_t Value) {
  std::fill_n(W.row(Offset), Bytes / 4, Value);
}

void Worker::prepare(const Launch &L, unsigned Index) {
  const Kernel &K = *L.Code;
  if (L.Settings->Check)
    Checker.emplace(L);
  Prober.reset();
  if (K.HasProbes)
    Prober.emplace(L);
  Counters.assign(L.Settings->counts() ? K.Program.Insts.size() : 0, {});

  size_t ScratchOffset = row::Uniforms + (L.Uniforms.size() * UniformBytes);
  size_t WaveBytes = ScratchOffset + (size_t(L.ScratchDwords) * RowBytes);
  Waves.resize(L.wavesPerGroup());
  uint8_t *Memory = Storage.reserve((WaveBytes * Waves.size()) + L.LdsBytes);

  for (unsigned N = 0; N != Waves.size(); ++N) {
    Context &C = Waves[N];
    C.Stack.resize(K.StackSize);
    unsigned FirstItem = N * L.WaveSize;
    unsigned Items = std::min(L.WaveSize, L.itemsPerGroup() - FirstItem);
    Wave &W = C.State = {};
    W.Rows = Memory + (N * WaveBytes);
    W.Sites = K.Sites.data();
    W.Surfaces = L.Surfaces.data();
    W.Valid = AllLanes >> (NumLanes - Items);
    W.Stack = C.Stack.data();
    W.Lds.Data = Memory + (WaveBytes * Waves.size());
    W.Lds.Bytes = L.LdsBytes;
    W.Lds.Pitch[0] = 1;
    W.Scratch = (L.Settings->Quirks.has(Guess::OwnScratch) ? Waves[0].State : W)
                    .row(ScratchOffset);
    W.Owner = &L;
    W.Checker = L.Settings->Check && !Prober ? &*Checker : nullptr;
    W.Prober = Prober ? &*Prober : nullptr;
    W.Counters = Counters.data();
    W.IndexInGroup = N;

    fill(W, row::WaveId, RowBytes, (Index * Waves.size()) + N);
    for (size_t I = 0; I != L.Uniforms.size(); ++I)
      fill(W, row::Uniforms + (I * UniformBytes), UniformBytes, L.Uniforms[I]);
    if (std::exchange(C.IdsFor, L.GroupSize) != L.GroupSize)
      for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
        for (unsigned Axis = 0, Rest = FirstItem + Lane; Axis != 3; ++Axis) {
          C.Ids[Axis][Lane] = Rest % L.GroupSize[Axis];
          Rest /= L.GroupSize[Axis];
        }
    std::memcpy(W.row(row::LocalIds), C.Ids.data(), sizeof(C.Ids));
  }
}

static LaneMask findItem(const Wave &W, const Launch &L,
                         std::array<uint64_t, 3> Item) {
  LaneMask Found = W.Valid;
  forEachLane(W.Valid, [&](unsigned Lane) {
    for (unsigned Axis = 0; Axis != 3; ++Axis)
      if (W.globalId(Axis, Lane, L.GroupSize[Axis]) != Item[Axis])
        Found &= ~(LaneMask(1) << Lane);
  });
  return Found;
}

/// Hardware leaves what the last wavefront had in registers and LDS.
static void poison(const Wave &W, const Launch &L) {
  constexpr uint32_t Poison = 0xDEADBEEF;
  for (unsigned Chan = 0; Chan != 4; ++Chan)
    fill(W, row::gpr(0, Chan), L.Gprs * RowBytes, Poison);
  std::fill_n(W.Lds.Data, W.Lds.Bytes, uint8_t(Poison));
}

void Worker::startGroup(const Launch &L, Progress &P, uint64_t Group) {
  std::array<uint32_t, 3> GroupId;
  for (uint64_t Axis = 0, Rest = Group; Axis != 3; Rest /= L.Groups[Axis++])
    GroupId[Axis] = Rest % L.Groups[Axis];
  if (L.Settings->Check) {
    Checker->startGroup();
    Turns.seed((Group << 32) + L.Settings->Seed);
  }
  if (Prober)
    Prober->startGroup();
  timing::Trace *Traces = P.Traced ? P.Traced->find(Group) : nullptr;

  for (Context &C : Waves) {
    Wave &W = C.State;
    W.Timing = Traces ? Traces + W.IndexInGroup : nullptr;
    W.IndexInLaunch = (Group * Waves.size()) + W.IndexInGroup;
    if (L.Settings->Check)
      poison(W, L);
    for (unsigned Axis = 0; Axis != 3; ++Axis)
      fill(W, row::GroupIds + (Axis * UniformBytes), UniformBytes,
           GroupId[Axis]);
    W.setActive(W.Valid);
    W.AtBarrier = false;
    if (L.Settings->Tracing)
      W.Traced = findItem(W, L, L.Settings->Tracing->Item);
    C.Next = L.Code->Ops.data();
  }
}

static bool shouldStop(const Launch &L, const Progress &P) {
  std::chrono::duration<double> Limit = L.Settings->TimeLimit;
  if (Limit.count() != 0 && std::chrono::steady_clock::now() > P.Deadline)
    throw Fault("time-limit",
                format("the kernel ran for over %g s", Limit.count()));
  return P.Abandoned.load(std::memory_order_relaxed);
}

void Worker::runGroup(const Launch &L, Progress &P) {
  constexpr uint32_t IterationsPerTurn = 4096;
  for (bool Unfinished = true; Unfinished;) {
    bool AllArrived = true;
    Unfinished = false;
    // In checking mode a turn ends with a clause, and most are passed over.
    uint64_t PassedOver = L.Settings->Check && !Prober ? Turns() | Turns() : 0;
    for (Context &C : Waves) {
      if (C.Next && !C.State.AtBarrier &&
          !(PassedOver >> C.State.IndexInGroup & 1)) {
        C.State.Fuel = IterationsPerTurn;
        do
          C.Next = C.Next->Run(C.Next, C.State);
        while (C.Next && !C.State.AtBarrier && C.State.Fuel != 0);
      }
      Unfinished |= C.Next != nullptr;
      AllArrived &= !C.Next || C.State.AtBarrier;
    }
    if (AllArrived && Prober)
      Prober->meet();
    if (AllArrived)
      for (Context &C : Waves)
        C.State.AtBarrier = false;
    if (shouldStop(L, P))
      return;
  }
}

void Worker::run(const Launch &L, Progress &P, unsigned Index) {
  prepare(L, Index);
  ScopedFloatMode Flushing;
  // Shares shrink toward the end, so that the workers finish together.
  uint64_t Count = L.groupCount();
  for (uint64_t End = 0;;) {
    uint64_t Share =
        std::clamp<uint64_t>((Count - End) / (8ULL * P.Workers), 1, 256);
    uint64_t Group = P.NextGroup.fetch_add(Share, std::memory_order_relaxed);
    if (Group >= Count)
      break;
    for (End = std::min(Group + Share, Count); Group != End; ++Group) {
      if (P.Abandoned.load(std::memory_order_relaxed))
        return;
      startGroup(L, P, Group);
      runGroup(L, P);
      if (Prober)
        Prober->endGroup();
    }
  }
  if (Prober)
    Prober->finish();
}

} // namespace r600::card
