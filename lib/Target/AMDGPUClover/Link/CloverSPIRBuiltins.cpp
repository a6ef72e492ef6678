//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds our overload for each built-in that a SPIR module declares. A mangled
/// name holds address spaces and size_t, and abbreviates around them, so the
/// names are compared in demangled form.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuiltinArchive.h"
#include "CloverLink.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::clover;

static std::string replaceAll(StringRef Text, StringRef From, StringRef To) {
  return join(split(Text, From), To);
}

/// Leaves out the qualifiers. No overloads differ in those alone, and SPIR 1.2
/// has them in another order.
static std::string getSignature(StringRef Symbol) {
  if (Symbol.consume_front(SignaturePrefix))
    return Symbol.str();
  // After an _Atomic type, Clang numbers its abbreviations as the demangler
  // does not.
  static const Regex Abbreviated("12memory_orderS[0-9]*_");
  std::string Signature =
      demangle(Abbreviated.sub("12memory_order12memory_order", Symbol));
  return replaceAll(replaceAll(Signature, " const", ""), " volatile", "");
}

/// Ours differs from SPIR's in the numbers of three address spaces.
static std::string getOurSignature(StringRef Symbol) {
  std::string Signature = replaceAll(getSignature(Symbol), " AS5", "");
  return replaceAll(replaceAll(Signature, " AS4", " AS2"), " AS0", " AS4");
}

/// In SPIR 1.2, the name of an image's type has no access, and no underscores.
static std::string qualifyImage(StringRef Signature) {
  static const Regex Unqualified("\\(ocl_image([123]d)_?(array|buffer)?([,)])");
  SmallVector<StringRef, 4> Parts;
  if (!Unqualified.match(Signature, &Parts))
    return Signature.str();
  StringRef Access = Signature.starts_with("write_") ? "_wo" : "_ro";
  std::string Name =
      ("ocl_image" + Parts[1] + (Parts[2].empty() ? "" : "_") + Parts[2]).str();
  // Its mangler did not count the image among what can be abbreviated. So a
  // colour that has the type of the coordinates comes out as the image.
  StringRef Given = Parts[0].drop_front().drop_back();
  std::string Mended =
      replaceAll(Signature, (", " + Given + ")").str(), ", int vector[4])");
  return replaceAll(Mended, Given, Name + Access.str());
}

/// Only these built-ins take a size_t.
static std::string narrowSizes(std::string Signature) {
  StringRef Name = Signature;
  bool IsStore = Name.starts_with("vstore");
  if (!IsStore && none_of(std::array{"vload", "async_", "prefetch"},
                          [&](StringRef P) { return Name.starts_with(P); }))
    return Signature;
  for (StringRef Next : {",", ")"})
    for (StringRef Previous : {"(", " "})
      // A value to store is never size_t, though it may look like one.
      if (Previous != "(" || !IsStore)
        Signature =
            replaceAll(Signature, (Previous + "unsigned long" + Next).str(),
                       (Previous + "unsigned int" + Next).str());
  return Signature;
}

static Error adaptBuiltin(Function &F, StringRef Symbol, bool Is64Bit,
                          const BuiltinArchive &Library) {
  std::string Signature = qualifyImage(getSignature(Symbol));
  if (Is64Bit)
    Signature = narrowSizes(Signature);
  StringRef Name = StringRef(Signature).split('(').first;
  std::string Prefix = ("_Z" + Twine(Name.size()) + Name).str();

  Expected<Function *> Ours =
      Library.declare(*F.getParent(), [&](StringRef Candidate) {
        // Producers disagree on where its list is, and it does not read that.
        return Candidate.starts_with(Prefix) &&
               (Name == "wait_group_events" ||
                getOurSignature(Candidate) == Signature);
      });
  if (!Ours)
    return Ours.takeError();
  if (!*Ours && Symbol.starts_with(SignaturePrefix))
    return createStringError("the device lacks the built-in '" + Signature +
                             "'");
  if (!*Ours) {
    F.setName(Symbol);
    return Error::success();
  }

  F.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Arguments;
  for (auto [From, To] : zip(F.args(), (*Ours)->args()))
    Arguments.push_back(convertArgument(B, &From, To.getType()));
  Value *Result = nullptr;
  if (F.arg_size() == (*Ours)->arg_size() && !is_contained(Arguments, nullptr))
    Result =
        convertArgument(B, B.CreateCall(*Ours, Arguments), F.getReturnType());
  if (!Result)
    return createStringError("'" + Signature +
                             "' does not have the type of the built-in");
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);

  // Passes that run before the inliner know some built-ins by their names.
  if (F.getFunctionType() == (*Ours)->getFunctionType()) {
    F.replaceAllUsesWith(*Ours);
    F.eraseFromParent();
  }
  return Error::success();
}

Error clover::adaptBuiltins(Module &Imported, bool Is64Bit,
                            StringRef BuiltinsArchive) {
  SmallVector<Function *> Declared;
  for (Function &F : Imported)
    if (F.isDeclaration() && !F.use_empty() &&
        (F.getName().starts_with("_Z") ||
         F.getName().starts_with(SignaturePrefix)))
      Declared.push_back(&F);
  if (Declared.empty())
    return Error::success();
  Expected<BuiltinArchive> Library = BuiltinArchive::open(BuiltinsArchive);
  if (!Library)
    return Library.takeError();
  // One of them may have the name that we have for another.
  SmallVector<std::string> Symbols;
  for (Function *F : Declared) {
    Symbols.push_back(F->getName().str());
    F->setName(Symbols.back() + ".spir");
  }
  for (auto [F, Symbol] : zip(Declared, Symbols))
    if (Error E = adaptBuiltin(*F, Symbol, Is64Bit, *Library))
      return E;
  return Error::success();
}
