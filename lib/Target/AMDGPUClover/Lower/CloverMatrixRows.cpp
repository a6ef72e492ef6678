//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Recognizes the rows of a matrix whose pitch is only known at run time.
///
/// A work-item of a tiled product updates elements at
///   (row + r) * pitch + column + c
/// where row and column come from its ids, and r and c are constants. Those of
/// two rows are the same only if the pitch is less than the tile is wide. Then
/// the tiles of neighbouring work-items overlap too, which is a race.
//
//===----------------------------------------------------------------------===//

#include "CloverOverlap.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include <map>

using namespace llvm;
using namespace llvm::clover;

namespace {
/// Sorted.
using Factors = SmallVector<const SCEV *, 2>;
/// Scalar evolution does not multiply sums out.
using Polynomial = std::map<Factors, uint32_t>;
} // namespace

static Polynomial multiply(const Polynomial &Left, const Polynomial &Right) {
  Polynomial Product;
  for (const auto &[Some, One] : Left)
    for (const auto &[Others, Another] : Right) {
      Factors Both = Some;
      append_range(Both, Others);
      sort(Both);
      Product[Both] += One * Another;
    }
  return Product;
}

/// What is nested deeper than \p Depth counts as one factor.
static Polynomial expand(const SCEV *Number, unsigned Depth = 10) {
  constexpr unsigned MaxTerms = 32;
  Polynomial Whole = {{{Number}, 1}};
  if (const auto *Constant = dyn_cast<SCEVConstant>(Number))
    return {{Factors(), uint32_t(Constant->getAPInt().getZExtValue())}};
  if (Depth == 0 || !isa<SCEVAddExpr, SCEVMulExpr>(Number))
    return Whole;

  Polynomial Result = expand(Number->operands().front(), Depth - 1);
  for (const SCEV *Operand : Number->operands().drop_front()) {
    Polynomial Next = expand(Operand, Depth - 1);
    if (isa<SCEVMulExpr>(Number))
      Result = multiply(Result, Next);
    else
      for (const auto &[Term, Coefficient] : Next)
        Result[Term] += Coefficient;
    if (Result.size() > MaxTerms)
      return Whole;
  }
  return Result;
}

static bool isId(const SCEV *Factor) {
  std::optional<Query> Asked = getQuery(Factor);
  return Asked && !Asked->isSize();
}

/// Whether \p Offset moves by a multiple of \p Stride with some id.
static bool spreadsItemsBy(const Polynomial &Offset, const Factors &Stride) {
  return any_of(make_first_range(Offset), [&](Factors Term) {
    const auto *Id = find_if(Term, isId);
    if (Id == Term.end())
      return false;
    Term.erase(Id);
    return Term == Stride;
  });
}

bool clover::areInDifferentRows(const SCEV *One, const SCEV *Other) {
  Polynomial Offset = expand(One);
  Polynomial Distance = expand(Other);
  for (const auto &[Term, Coefficient] : Offset)
    Distance[Term] -= Coefficient;
  SmallVector<Factors, 1> Pitches;
  for (const auto &[Term, Coefficient] : Distance)
    if (Coefficient != 0 && !Term.empty())
      Pitches.push_back(Term);
  return Pitches.size() == 1 && none_of(Pitches[0], isId) &&
         spreadsItemsBy(Offset, Pitches[0]) && spreadsItemsBy(Offset, {});
}
