// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Claims each command's memory, and adds its work to the batch.

#include "objects/Command.h"
#include "objects/Printf.h"

namespace r600::opencl {

Runner::Runner(Device &Target)
    : Target(Target), Work(Target.Screen->createContext()) {}

void Runner::remember(Claim Made) {
  Made.Generation = Work->generation();
  Claims.push_back(std::move(Made));
}

void Runner::settleClaims(bool Failed) {
  for (; Failed && !Claims.empty() &&
         Claims.back().Generation == Work->generation();
       Claims.pop_back())
    Claims.back().Of->restore(Claims.back().Begin, Claims.back().End,
                              Claims.back().Holders);
  // A host copy may be needed again until the last claim has finished.
  if (!Claims.empty() && Claims.back().Generation == Work->generation())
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
  Store::Access Writing = HasGaps ? Store::Modify : Store::Replace;
  Place Found = Part.Start;
  Found.Of = &Part.Object->Contents->claimForTransfer(
      *this, Begin, End, Writes ? Writing : Store::Read);
  return Found;
}

void Runner::run(const Copy &C) {
  Place From = claim(C.From, /*Writes=*/false);
  Work->copy(claim(C.To, /*Writes=*/true), From, C.To.Size);
}

void Runner::run(const Fill &F) {
  Work->fill(claim(F.To, /*Writes=*/true), F.Pattern, F.To.Size);
}

void Runner::run(const Migration &M) {
  for (const Box &Part : M.Parts) {
    Store &Contents = *Part.Object->Contents;
    size_t Begin = Part.Start.Address, End = Part.Start.end(Part.Size);
    if (M.ToHost)
      Contents.claimOnHost(*this, Begin, End, M.How);
    else
      Contents.claimOnDevice(*this, Begin, End, M.How);
  }
}

/// Launches take turns with such a buffer, so a queue of them needs no more.
void Runner::bindOwn(std::unique_ptr<pipe::Resource> &Buffer, uint64_t Bytes,
                     pipe::GridInfo &Grid, size_t Position) {
  if (!Buffer || Buffer->Bytes < Bytes) {
    // If there is no room, that must not fail the commands before.
    Work->finish();
    Buffer.reset();
    Buffer = Target.Screen->createResource(Bytes);
  }
  Grid.Bindings.push_back(
      {Buffer.get(), 0, Bytes, llvm::clover::BufferWritten, Position});
}

void Runner::print(const Launch &L) {
  uint32_t End = 0;
  Work->copy(Place::onHost(&End), {PrintfBuffer.get()}, {sizeof(End), 1, 1});
  Work->finish();
  if (L.Progress.Failure || End <= PrintfHeaderBytes)
    return;
  std::vector<uint8_t> Records(
      std::min<size_t>(End - PrintfHeaderBytes, PrintfBufferBytes));
  Work->copy(Place::onHost(Records.data()),
             {PrintfBuffer.get(), PrintfHeaderBytes}, {Records.size(), 1, 1});
  Work->finish();
  std::string Text = formatPrintfBuffer(Records, L.Program->File.Printfs);
  std::fwrite(Text.data(), 1, Text.size(), stdout);
  std::fflush(stdout);
}

void Runner::run(Launch &L, llvm::function_ref<void()> BetweenSlices) {
  for (auto [Object, B] : llvm::zip(L.Objects, L.Grid.Bindings)) {
    Store::Access How = B.isWritten() ? Store::Modify : Store::Read;
    B.Of = &Object->Contents->claimOnDevice(*this, B.Offset, B.Offset + B.Bytes,
                                            How);
  }
  if (L.LocalOverflowPosition) {
    // A kernel of format version 2 may keep the end of its local memory here.
    using namespace llvm::clover;
    auto Bytes = llvm::SaturatingMultiply<uint64_t>(
        L.Grid.groups(), MaxLocalBytes - MesaCaymanLocalBytes);
    require(Bytes <= Target.maxAllocation(), CL_OUT_OF_RESOURCES,
            "the launch needs %lu bytes for local memory that does not fit; "
            "compile the kernel again",
            Bytes);
    bindOwn(LocalOverflow, Bytes, L.Grid, *L.LocalOverflowPosition);
  }
  if (L.PrintfPosition) {
    const uint32_t Header[] = {PrintfHeaderBytes,
                               PrintfHeaderBytes + PrintfBufferBytes};
    bindOwn(PrintfBuffer, Header[1], L.Grid, *L.PrintfPosition);
    Work->copy({PrintfBuffer.get()}, Place::onHost(Header),
               {sizeof(Header), 1, 1});
  }
  while (!Work->launchGrid(L.Grid, L.Progress)) {
    Work->finish();
    BetweenSlices();
  }
  if (L.PrintfPosition)
    print(L);
}

void Runner::add(Command &C, llvm::function_ref<void()> BetweenSlices) {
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
