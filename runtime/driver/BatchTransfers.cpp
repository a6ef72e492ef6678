// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Copies and fills, by the command processor's DMA.

#include "driver/Batch.h"
#include <cstring>

namespace r600::driver {

using namespace pm4;

/// One packet moves less than 2 MiB.
constexpr size_t PieceBytes = 1 << 20;

/// Without \p From, it fills with a dword.
void Batch::emitDma(const BufferObject &To, size_t ToOffset,
                    const BufferObject *From, uint32_t OffsetOrValue,
                    size_t Bytes) {
  using namespace cp_dma;
  CS.packet(CP_DMA, {OffsetOrValue, Sync1(1) | Source1(From ? Memory : Data),
                     uint32_t(ToOffset), 0, uint32_t(Bytes)});
  if (From)
    CS.relocate(*From);
  CS.relocate(To);
}

/// The host reads its memory before the stream runs, the card while it does,
/// and what was staged lands there afterwards.
void Batch::awaitHostWrites(const Side &S, Extent Size, bool Writes) {
  if (S.Buffer ? !S.Buffer->Data : Writes)
    return;
  const uint8_t *First =
      S.Buffer ? S.Buffer->Data + S.Start.Address : S.Start.data();
  const uint8_t *End = First + (S.Start.end(Size) - S.Start.Address);
  if (std::ranges::any_of(HostWrites, [&](const HostWrite &W) {
        return (!S.Buffer || W.From) && W.To < End && First < W.To + W.Bytes;
      }))
    finish();
}

void Batch::orderTransfer(const Side &To, const Side *From, Extent Size,
                          llvm::function_ref<void()> Emit) {
  llvm::SmallVector<Access, 2> Accesses;
  for (const Side *S : {&To, From}) {
    if (S)
      awaitHostWrites(*S, Size, /*Writes=*/S == &To);
    if (S && S->Buffer)
      Accesses.push_back(
          {S->Buffer.get(), S->Start.Address, S->Start.end(Size), S == &To});
  }
  makeRoom(0);
  order(Accesses);
  uint64_t Before = Generation;
  Emit();
  // The last pieces are in a stream that knows nothing of them.
  if (Generation != Before)
    order(Accesses);
  if (From)
    Kept.push_back(From->Buffer);
  if (size_t Begin = To.Start.Address; To.Buffer && To.Buffer->Data)
    HostWrites.push_back(
        {To.Buffer->Data + Begin, To.Start.end(Size) - Begin, {}});
}

void Batch::copy(const Side &To, const Side &From, Extent Size) {
  auto CopyPiece = [&](Place Target, Place Source, size_t Bytes) {
    size_t Offset = stage(To.Buffer && From.Buffer ? 0 : Bytes, 16);
    if (!From.Buffer) {
      std::memcpy(Staging->Data + Offset, Source.data(), Bytes);
      emitDma(*To.Buffer, Target.Address, Staging.get(), Offset, Bytes);
    } else if (!To.Buffer) {
      emitDma(*Staging, Offset, From.Buffer.get(), Source.Address, Bytes);
      HostWrites.push_back({Target.data(), Bytes, Offset});
    } else {
      emitDma(*To.Buffer, Target.Address, From.Buffer.get(), Source.Address,
              Bytes);
    }
  };
  orderTransfer(To, &From, Size, [&] {
    forEachRun(To.Start, From.Start, Size, PieceBytes, CopyPiece);
  });
}

void Batch::fill(const Side &To, std::span<const uint8_t> Pattern,
                 Extent Size) {
  // A pattern has at most 128 bytes, and their number is a power of two.
  constexpr size_t MaxRepeated = 64 << 10;
  size_t Spanned = To.Start.end(Size) - To.Start.Address;
  std::vector<uint8_t> Repeated(std::min(MaxRepeated, alignUp(Spanned, 256)));
  for (size_t I = 0; I != Repeated.size(); ++I)
    Repeated[I] = Pattern[I & (Pattern.size() - 1)];
  bool IsDword = std::equal(&Repeated[4], &Repeated[4] + 128, Repeated.begin());
  size_t AllSteps = To.Start.Address | To.Start.RowPitch | Size[0];
  bool IsImmediate = IsDword && AllSteps % 4 == 0;
  uint32_t Dword;
  std::memcpy(&Dword, Repeated.data(), sizeof(Dword));

  std::optional<uint64_t> StagedIn;
  size_t Offset = 0;
  auto FillPiece = [&](Place Target, Place, size_t Bytes) {
    makeRoom(0);
    if (IsImmediate)
      return emitDma(*To.Buffer, Target.Address, nullptr, Dword, Bytes);
    if (StagedIn != Generation) {
      Offset = stage(Repeated.size(), 16);
      std::ranges::copy(Repeated, Staging->Data + Offset);
      StagedIn = Generation;
    }
    emitDma(*To.Buffer, Target.Address, Staging.get(), Offset, Bytes);
  };
  size_t Most = IsImmediate ? PieceBytes : Repeated.size();
  orderTransfer(To, nullptr, Size,
                [&] { forEachRun(To.Start, To.Start, Size, Most, FillPiece); });
}

void Batch::copy(Place To, Place From, Extent Size) {
  using enum winsys::TransferLabel::KindType;
  for (Place P : {To, From})
    if (P.Of)
      makeResident(*P.Of);
  copy(locate(To), locate(From), Size);
  auto IsInPool = [](Place P) { return P.Of && !P.Of->Data; };
  auto Kind = !IsInPool(To) ? Download : IsInPool(From) ? Copy : Upload;
  CS.label(winsys::TransferLabel{Kind, Size[0] * Size[1] * Size[2]});
}

void Batch::fill(Place To, std::span<const uint8_t> Pattern, Extent Size) {
  makeResident(*To.Of);
  fill(locate(To), Pattern, Size);
  CS.label(winsys::TransferLabel{winsys::TransferLabel::Fill,
                                 Size[0] * Size[1] * Size[2]});
}

} // namespace r600::driver
