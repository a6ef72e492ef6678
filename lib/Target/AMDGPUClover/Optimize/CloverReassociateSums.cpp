//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reassociates sums of dwords, and chains of xor. Parts that a loop does not
/// change leave it, parts that sums have in common are added once, and what is
/// known last is added last. A fetch takes the constant of its address.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverOptimize.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include <map>

using namespace llvm;
using namespace llvm::clover;
using namespace llvm::PatternMatch;

namespace {

/// A value and its factor. All arithmetic here wraps.
using Term = std::pair<Value *, uint32_t>;

struct Sum {
  SmallMapVector<Value *, uint32_t, 4> Terms;
  uint32_t Constant = 0;
  bool IsXor = false;
  bool IsAddress = false;
  /// The first of the instructions that it replaces, in the block of its last.
  Instruction *Start = nullptr;
};

/// Some terms that have been added up, but for a factor that they share.
struct Partial {
  Value *Result;
  uint32_t Factor;
  SmallVector<Term, 2> Terms;
};

class Reassociator {
public:
  Reassociator(Function &F, const LoopInfo &Loops)
      : Order(&F), DL(F.getDataLayout()), Loops(Loops) {}

  void run();

private:
  bool isPartOfUser(Instruction &I);
  bool isWorthExpanding(const Value *V, ArrayRef<Term> Terms, uint32_t Constant,
                        const Sum &Into) const;
  void expand(Value *V, uint32_t Factor, bool IsOwn, Sum &Into) const;
  void analyze(Instruction &I);
  void lowerBase(Instruction &Fetch, const Sum &Address);
  uint32_t takeOffset(Instruction &Fetch, Sum &Address);

  const Loop *getLoop(const Value *V) const;
  unsigned getLevel(const Value *V) const;
  unsigned getTime(const Value *V) const;
  unsigned countSharers(const Partial &A, const Partial &B) const;
  Value *create(Instruction::BinaryOps Op, Value *A, Value *B);
  Value *scale(Value *V, uint32_t Factor);
  Partial combine(Partial A, Partial B, bool IsXor);
  Value *build(const Sum &S);
  void rewrite(Instruction &I);

  ReversePostOrderTraversal<Function *> Order;
  const DataLayout &DL;
  const LoopInfo &Loops;

  /// The size of the expression of each instruction that is part of its user's.
  DenseMap<Value *, unsigned> Parts;
  /// By the instruction that has its value, or by its fetch.
  DenseMap<Instruction *, Sum> Sums;
  /// How many sums have both terms.
  DenseMap<std::pair<Term, Term>, unsigned> Sharers;
  /// Blocks that merely follow each other are a run. This has the first of
  /// each.
  DenseMap<BasicBlock *, BasicBlock *> Runs;
  /// For the fetches of a run whose addresses have the same terms: a constant
  /// with which the terms are not below zero, and which no fetch is below.
  std::map<std::pair<BasicBlock *, SmallVector<Term>>, uint32_t> Bases;

  DenseMap<Value *, Value *> Rebuilt;
  /// Roughly the bundle in which each value is known.
  DenseMap<const Value *, unsigned> Times;
  unsigned BlockTime = 0;
  /// The new code goes between these.
  Instruction *Earliest = nullptr, *Latest = nullptr;
};

} // namespace

/// The search for shared pairs takes time by the cube of their number.
constexpr unsigned MaxSharedTerms = 8;

static bool isDword(const Value *V, const DataLayout &DL) {
  return V->getType()->isIntOrPtrTy() &&
         DL.getTypeSizeInBits(V->getType()) == 32;
}

/// Returns false unless \p V is the sum of \p Terms, and of \p Constant.
static bool splitSum(Value *V, const DataLayout &DL,
                     SmallVectorImpl<Term> &Terms, uint32_t &Constant) {
  Value *A = nullptr, *B = nullptr;
  uint64_t Number = 0;
  if (!isDword(V, DL))
    return false;
  if (auto *Address = dyn_cast<GEPOperator>(V)) {
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Offset(32, 0);
    if (!Address->collectOffset(DL, 32, Indices, Offset))
      return false;
    Terms.emplace_back(Address->getPointerOperand(), 1);
    for (auto &[Index, Size] : Indices)
      Terms.emplace_back(Index, Size.getZExtValue());
    Constant = Offset.getZExtValue();
  } else if (match(V, m_CombineOr(m_PtrToInt(m_Value(A)),
                                  m_IntToPtr(m_Value(A))))) {
    Terms.emplace_back(A, 1);
  } else if (match(V, m_AddLike(m_Value(A), m_ConstantInt(Number)))) {
    Terms.emplace_back(A, 1);
    Constant = Number;
  } else if (match(V, m_Add(m_Value(A), m_Value(B)))) {
    Terms.append({{A, 1}, {B, 1}});
  } else if (match(V, m_Sub(m_Value(A), m_Value(B)))) {
    Terms.append({{A, 1}, {B, -1U}});
  } else if (match(V, m_Mul(m_Value(A), m_ConstantInt(Number)))) {
    Terms.emplace_back(A, Number);
  } else if (match(V, m_Shl(m_Value(A), m_ConstantInt(Number))) &&
             Number < 32) {
    Terms.emplace_back(A, 1U << Number);
  }
  return !Terms.empty() &&
         all_of(Terms, [&](Term T) { return isDword(T.first, DL); });
}

static bool isSum(Value *V, const DataLayout &DL) {
  SmallVector<Term, 2> Terms;
  uint32_t Constant = 0;
  return splitSum(V, DL, Terms, Constant);
}

static bool isXor(const Value *V) {
  return V->getType()->isIntegerTy(32) && match(V, m_Xor(m_Value(), m_Value()));
}

/// Returns null unless \p I is an operation that reads memory at an address.
static Use *findAddress(Instruction &I) {
  std::optional<Operation> Op = getOperation(I);
  return Op && is_contained({Opcode::Fetch, Opcode::LDSRead}, Op->Op)
             ? &getSources(cast<CallBase>(I)).front()
             : nullptr;
}

bool Reassociator::isPartOfUser(Instruction &I) {
  constexpr unsigned MaxSize = 24;
  auto *User = I.hasOneUse() ? I.user_back() : nullptr;
  if (!User || getLoop(User) != getLoop(&I) ||
      !(isXor(&I) ? isXor(User) : isSum(User, DL) || findAddress(*User)))
    return false;
  unsigned Size = 1;
  for (Value *Operand : I.operands())
    Size += Parts.lookup(Operand);
  if (Size < MaxSize)
    Parts[&I] = Size;
  return Size < MaxSize;
}

/// Whether \p Into should take the \p Terms and the \p Constant of \p V, though
/// others need \p V itself.
bool Reassociator::isWorthExpanding(const Value *V, ArrayRef<Term> Terms,
                                    uint32_t Constant, const Sum &Into) const {
  // These cost nothing.
  if (isa<llvm::Constant, CastInst>(V))
    return true;
  if (!Into.IsAddress || Terms.size() != 1)
    return false;
  // An address may save the scaling, the constant, or a term that is its alone.
  auto [Operand, Factor] = Terms.front();
  return Factor != 1 || Constant != 0 || Parts.contains(Operand);
}

/// With \p IsOwn, nothing else needs \p V.
void Reassociator::expand(Value *V, uint32_t Factor, bool IsOwn,
                          Sum &Into) const {
  if (auto *Number = dyn_cast<ConstantInt>(V)) {
    uint32_t Bits = Number->getZExtValue();
    Into.Constant =
        Into.IsXor ? Into.Constant ^ Bits : Into.Constant + (Bits * Factor);
    return;
  }
  SmallVector<Term, 2> Terms;
  uint32_t Constant = 0;
  if (Into.IsXor && IsOwn) {
    for (Value *Operand : cast<User>(V)->operands())
      Terms.emplace_back(Operand, 1);
  } else if (Into.IsXor || !splitSum(V, DL, Terms, Constant) ||
             !(IsOwn || isWorthExpanding(V, Terms, Constant, Into))) {
    uint32_t &Total = Into.Terms[V];
    Total = Into.IsXor ? Total ^ 1 : Total + Factor;
    return;
  }
  if (auto *I = dyn_cast<Instruction>(V);
      IsOwn && I->getParent() == Into.Start->getParent() &&
      I->comesBefore(Into.Start))
    Into.Start = I;
  Into.Constant += Constant * Factor;
  for (auto [Operand, Times] : Terms)
    expand(Operand, Factor * Times, IsOwn && Parts.contains(Operand), Into);
}

static SmallVector<Term> sortTerms(const Sum &S) {
  SmallVector<Term> Sorted(S.Terms.begin(), S.Terms.end());
  sort(Sorted);
  return Sorted;
}

/// Whether the terms are the start of a buffer or a table, and small indices.
static bool isNeverNegative(const Sum &Address, bool HasStart,
                            const DataLayout &DL) {
  constexpr uint64_t MaxDistance = 1 << 30;
  uint64_t Distance = 0;
  for (auto [V, Factor] : Address.Terms) {
    std::optional<Operation> Op = getOperation(*V);
    bool MayBeStart =
        isa<GlobalVariable>(V) || (Op && Op->Op == Opcode::ReadParameter);
    if (MayBeStart && Factor == 1 && std::exchange(HasStart, false))
      continue;
    Distance += computeKnownBits(V, DL).getMaxValue().getZExtValue() * Factor;
    if (Distance > MaxDistance)
      return false;
  }
  return true;
}

/// An address that the run reads is in its buffer, so it can be a base.
void Reassociator::lowerBase(Instruction &Fetch, const Sum &Address) {
  bool HasStart = getOperation(Fetch)->Resource != ParameterBytes;
  uint32_t Candidate = Address.Constant;
  if (Candidate <= MaxFetchOffset && isNeverNegative(Address, HasStart, DL))
    Candidate = 0;
  uint32_t &Base =
      Bases
          .try_emplace({Runs.at(Fetch.getParent()), sortTerms(Address)},
                       Candidate)
          .first->second;
  if (int32_t(Candidate - Base) < 0)
    Base = Candidate;
}

void Reassociator::analyze(Instruction &I) {
  Use *Address = findAddress(I);
  if (!Address && ((!isSum(&I, DL) && !isXor(&I)) || isPartOfUser(I)))
    return;

  Sum S;
  S.IsXor = isXor(&I);
  S.IsAddress = Address || isa<PtrToIntInst>(I) || I.getType()->isPointerTy();
  S.Start = &I;
  if (Address)
    expand(*Address, 1, Parts.contains(*Address), S);
  else
    expand(&I, 1, /*IsOwn=*/true, S);
  S.Terms.remove_if([](const Term &T) { return T.second == 0; });

  if (Address && getOperation(I)->Op == Opcode::Fetch) {
    S.Constant += getOperation(I)->Offset;
    lowerBase(I, S);
  }
  if (S.Terms.size() <= MaxSharedTerms && !S.IsXor)
    for (const Term &A : S.Terms)
      for (const Term &B : S.Terms)
        ++Sharers[{A, B}];
  Sums[&I] = std::move(S);
}

uint32_t Reassociator::takeOffset(Instruction &Fetch, Sum &Address) {
  uint32_t Base = Bases.at({Runs.at(Fetch.getParent()), sortTerms(Address)});
  uint32_t Offset = (Address.Constant - Base) & MaxFetchOffset;
  Address.Constant -= Offset;
  return Offset;
}

const Loop *Reassociator::getLoop(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return I ? Loops.getLoopFor(I->getParent()) : nullptr;
}

/// The depth of the innermost loop around the new code that changes \p V.
unsigned Reassociator::getLevel(const Value *V) const {
  const Loop *L = getLoop(Latest);
  while (L && L->isLoopInvariant(V))
    L = L->getParentLoop();
  return L ? L->getLoopDepth() : 0;
}

unsigned Reassociator::getTime(const Value *V) const {
  return std::max(Times.lookup(V), BlockTime);
}

unsigned Reassociator::countSharers(const Partial &A, const Partial &B) const {
  unsigned Count = UINT_MAX;
  for (const Term &X : A.Terms)
    for (const Term &Y : B.Terms)
      Count = std::min(Count, Sharers.lookup({X, Y}));
  return std::max(Count, 1U);
}

/// As early as the old code began, or before the loops that it does not need.
Value *Reassociator::create(Instruction::BinaryOps Op, Value *A, Value *B) {
  Instruction *Before = Earliest;
  for (Value *Operand : {A, B})
    if (auto *I = dyn_cast<Instruction>(Operand);
        I && I->getParent() == Before->getParent() && !I->comesBefore(Before))
      Before = I->getNextNode();
  for (const Loop *L = getLoop(Latest);
       L && L->getLoopPreheader() && L->isLoopInvariant(A) &&
       L->isLoopInvariant(B) &&
       // Sums that differ in their constants would each take a register.
       !(Op == Instruction::Add && isa<ConstantInt>(B));
       L = L->getParentLoop())
    Before = L->getLoopPreheader()->getTerminator();

  IRBuilder<> Builder(Before);
  Builder.SetCurrentDebugLocation(Latest->getDebugLoc());
  auto AsInteger = [&](Value *V) {
    return Builder.CreateBitOrPointerCast(V, Builder.getInt32Ty());
  };
  Value *First = AsInteger(A);
  Value *Result = Builder.CreateBinOp(Op, First, AsInteger(B));
  Times[Result] = std::max(getTime(A), getTime(B)) + 1;
  return Result;
}

Value *Reassociator::scale(Value *V, uint32_t Factor) {
  auto Number = [&](uint32_t Bits) {
    return ConstantInt::get(Type::getInt32Ty(V->getContext()), Bits);
  };
  if (Factor == 1)
    return V;
  if (isPowerOf2_32(Factor))
    return create(Instruction::Shl, V, Number(Log2_32(Factor)));
  if (isPowerOf2_32(-Factor))
    return create(Instruction::Sub, Number(0), scale(V, -Factor));
  return create(Instruction::Mul, V, Number(Factor));
}

Partial Reassociator::combine(Partial A, Partial B, bool IsXor) {
  auto IsNegative = [](const Partial &P) { return int32_t(P.Factor) < 0; };
  auto Size = [&](const Partial &P) {
    return IsNegative(P) ? -P.Factor : P.Factor;
  };
  if (IsNegative(A))
    std::swap(A, B);
  // A factor can wait, unless other sums need one of the products.
  uint32_t Common = Size(A) == Size(B) && isPowerOf2_32(Size(A)) &&
                            countSharers(A, A) == countSharers(B, B) &&
                            countSharers(A, A) == countSharers(A, B)
                        ? Size(A)
                        : 1;
  Value *First = scale(A.Result, Size(A) / Common);
  A.Result = create(IsXor                            ? Instruction::Xor
                    : IsNegative(A) == IsNegative(B) ? Instruction::Add
                                                     : Instruction::Sub,
                    First, scale(B.Result, Size(B) / Common));
  A.Factor = IsNegative(A) ? -Common : Common;
  append_range(A.Terms, B.Terms);
  return A;
}

static bool isShortProduct(const Partial &P) {
  return (P.Factor == 1 || P.Factor == -1U) &&
         isOperation(*P.Result, Opcode::MulUInt24);
}

Value *Reassociator::build(const Sum &S) {
  Value *Constant =
      ConstantInt::get(Type::getInt32Ty(Latest->getContext()), S.Constant);
  SmallVector<Partial> Pending;
  for (const Term &T : S.Terms)
    Pending.push_back({Rebuilt.lookup_or(T.first, T.first), T.second, {T}});
  // Other addresses may differ in the constant alone, so theirs comes last.
  bool EndsWithConstant = S.IsAddress && S.Constant != 0 && !Pending.empty();
  if (Pending.empty() || (S.Constant != 0 && !S.IsAddress))
    Pending.push_back({Constant, 1, {{Constant, 1}}});

  while (Pending.size() != 1) {
    SmallVector<std::pair<unsigned, unsigned>> Known;
    for (const Partial &P : Pending)
      Known.emplace_back(getLevel(P.Result),
                         getTime(P.Result) +
                             (P.Factor != 1 && P.Factor != -1U));
    SmallVector<bool> IsProduct(map_range(Pending, isShortProduct));
    // A sum is one instruction with one such product, but a difference is not.
    auto LosesFusion = [&](size_t A, size_t B) {
      return Pending[A].Factor == Pending[B].Factor
                 ? IsProduct[A] && IsProduct[B]
                 : IsProduct[A] || IsProduct[B];
    };
    std::tuple<unsigned, int, bool, unsigned, size_t, size_t> Best;
    std::get<0>(Best) = UINT_MAX;
    for (size_t A = 0; A != Pending.size(); ++A)
      for (size_t B = A + 1; B != Pending.size(); ++B)
        Best = std::min(
            Best, {std::max(Known[A].first, Known[B].first),
                   S.IsAddress ? -countSharers(Pending[A], Pending[B]) : 0,
                   LosesFusion(A, B),
                   std::max(Known[A].second, Known[B].second), A, B});
    auto [Level, Sharing, Loss, Time, A, B] = Best;
    Pending[A] = combine(Pending[A], Pending[B], S.IsXor);
    Pending.erase(Pending.begin() + B);
  }
  Value *Total = scale(Pending[0].Result, Pending[0].Factor);
  return EndsWithConstant ? create(Instruction::Add, Total, Constant) : Total;
}

void Reassociator::rewrite(Instruction &I) {
  Sum &S = Sums.find(&I)->second;
  Earliest = S.Start;
  Latest = &I;
  Use *Address = findAddress(I);
  if (Address && getOperation(I)->Op == Opcode::Fetch) {
    Operation Fetch = *getOperation(I);
    Fetch.Offset = takeOffset(I, S);
    setFields(cast<CallBase>(I), Fetch);
  }
  Value *Total = build(S);
  Value *Typed = IRBuilder<>(&I).CreateBitOrPointerCast(
      Total, Address ? Address->get()->getType() : I.getType());
  Times[Typed] = getTime(Total);
  if (Address)
    return Address->set(Typed);
  Rebuilt[&I] = Total;
  I.replaceAllUsesWith(Typed);
}

void Reassociator::run() {
  for (BasicBlock *Block : Order) {
    BasicBlock *Before = Block->getSinglePredecessor();
    BasicBlock *First =
        Before && Before->getSingleSuccessor() ? Runs.at(Before) : Block;
    Runs[Block] = First;
    for (Instruction &I : *Block)
      analyze(I);
  }

  constexpr unsigned FetchTime = 8;
  unsigned End = 0;
  for (BasicBlock *Block : Order) {
    if (Runs.at(Block) == Block)
      BlockTime = End;
    for (Instruction *I : to_vector(make_pointer_range(*Block))) {
      if (Sums.contains(I))
        rewrite(*I);
      unsigned Time = BlockTime;
      for (Value *Operand : I->operands())
        Time = std::max(Time, getTime(Operand));
      if (!isa<PHINode, CastInst, ExtractValueInst>(I) &&
          !I->operands().empty())
        Time += I->mayReadFromMemory() ? FetchTime : 1;
      // The ids and the parameters are there from the start.
      if (all_of(I->operands(), IsaPred<Constant>))
        Time = BlockTime;
      End = std::max(End, Times[I] = Time);
    }
  }
}

PreservedAnalyses ReassociateSumsPass::run(Function &F,
                                           FunctionAnalysisManager &FAM) {
  Reassociator(F, FAM.getResult<LoopAnalysis>(F)).run();
  return preserveCFG();
}
