// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Copies and fills, by the command processor's DMA.

#include "pipe/Batch.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;

/// One packet moves less than 2 MiB.
constexpr size_t PieceBytes = 1 << 20;

static void forEachPiece(size_t Bytes, size_t Most, auto Visit) {
  for (size_t Done = 0; Done < Bytes; Done += Most)
    Visit(Done, std::min(Bytes - Done, Most));
}

/// Returns where the host sees \p P, if it does.
static uint8_t *findOnHost(Place P) {
  if (P.Space == Place::InHost)
    return P.data();
  return P.Buffer && P.Buffer->Data ? P.Buffer->Data + P.Address : nullptr;
}

void Batch::emitDma(Place To, std::optional<Place> From, size_t Bytes,
                    uint32_t Value) {
  using namespace cp_dma;
  CS.packet(CP_DMA, {From ? uint32_t(From->Address) : Value,
                     Sync1(1) | Source1(From ? cp_dma::Memory : Data),
                     uint32_t(To.Address), 0, uint32_t(Bytes)});
  if (From)
    CS.relocate(*accessOf(*From, 0, false).Buffer);
  CS.relocate(*accessOf(To, 0, true).Buffer);
}

/// The host reads its memory before the stream runs, the card while it does,
/// and what was staged lands there afterwards.
void Batch::awaitHostWrites(Place Start, Extent Size, bool Writes) {
  bool IsHost = Start.Space == Place::InHost;
  const uint8_t *First = findOnHost(Start);
  if (!First || (IsHost && Writes))
    return;
  const uint8_t *End = First + (Start.end(Size) - Start.Address);
  if (std::ranges::any_of(HostWrites, [&](const HostWrite &W) {
        return (IsHost || W.From) && W.To < End && First < W.To + W.Bytes;
      }))
    finish();
}

void Batch::orderTransfer(Place To, std::optional<Place> From, Extent Size,
                          const std::function<void()> &Emit) {
  std::vector<std::pair<Place, bool>> Sides = {{To, true}};
  if (From)
    Sides.emplace_back(*From, false);
  for (auto [Start, Writes] : Sides) {
    if (Start.Space == Place::InPool)
      reachPool(Start.end(Size));
    awaitHostWrites(Start, Size, Writes);
  }
  makeRoom(0);
  std::vector<Access> Accesses;
  for (auto [Start, Writes] : Sides)
    if (Start.Space != Place::InHost)
      Accesses.push_back(accessOf(Start, Start.end(Size), Writes));
  order(Accesses);
  uint64_t Before = Generation;
  Emit();
  // The last pieces are in a stream that knows nothing of them.
  if (Generation != Before)
    order(Accesses);
  if (To.Space == Place::InBuffer && To.Buffer->Data)
    HostWrites.push_back({findOnHost(To), To.end(Size) - To.Address, {}});
}

void Batch::copyRun(Place To, Place From, size_t Bytes) {
  bool IsStaged = To.Space == Place::InHost || From.Space == Place::InHost;
  forEachPiece(Bytes, PieceBytes, [&](size_t Done, size_t Count) {
    Place Piece = stage(IsStaged ? Count : 0, 16);
    if (From.Space == Place::InHost) {
      std::memcpy(findOnHost(Piece), From.data() + Done, Count);
      emitDma(To.at({Done}), Piece, Count);
    } else if (To.Space == Place::InHost) {
      emitDma(Piece, From.at({Done}), Count);
      HostWrites.push_back({To.data() + Done, Count, Piece.Address});
    } else {
      emitDma(To.at({Done}), From.at({Done}), Count);
    }
  });
}

void Batch::copy(Place To, Place From, Extent Size) {
  if (OnTransfer)
    OnTransfer(To, &From, Size[0] * Size[1] * Size[2]);
  orderTransfer(To, From, Size, [&] {
    forEachRun(To, From, Size,
               [&](Place A, Place B, size_t Bytes) { copyRun(A, B, Bytes); });
  });
}

void Batch::fill(Place To, std::span<const uint8_t> Pattern, Extent Size) {
  if (OnTransfer)
    OnTransfer(To, nullptr, Size[0] * Size[1] * Size[2]);
  // A pattern has at most 128 bytes, and their number is a power of two.
  constexpr size_t MaxRepeated = 64 << 10;
  std::vector<uint8_t> Repeated(
      std::min(MaxRepeated, alignUp(To.end(Size) - To.Address, 256)));
  for (size_t I = 0; I != Repeated.size(); ++I)
    Repeated[I] = Pattern[I & (Pattern.size() - 1)];
  bool IsDword = std::equal(&Repeated[4], &Repeated[4] + 128, Repeated.begin());
  uint32_t Dword;
  std::memcpy(&Dword, Repeated.data(), sizeof(Dword));

  std::optional<uint64_t> StagedIn;
  Place Source;
  auto FillRun = [&](Place Run, Place, size_t Bytes) {
    bool IsImmediate = IsDword && Run.Address % 4 == 0 && Bytes % 4 == 0;
    forEachPiece(Bytes, IsImmediate ? PieceBytes : Repeated.size(),
                 [&](size_t Done, size_t Count) {
                   makeRoom(0);
                   if (IsImmediate)
                     return emitDma(Run.at({Done}), std::nullopt, Count, Dword);
                   if (StagedIn != Generation) {
                     Source = stage(Repeated.size(), 16);
                     std::ranges::copy(Repeated, findOnHost(Source));
                     StagedIn = Generation;
                   }
                   emitDma(Run.at({Done}), Source, Count);
                 });
  };
  orderTransfer(To, std::nullopt, Size,
                [&] { forEachRun(To, To, Size, FillRun); });
}

} // namespace r600::pipe
