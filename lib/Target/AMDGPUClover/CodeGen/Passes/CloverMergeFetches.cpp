//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A fetch of four dwords takes as long as one of a single dword. This covers
/// the dwords that a block reads near one address with the fewest fetches.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Merger {
public:
  explicit Merger(Block &B) : B(B) {}

  void run();

private:
  void merge(ArrayRef<unsigned> Fetches);

  Block &B;
  /// What takes the place of a fetch, by its index.
  DenseMap<unsigned, SmallVector<Inst, 1>> Replacements;
};

struct Dword {
  uint32_t Offset;
  unsigned Fetch;
  ValueID Value;

  bool operator<(const Dword &Other) const {
    return std::tie(Offset, Fetch) < std::tie(Other.Offset, Other.Fetch);
  }
};

} // namespace

/// Takes fetches through one address, with no write to their memory between
/// them. Each new one starts and ends with a dword that was read before, so it
/// stays inside the buffer.
void Merger::merge(ArrayRef<unsigned> Fetches) {
  SmallVector<Dword> Dwords;
  for (unsigned N : Fetches)
    for (auto [Component, V] : enumerate(B.Instructions[N].Results))
      if (V != NoValue && Component * 4 < B.Instructions[N].Mode)
        Dwords.push_back(
            {uint32_t(B.Instructions[N].Offset + (Component * 4)), N, V});
  sort(Dwords);

  SmallVector<ArrayRef<Dword>> Covers;
  for (ArrayRef<Dword> Rest = Dwords; !Rest.empty();
       Rest = Rest.drop_front(Covers.back().size()))
    Covers.push_back(Rest.take_while([&](const Dword &D) {
      return D.Offset < Rest[0].Offset + (NumChannels * 4);
    }));
  if (Covers.size() >= Fetches.size())
    return;

  for (unsigned N : Fetches)
    Replacements[N];
  for (ArrayRef<Dword> Cover : Covers) {
    unsigned First = min_element(Cover, [](const Dword &X, const Dword &Y) {
                       return X.Fetch < Y.Fetch;
                     })->Fetch;
    Inst Fetch = B.Instructions[First];
    Fetch.Offset = Cover.front().Offset;
    Fetch.Mode = Cover.back().Offset + 4 - Fetch.Offset;
    Fetch.Results.assign(NumChannels, NoValue);
    SmallVector<Inst> Copies;
    for (const Dword &D : Cover) {
      ValueID &Result = Fetch.Results[(D.Offset - Fetch.Offset) / 4];
      if (Result == NoValue)
        Result = D.Value;
      else
        Copies.push_back(
            Inst::copy(D.Value, Operand::value(Result), Fetch.Loc));
    }
    Replacements[First].push_back(Fetch);
    append_range(Replacements[First], Copies);
  }
}

void Merger::run() {
  // From farther away, a result would hold its register for too long.
  constexpr unsigned MaxDistance = 384;
  using Key = std::tuple<unsigned, uint32_t, uint32_t, uint32_t, MemorySet>;
  MapVector<Key, SmallVector<unsigned>> Open;
  auto Close = [&](auto HasEnded) {
    Open.remove_if([&](auto &Entry) {
      bool Ends = HasEnded(Entry.second[0]);
      if (Ends)
        merge(Entry.second);
      return Ends;
    });
  };

  for (auto [N, I] : enumerate(B.Instructions)) {
    if (I.Op == Opcode::Fetch && I.Mode >= 4 && I.Offset % 4 == 0 &&
        !I.IsVolatile && !(I.Touches & Memory::Returns)) {
      Close([&, N = N](unsigned First) { return First + MaxDistance < N; });
      const Operand &Address = I.Sources[0];
      Open[{Address.Kind, Address.Number, Address.Symbol, I.Resource,
            I.Touches}]
          .push_back(N);
    } else if (I.IsVolatile || I.has(OpcodeInfo::Writes | OpcodeInfo::Orders)) {
      MemorySet Changed = I.IsVolatile && (I.Touches & Memory::Global)
                              ? Memory::Global
                              : I.Touches;
      Close([&](unsigned First) {
        return (B.Instructions[First].Touches & Changed) != 0;
      });
    }
  }
  Close([](unsigned) { return true; });
  if (Replacements.empty())
    return;

  std::vector<Inst> Old = std::exchange(B.Instructions, {});
  for (auto [N, I] : enumerate(Old)) {
    if (auto Found = Replacements.find(N); Found != Replacements.end())
      append_range(B.Instructions, Found->second);
    else
      B.Instructions.push_back(std::move(I));
  }
}

void clover::mergeFetches(Kernel &K) {
  for (Block &B : K.Blocks)
    Merger(B).run();
}
