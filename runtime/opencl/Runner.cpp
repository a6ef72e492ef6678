// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Claims each command's memory, and adds its work to the batch.

#include "opencl/Command.h"
#include "opencl/Printf.h"
#include "opencl/Profile.h"
#include "llvm/Support/Endian.h"

namespace r600::opencl {

using llvm::clover::ArgType;
using llvm::support::endian::write32le;

Runner::Runner(_cl_device_id &Target, pipe::Driver &D)
    : Target(Target), Work(D) {
  profileTransfers(D, Work);
}

void Runner::remember(Claim Made) {
  Made.Generation = Work.generation();
  Claims.push_back(std::move(Made));
}

void Runner::settleClaims(bool Failed) {
  for (; Failed && !Claims.empty() &&
         Claims.back().Generation == Work.generation();
       Claims.pop_back())
    Claims.back().Of->restore(Claims.back().Begin, Claims.back().End,
                              Claims.back().Holders);
  // A host copy may be needed again until the last claim has finished.
  if (!Claims.empty() && Claims.back().Generation == Work.generation())
    return;
  for (const Claim &Done : Claims)
    Done.Of->trim();
  Claims.clear();
}

Place Runner::claim(const Box &Part, bool Writes) {
  if (!Part.Object)
    return Part.Start;
  size_t Begin = Part.Start.Address, End = Part.Start.end(Part.Size);
  bool HasGaps = End - Begin != Part.Size[0] * Part.Size[1] * Part.Size[2];
  Place Found =
      Part.Object->Contents->claimForTransfer(*this, Begin, End,
                                              !Writes   ? Store::Read
                                              : HasGaps ? Store::Modify
                                                        : Store::Replace);
  return {Found.Address + Begin, Part.Start.RowPitch, Part.Start.SlicePitch,
          Found.Space, Found.Buffer};
}

void Runner::run(const Copy &C) {
  Place From = claim(C.From, /*Writes=*/false);
  Work.copy(claim(C.To, /*Writes=*/true), From, C.To.Size);
}

void Runner::run(const Fill &F) {
  Work.fill(claim(F.To, /*Writes=*/true), F.Pattern, F.To.Size);
}

void Runner::run(const Migration &M) {
  for (const Box &Part : M.Parts) {
    Store &Contents = *Part.Object->Contents;
    if (M.ToHost)
      Contents.claimOnHost(*this, Part.Start.Address, Part.Start.end(Part.Size),
                           M.How);
    else
      Contents.claimInPool(*this, Part.Start.Address, Part.Start.end(Part.Size),
                           M.How);
  }
}

static void print(pipe::Batch &Work, Place Output,
                  const LoadedProgram &Program) {
  auto Read = [&](size_t Count) {
    std::vector<uint8_t> Bytes(Count);
    Work.copy(Place::onHost(Bytes.data()), Output, {Count, 1, 1});
    Work.finish();
    return Bytes;
  };
  size_t Used = countPrintfBytes(Read(PrintfHeaderBytes),
                                 PrintfHeaderBytes + PrintfBufferBytes);
  std::string Text = formatPrintfBuffer(Read(Used), Program.File.Printfs);
  std::fwrite(Text.data(), 1, Text.size(), stdout);
  std::fflush(stdout);
}

void Runner::reserve(pipe::Range &Buffer, uint64_t Bytes) {
  if (Bytes <= Buffer.Bytes)
    return;
  // If there is no room, that must not fail the commands before.
  Work.finish();
  if (Buffer.Bytes != 0)
    Target.Driver.pool().release(std::exchange(Buffer, {}));
  Buffer = Target.Driver.pool().allocate(Bytes);
}

/// Launches take turns with one buffer, so a queue of them needs no more.
void Runner::bindLocalOverflow(pipe::GridInfo &Grid, size_t Position) {
  using namespace llvm::clover;
  uint64_t Bytes = MaxLocalBytes - MesaCaymanLocalBytes;
  for (uint32_t Groups : Grid.Grid) {
    Bytes *= Groups;
    require(Bytes <= Target.maxAllocation(), CL_OUT_OF_RESOURCES);
  }
  reserve(LocalOverflow, Bytes);
  write32le(&Grid.Input[Position], LocalOverflow.Offset);
  Grid.Buffers.push_back({LocalOverflow, /*Writes=*/true, /*ReadsLate=*/false});
}

void Runner::run(Launch &L, const std::function<void()> &BetweenSlices) {
  pipe::GridInfo &Grid = L.Grid;
  for (const auto &[Object, Type, Position, Use] : L.Bindings) {
    bool Writes = Use & llvm::clover::BufferWritten;
    uint32_t Address =
        Object->Offset + Object->Contents
                             ->claimInPool(*this, Object->Offset,
                                           Object->Offset + Object->Bytes,
                                           Writes ? Store::Modify : Store::Read)
                             .Address;
    Grid.Buffers.push_back({{Address, uint32_t(Object->Bytes)},
                            Writes,
                            (Use & llvm::clover::BufferReadLate) != 0});
    if (Type == ArgType::ReadImage)
      Grid.ReadImages[Position].Offset = Address;
    else if (Type == ArgType::WriteImage)
      Grid.WriteImages[Position].Offset = Address;
    else
      write32le(&Grid.Input[Position], Address);
  }

  if (L.LocalOverflowPosition)
    bindLocalOverflow(Grid, *L.LocalOverflowPosition);
  if (L.PrintfPosition) {
    reserve(PrintfBuffer, PrintfBufferBytes + PrintfHeaderBytes);
    auto Header = makePrintfHeader(PrintfBuffer.Bytes);
    Work.copy({PrintfBuffer.Offset}, Place::onHost(Header.data()),
              {Header.size(), 1, 1});
    write32le(&Grid.Input[*L.PrintfPosition], PrintfBuffer.Offset);
    Grid.Buffers.push_back({PrintfBuffer, true});
  }
  profileLaunch(Target.Driver, *L.Loaded, *L.Info);
  for (uint64_t Next = 0;
       !Work.launchGrid(Grid, L.Loaded->Paces[L.Info], Next);) {
    Work.finish();
    BetweenSlices();
  }
  if (L.PrintfPosition)
    print(Work, {PrintfBuffer.Offset}, *L.Loaded);
}

void Runner::add(Command &C, const std::function<void()> &BetweenSlices) {
  std::visit(
      [&]<typename T>(T &Typed) {
        if constexpr (std::is_same_v<T, Launch>)
          run(Typed, BetweenSlices);
        else if constexpr (!std::is_same_v<T, std::monostate>)
          run(Typed);
      },
      static_cast<Command::variant &>(C));
}

} // namespace r600::opencl
