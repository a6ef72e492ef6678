// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The state of one translation into LLVM IR. The validator has seen the
/// module, but it leaves some rules unchecked. So each accessor checks what it
/// returns, and throws a Refusal, which only Reader.cpp catches.

#ifndef R600_CLOVER_SPIRV_TRANSLATOR_H
#define R600_CLOVER_SPIRV_TRANSLATOR_H

#include "spirv/Binary.h"
#include "spirv/Reader.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/IRBuilder.h"

namespace r600::spirv {

using llvm::Type, llvm::Value;
using spv::Decoration;

struct Refusal {
  std::string Reason;
};

[[noreturn]] inline void refuse(const llvm::Twine &Reason) {
  throw Refusal{Reason.str()};
}

inline void require(bool Condition,
                    const char *Otherwise = "an operand has the wrong type") {
  if (!Condition)
    refuse(Otherwise);
}

inline uint32_t operand(const Instruction &I, size_t Index) {
  require(Index < I.Operands.size(), "an operand is missing");
  return I.Operands[Index];
}

enum SPIRAddressSpace : uint8_t { Private, Global, Constant, Local, Generic };

/// An argument of a built-in, with its type as a demangler would print it.
struct Argument {
  Value *Passed;
  std::string Spelling;
};
Argument asSigned(Value *V);
Argument asUnsigned(Value *V);

/// What a module says about its ids, apart from their meaning.
class Index {
public:
  explicit Index(const Binary &Source);

  const Instruction &definition(Id Of) const;
  /// The instruction that defines the type of a value.
  const Instruction &typeOf(Id Of) const {
    return definition(definition(Of).Type);
  }
  /// The operands of each such decoration of \p Of.
  llvm::SmallVector<llvm::ArrayRef<uint32_t>, 2>
  decorations(Id Of, Decoration Kind) const;
  bool has(Id Of, Decoration Kind) const {
    return !decorations(Of, Kind).empty();
  }
  std::optional<uint32_t> findLiteral(Id Of, Decoration Kind) const;
  /// The name and the kind in its LinkageAttributes.
  std::optional<std::pair<std::string, spv::LinkageType>>
  findLinkage(Id Of) const;
  std::string debugName(Id Of) const;

  const Binary &Source;

private:
  std::map<Id, const Instruction *> Definitions, Names;
  std::multimap<Id, const Instruction *> Decorations;
};

class Translator : Index {
public:
  Translator(const Binary &Source, Specialization &Constants, llvm::Module &M);
  void run();

  /// The one that is being translated.
  const Instruction *Current = nullptr;

private:
  // Each of the functions called translateX returns null for an instruction
  // that is not of its kind.

  // Translator.cpp
  void add(const Instruction &I);
  Value *translateOperation(const Instruction &I);
  Value *value(Id Of);
  /// Takes the value that an operand names.
  Value *value(const Instruction &I, size_t N) { return value(operand(I, N)); }
  Value *value(const Instruction &I, size_t N, Type *Wanted);
  Value *integers(const Instruction &I, size_t N);
  Value *scalarInteger(const Instruction &I, size_t N);
  Value *reals(const Instruction &I, size_t N);
  Value *pointer(const Instruction &I, size_t N);
  uint64_t constant(Id Of);

  // Types.cpp
  Type *type(Id Of) const;
  Type *sizedType(Id Of) const;
  /// Takes a value that is a pointer, and returns the id of a type.
  Id pointeeOf(Id Pointer) const;
  Type *translateType(const Instruction &I);
  Type *makeAggregate(const Instruction &I);
  Value *translateConstant(const Instruction &I);
  llvm::Constant *makeScalar(const Instruction &I, uint64_t Default);
  llvm::Align alignmentOf(Id Object, Type *Ty) const;
  Value *addGlobalVariable(const Instruction &I);

  // Functions.cpp
  llvm::AttributeSet describeParameter(Id Parameter) const;
  void declareFunctions();
  void beginFunction(const Instruction &I);
  void endFunction();
  llvm::BasicBlock *block(Id Label);
  void setLine(const Instruction *Line);
  Value *call(const Instruction &I);
  Value *translateControl(const Instruction &I);

  // Kernels.cpp
  std::string spellType(Id Of, bool IsSigned) const;
  void describeArguments(llvm::Function &Kernel, Id Of);
  void applyExecutionMode(llvm::Function &Kernel, const Instruction &Mode);
  void addKernel(const Instruction &EntryPoint);
  void applyLinkage(llvm::GlobalObject &Symbol, Id Of);
  void nameSymbols();

  // Arithmetic.cpp
  Value *translateArithmetic(const Instruction &I);
  Value *translateComparison(const Instruction &I);
  Value *translateConversion(const Instruction &I);
  Value *convertNumbers(const Instruction &I, bool FromSigned, bool ToSigned);
  Value *castBits(Value *V, Type *To);

  // Composites.cpp
  Value *construct(const Instruction &I);
  Value *shuffle(const Instruction &I);
  Value *translateComposite(const Instruction &I);

  // Memory.cpp
  struct Access {
    llvm::Align Alignment;
    bool IsVolatile;
  };
  /// Takes the memory operands at the start of \p Operands.
  Access takeAccess(Id Pointer, llvm::ArrayRef<uint32_t> &Operands) const;
  void inheritAccess(Id Derived, Id Pointer);
  Value *addVariable(Type *Ty, llvm::Align Alignment);
  Value *accessChain(const Instruction &I, bool HasElement, bool InBounds);
  Value *copyMemory(const Instruction &I);
  Value *translateMemory(const Instruction &I);
  Value *translateAtomic(const Instruction &I);
  Value *accessAtomically(const Instruction &I);

  // Builtins.cpp
  Value *callBuiltin(const llvm::Twine &Name, Type *Result,
                     llvm::ArrayRef<Argument> Arguments);
  Argument asPointer(Value *Pointer, Type *Pointee);
  Argument asSize(Value *Size);
  Value *query(Id Variable, Type *Result, llvm::ArrayRef<Argument> Axis);
  Value *materializeBuiltinVariable(const Instruction &Variable);
  Value *queryAxis(const Instruction &Extraction);
  Value *synchronize(const char *Name, Value *Semantics);
  Value *accessVector(const Instruction &I, llvm::StringRef Name);
  Value *callLibrary(const Instruction &I);
  Value *translateBuiltin(const Instruction &I);

  // Images.cpp
  Argument asImage(Id Image);
  Argument asCoordinates(const Instruction &I, size_t N);
  Value *querySize(const Instruction &I);
  Value *translateImage(const Instruction &I);

  Specialization &Constants;
  llvm::Module &M;
  llvm::LLVMContext &Context;
  const llvm::DataLayout &Layout;
  llvm::IRBuilder<> B;

  struct Complexity {
    unsigned Depth = 0;
    uint64_t Parts = 0;
  };
  std::map<Id, Type *> Types;
  std::map<Id, Complexity> Complexities;
  std::map<Id, Value *> Values;
  /// Pointers into a volatile object, and into a packed struct.
  std::set<Id> Volatiles, Unaligned;
  struct Declaration {
    llvm::Function *IR = nullptr;
    std::vector<Id> Parameters;
  };
  std::map<Id, Declaration> Functions;

  // These are about the present function.
  llvm::Function *Function = nullptr;
  std::map<Id, llvm::BasicBlock *> Blocks;
  std::map<Id, Value *> BuiltinVariables;
  std::vector<const Instruction *> Phis;

  /// Only if the module has source lines.
  std::optional<llvm::DIBuilder> Lines;
  llvm::DIFile *MainFile = nullptr;
};

/// Returns a name such as "image2d_array", for an OpTypeImage.
std::string spellImage(const Instruction &ImageType);
spv::AccessQualifier getAccess(const Instruction &ImageType);
/// Returns a name of OpenCL C, such as "uint4".
std::string spellNumbers(Type *Ty, bool IsSigned);
/// Returns "_rte" or its like.
const char *spellRounding(uint32_t Mode);

} // namespace r600::spirv

#endif // R600_CLOVER_SPIRV_TRANSLATOR_H
