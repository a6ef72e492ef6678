// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What each memory instruction does, one lane at a time.

#include "AMDGPUClover/ISA/Disassembler.h"
#include "simulator/card/Launch.h"
#include "simulator/checker/AccessChecker.h"
#include "simulator/ops/Handlers.h"
#include <algorithm>
#include <atomic>
#include <cstring>

namespace r600::card::ops {

using isa::AluOp;
using isa::RatOp;

static Texel readTexel(const Op *O, const Wave &W, unsigned Source,
                       unsigned Lane) {
  return {W.source(O[0], Source, Lane), W.source(O[1], Source, Lane),
          W.source(O[2], Source, Lane), W.source(O[3], Source, Lane)};
}

static void writeTexel(const Op *O, const Wave &W, unsigned Lane,
                       const Texel &Value) {
  for (unsigned I = 0; I != 4; ++I)
    W.row(O[I].Dst)[Lane] = Value[I];
}

static void requireAlignment(const Site &S, uint64_t Offset, unsigned Bytes) {
  if (Offset & (Bytes - 1))
    throw Fault("alignment", S.Address,
                format("%u bytes are accessed at offset 0x%lx", Bytes, Offset));
}

/// A probe has reported the access before it, and the launch is to go on. So
/// where another kernel would stop, one with probes gets a word that nothing
/// reads.
static uint32_t &discardedWord(const Wave &W) { return *W.row(row::Discard); }

// These wrap round between 0 and a bound.

static uint32_t countUp(uint32_t Old, uint32_t Bound) {
  return Old >= Bound ? 0 : Old + 1;
}

static uint32_t countDown(uint32_t Old, uint32_t Bound) {
  return Old == 0 || Old > Bound ? Bound : Old - 1;
}

// Fetches.

/// No source says whether the sum wraps at 32 bits.
static uint64_t addOffset(const Site &S, const Wave &W, uint64_t Address) {
  uint64_t Sum = Address + S.Offset;
  if (Sum >> 32 == Address >> 32 ||
      W.Owner->Settings->Quirks.has(Guess::IndexWrap))
    return Sum;
  if (W.Checker)
    throw Fault(
        "fetch-index", S.Address,
        format("a fetch needs 0x%lx plus %u to wrap", Address, S.Offset));
  return Sum - (1ULL << 32);
}

void fetchBuffer(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  const Surface &Buffer = W.Surfaces[S.Surface];
  const auto &OwnFormat = S.Fetch->Format;
  ElementFormat Format =
      OwnFormat ? ElementFormat::of(*OwnFormat) : Buffer.Format;
  if (!Format.Layout)
    throw Fault("format", S.Address, "the buffer's format is not modelled");
  unsigned Bytes = Format.Layout->bytes();

  forEachLane(Lanes, [&](unsigned Lane) {
    uint64_t Offset = addOffset(S, W, W.source(*O, 0, Lane) * Buffer.Pitch[0]);
    if (!W.Prober)
      requireAlignment(S, Offset, Format.Layout->ComponentBytes);
    // A component that no channel takes may lie between two that are wanted.
    for (unsigned N = 0; W.Checker && N != Format.Layout->Components; ++N)
      if (size_t Part = Format.Layout->ComponentBytes;
          !OwnFormat || O[N].Dst != row::Discard)
        W.Checker->read({S, W, Lane}, Buffer.bytesAt(Offset + (N * Part), Part),
                        Part, Buffer.IsCached);
    // What lies beyond the buffer reads as zero.
    std::array<uint8_t, sizeof(Texel)> Element = {};
    if (Offset < Buffer.Bytes)
      std::memcpy(Element.data(), Buffer.Data + Offset,
                  std::min<uint64_t>(Bytes, Buffer.Bytes - Offset));
    Texel Value = Format.read(Element.data());
    writeTexel(O, W, Lane,
               OwnFormat ? Value : Format.select(Value, Buffer.Select));
  });
}

static Coordinates toCoordinates(const Surface &Image, const Texel &Index) {
  return {int32_t(Index[0]), Image.dimensions() > 1 ? int32_t(Index[1]) : 0,
          Image.dimensions() > 2 || Image.isArray() ? int32_t(Index[2]) : 0};
}

static Texel loadTexel(const Surface &Image, const isa::FetchInst &F,
                       Texel At) {
  for (unsigned Axis = 0; Axis != Image.dimensions(); ++Axis)
    At[Axis] += F.TexelOffset[Axis] / 2;
  const uint8_t *Element = Image.elementAt(toCoordinates(Image, At));
  return Element ? Image.Format.read(Element) : Texel{};
}

void fetchTexture(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  const isa::FetchInst &F = *S.Fetch;
  const Surface &Image = W.Surfaces[S.Surface];
  forEachLane(Lanes, [&](unsigned Lane) {
    if (F.Op == isa::FetchOp::GET_TEXTURE_RESINFO ||
        F.Op == isa::FetchOp::GET_BUFFER_RESINFO)
      return writeTexel(O, W, Lane,
                        {Image.Size[0], Image.Size[1], Image.Size[2], 1});
    Texel At = readTexel(O, W, 0, Lane);
    Texel Value = F.Op == isa::FetchOp::LD
                      ? loadTexel(Image, F, At)
                      : sample(Image, W.Owner->Samplers[S.Companion], F, At);
    writeTexel(O, W, Lane, Image.Format.select(Value, Image.Select));
  });
}

// Local memory.

static unsigned ldsAccessBytes(AluOp Opcode) {
  using enum AluOp;
  switch (Opcode) {
  case LDS_BYTE_WRITE:
  case LDS_BYTE_READ_RET:
  case LDS_UBYTE_READ_RET:
    return 1;
  case LDS_SHORT_WRITE:
  case LDS_SHORT_READ_RET:
  case LDS_USHORT_READ_RET:
    return 2;
  default:
    return 4;
  }
}

/// Returns what the operation leaves in memory.
static uint32_t applyLds(AluOp Opcode, uint32_t Old, uint32_t A, uint32_t B) {
  using enum AluOp;
  switch (Opcode) {
  case LDS_ADD:
  case LDS_ADD_RET:
    return Old + A;
  case LDS_SUB:
  case LDS_SUB_RET:
    return Old - A;
  case LDS_RSUB:
  case LDS_RSUB_RET:
    return A - Old;
  case LDS_INC:
  case LDS_INC_RET:
    return countUp(Old, A);
  case LDS_DEC:
  case LDS_DEC_RET:
    return countDown(Old, A);
  case LDS_MSKOR:
  case LDS_MSKOR_RET:
    return (Old & ~A) | B;
  case LDS_MIN_INT:
  case LDS_MIN_INT_RET:
    return std::min<int32_t>(Old, A);
  case LDS_MAX_INT:
  case LDS_MAX_INT_RET:
    return std::max<int32_t>(Old, A);
  case LDS_MIN_UINT:
  case LDS_MIN_UINT_RET:
    return std::min(Old, A);
  case LDS_MAX_UINT:
  case LDS_MAX_UINT_RET:
    return std::max(Old, A);
  case LDS_AND:
  case LDS_AND_RET:
    return Old & A;
  case LDS_OR:
  case LDS_OR_RET:
    return Old | A;
  case LDS_XOR:
  case LDS_XOR_RET:
    return Old ^ A;
  case LDS_CMP_STORE:
  case LDS_CMP_XCHG_RET:
    return Old == A ? B : Old;
  case LDS_WRITE:
  case LDS_WRITE_REL:
  case LDS_BYTE_WRITE:
  case LDS_SHORT_WRITE:
  case LDS_XCHG_RET:
    return A;
  default:
    return Old;
  }
}

template <typename T>
static T &localAt(const Site &S, const Wave &W, uint64_t Offset) {
  uint8_t *Data = W.Lds.bytesAt(Offset, sizeof(T));
  if (W.Prober && (!Data || Offset % sizeof(T) != 0))
    return reinterpret_cast<T &>(discardedWord(W));
  requireAlignment(S, Offset, sizeof(T));
  if (!Data)
    throw Fault("lds-size", S.Address,
                format("LDS is accessed at byte %lu, but %u are allocated",
                       Offset, W.Lds.Bytes));
  return *reinterpret_cast<T *>(Data);
}

template <typename T>
static void accessLdsAs(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  AluOp Opcode = S.Alu->Op;
  forEachLane(Lanes, [&](unsigned Lane) {
    uint64_t Offset = W.source(*O, 0, Lane);
    T &Cell = localAt<T>(S, W, Offset);
    uint32_t Old = Cell;
    uint32_t Second = W.source(*O, 2, Lane);
    Cell = T(applyLds(Opcode, Old, W.source(*O, 1, Lane), Second));
    if (Opcode == AluOp::LDS_WRITE_REL)
      localAt<T>(S, W, Offset + (S.Alu->LdsOffset * sizeof(T))) = T(Second);
    if (Opcode == AluOp::LDS_BYTE_READ_RET ||
        Opcode == AluOp::LDS_SHORT_READ_RET)
      Old = uint32_t(int32_t{std::make_signed_t<T>(Old)});
    W.row(O->Dst)[Lane] = Old;
  });
}

void accessLds(const Op *O, Wave &W, LaneMask Lanes) {
  switch (ldsAccessBytes(W.site(*O).Alu->Op)) {
  case 1:
    return accessLdsAs<uint8_t>(O, W, Lanes);
  case 2:
    return accessLdsAs<uint16_t>(O, W, Lanes);
  default:
    return accessLdsAs<uint32_t>(O, W, Lanes);
  }
}

// Global writes.

/// Returns what the operation leaves in memory. The translator has moved the
/// value to compare with into the fourth channel.
static uint32_t applyRat(RatOp Opcode, uint32_t Old, const Texel &Data) {
  using enum RatOp;
  switch (Opcode) {
  case ADD:
  case ADD_RTN:
    return Old + Data[0];
  case SUB:
  case SUB_RTN:
    return Old - Data[0];
  case RSUB:
  case RSUB_RTN:
    return Data[0] - Old;
  case INC_UINT:
  case INC_UINT_RTN:
    return countUp(Old, Data[0]);
  case DEC_UINT:
  case DEC_UINT_RTN:
    return countDown(Old, Data[0]);
  case MIN_INT:
  case MIN_INT_RTN:
    return std::min<int32_t>(Old, Data[0]);
  case MAX_INT:
  case MAX_INT_RTN:
    return std::max<int32_t>(Old, Data[0]);
  case MIN_UINT:
  case MIN_UINT_RTN:
    return std::min(Old, Data[0]);
  case MAX_UINT:
  case MAX_UINT_RTN:
    return std::max(Old, Data[0]);
  case AND:
  case AND_RTN:
    return Old & Data[0];
  case OR:
  case OR_RTN:
    return Old | Data[0];
  case XOR:
  case XOR_RTN:
    return Old ^ Data[0];
  case CMPXCHG_INT:
  case CMPXCHG_INT_RTN:
    return Old == Data[3] ? Data[0] : Old;
  case MSKOR:
  case MSKOR_RTN:
    return (Old & ~Data[3]) | Data[0];
  default:
    return Data[0];
  }
}

using Author = AccessChecker::Author;

static uint8_t *checkedWrite(Author By, uint8_t *Data, unsigned Bytes) {
  if (By.W.Checker)
    By.W.Checker->write(By, Data, Bytes);
  return Data;
}

static void storeDwords(Author By, const Surface &Rat, uint64_t Index,
                        const Texel &Data) {
  for (unsigned I = 0; I != 4; ++I)
    if ((By.S.Cf->Export.ComponentMask >> I) & 1)
      if (uint8_t *To = checkedWrite(By, Rat.bytesAt((Index + I) * 4, 4), 4))
        std::memcpy(To, &Data[I], 4);
}

/// A MSKOR that replaces a byte or two needs no atomic operation.
static bool storeNarrow(Author By, uint8_t *Dword, const Texel &Data) {
  unsigned Shift = std::countr_zero(Data[3]) & 24;
  uint32_t Mask = Data[3] >> Shift;
  if (!Dword || (Data[0] & ~Data[3]) || (Mask != 0xFF && Mask != 0xFFFF))
    return false;
  uint8_t *To = checkedWrite(By, Dword + (Shift / 8), Mask == 0xFF ? 1 : 2);
  To[0] = uint8_t(Data[0] >> Shift);
  if (Mask != 0xFF)
    To[1] = uint8_t(Data[0] >> Shift >> 8);
  return true;
}

/// Where a lane's old value goes.
static void returnValue(Author By, uint32_t Index, const void *Value,
                        unsigned Bytes) {
  const Surface &Buffer = By.W.Surfaces[By.S.Companion];
  uint8_t *To = Buffer.bytesAt(uint64_t(Index) * Bytes, Bytes);
  if (!To)
    throw Fault("unbound", By.S.Address, "the return buffer is too small");
  std::memcpy(checkedWrite(By, To, Bytes), Value, Bytes);
}

/// Lanes that follow each other to one dword make one atomic update of it.
static LaneMask updateAtomically(const Op *O, Wave &W, LaneMask Lanes,
                                 auto DwordOf) {
  const Site &S = W.site(*O);
  RatOp Opcode = S.Cf->Export.Op;
  unsigned First = std::countr_zero(Lanes);
  uint8_t *Dword = DwordOf(First);
  LaneMask Rest = Lanes & (Lanes - 1);
  while (Rest != 0 && DwordOf(std::countr_zero(Rest)) == Dword)
    Rest &= Rest - 1;
  Lanes &= ~Rest;

  // Outside the buffer, the update is lost and the old value is zero.
  uint32_t Nowhere = 0;
  std::atomic_ref Cell(checkedWrite({S, W, First}, Dword, 4)
                           ? *reinterpret_cast<uint32_t *>(Dword)
                           : Nowhere);
  std::array<uint32_t, NumLanes> Seen;
  uint32_t Old = Cell.load(std::memory_order_relaxed);
  uint32_t New = 0;
  do {
    New = Old;
    forEachLane(Lanes, [&](unsigned Lane) {
      Seen[Lane] = Dword ? New : 0;
      New = applyRat(Opcode, New, readTexel(O, W, 0, Lane));
    });
  } while (!Cell.compare_exchange_weak(Old, New));

  if (isa::returnsOldValue(Opcode))
    forEachLane(Lanes, [&](unsigned Lane) {
      returnValue({S, W, Lane}, W.source(O[1], 0, Lane), &Seen[Lane], 4);
    });
  return Rest;
}

void accessRat(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  const Surface &Rat = W.Surfaces[S.Surface];
  unsigned Bytes = Rat.Format.Layout->bytes();
  auto ElementOf = [&](unsigned Lane) {
    if (Rat.Shape == Surface::Buffer)
      return Rat.bytesAt(uint64_t(W.source(*O, 1, Lane)) * Bytes, Bytes);
    return Rat.elementAt(toCoordinates(Rat, readTexel(O, W, 1, Lane)));
  };

  if (isOnlyOnCayman(S.Cf->Export.Op) && Bytes != 4)
    throw Fault("format", S.Address,
                "the store needs a RAT of 32-bit elements");
  switch (S.Cf->Export.Op) {
  case RatOp::STORE_RAW:
  case RatOp::STORE_DWORD:
    return forEachLane(Lanes, [&](unsigned Lane) {
      storeDwords({S, W, Lane}, Rat, W.source(*O, 1, Lane),
                  readTexel(O, W, 0, Lane));
    });
  case RatOp::STORE_SHORT:
  case RatOp::STORE_BYTE:
    return forEachLane(Lanes, [&](unsigned Lane) {
      unsigned Unit = getStoreUnit(S.Cf->Export.Op);
      uint32_t Value = W.source(*O, 0, Lane);
      uint64_t Offset = uint64_t(W.source(*O, 1, Lane)) * Unit;
      if (uint8_t *To =
              checkedWrite({S, W, Lane}, Rat.bytesAt(Offset, Unit), Unit))
        std::memcpy(To, &Value, Unit);
    });
  case RatOp::STORE_TYPED:
    return forEachLane(Lanes, [&](unsigned Lane) {
      if (uint8_t *To = checkedWrite({S, W, Lane}, ElementOf(Lane), Bytes))
        Rat.Format.write(
            To, Rat.Format.select(readTexel(O, W, 0, Lane), Rat.Select));
    });
  case RatOp::NOP_RTN:
    return forEachLane(Lanes, [&](unsigned Lane) {
      const Texel Zero = {};
      const void *From = ElementOf(Lane);
      returnValue({S, W, Lane}, W.source(O[1], 0, Lane), From ? From : &Zero,
                  Bytes);
    });
  default:
    break;
  }

  if (Bytes != 4)
    throw Fault("format", S.Address,
                "an atomic needs a RAT of 32-bit elements");
  if (S.Cf->Export.Op == RatOp::MSKOR)
    forEachLane(Lanes, [&](unsigned Lane) {
      if (storeNarrow({S, W, Lane}, ElementOf(Lane), readTexel(O, W, 0, Lane)))
        Lanes &= ~(LaneMask(1) << Lane);
    });
  while (Lanes != 0)
    Lanes = updateAtomically(O, W, Lanes, ElementOf);
}

// Scratch memory and indexed registers.

/// Returns the element's first dword. The others follow a row apart.
static uint32_t *scratchAt(const Site &S, const Wave &W,
                           const isa::ScratchElement &Element, uint32_t Index,
                           unsigned Lane) {
  Index = Element.Indexed ? std::min<uint32_t>(Index, Element.LastIndex) : 0;
  size_t First = size_t(Element.ArrayBase + Index) * Element.Dwords;
  if (First + Element.Dwords > W.Owner->ScratchDwords)
    throw Fault("scratch-size", S.Address,
                format("scratch is accessed at dword %zu, but an item has %u",
                       First, W.Owner->ScratchDwords));
  return W.Scratch + (First * NumLanes) + Lane;
}

void readScratch(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  const isa::ScratchElement &Element = S.Fetch->Scratch;
  forEachLane(Lanes, [&](unsigned Lane) {
    const uint32_t *From =
        scratchAt(S, W, Element, W.source(*O, 0, Lane), Lane);
    for (size_t I = 0; I != Element.Dwords; ++I) {
      if (W.Checker && O[I].Dst != row::Discard)
        W.Checker->read(
            {S, W, Lane},
            reinterpret_cast<const uint8_t *>(From + (I * NumLanes)), 1,
            /*IsCached=*/false);
      W.row(O[I].Dst)[Lane] = From[I * NumLanes];
    }
  });
}

void writeScratch(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  const isa::ExportInst &E = S.Cf->Export;
  forEachLane(Lanes, [&](unsigned Lane) {
    uint32_t *To = scratchAt(S, W, E.Scratch, W.source(*O, 1, Lane), Lane);
    for (size_t I = 0; I != E.Scratch.Dwords; ++I) {
      if (!((E.ComponentMask >> I) & 1))
        continue;
      checkedWrite({S, W, Lane},
                   reinterpret_cast<uint8_t *>(To + (I * NumLanes)), 1);
      To[I * NumLanes] = W.source(O[I], 0, Lane);
    }
  });
}

static uint32_t &indexedRegister(const Op *O, const Wave &W, unsigned Lane) {
  const Site &S = W.site(*O);
  uint32_t Gpr = S.Gpr + W.source(*O, 0, Lane);
  if (Gpr >= W.Owner->Gprs && W.Prober)
    return discardedWord(W);
  if (Gpr >= W.Owner->Gprs)
    throw Fault("gpr-count", S.Address,
                format("R%d is indexed, but the kernel declares %u GPRs",
                       int32_t(Gpr), W.Owner->Gprs));
  return W.row(row::gpr(Gpr, S.Chan))[Lane];
}

void readRelative(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    W.row(O->Dst)[Lane] = indexedRegister(O, W, Lane);
  });
}

void writeRelative(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    indexedRegister(O, W, Lane) = W.source(*O, 1, Lane);
  });
}

void countLowerLanes(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    LaneMask Bits = LaneMask(W.source(*O, 0, Lane)) << O->Immediate;
    W.row(O->Dst)[Lane] = std::popcount(Bits & ((LaneMask(1) << Lane) - 1));
  });
}

void trace(const Op *O, Wave &W, LaneMask Lanes) {
  const Site &S = W.site(*O);
  forEachLane(Lanes & W.Traced, [&](unsigned Lane) {
    std::vector<uint32_t> Results;
    for (unsigned I = 0; I != 4; ++I)
      if (O[I].Src[0] != row::Discard)
        Results.push_back(W.source(O[I], 0, Lane));
    W.Owner->Settings->Tracing->OnStep(S.Address,
                                       S.Alu     ? toString(*S.Alu, *S.Cf)
                                       : S.Fetch ? toString(*S.Fetch)
                                                 : toString(*S.Cf),
                                       Results);
  });
}

} // namespace r600::card::ops
