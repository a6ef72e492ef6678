//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Takes functions from the archive of the built-ins.
//
//===----------------------------------------------------------------------===//

#include "CloverBuiltinArchive.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include <bitset>

using namespace llvm;
using namespace llvm::clover;

Expected<BuiltinArchive> BuiltinArchive::open(StringRef Path) {
  BuiltinArchive Result;
  auto File = Path.empty()
                  ? MemoryBuffer::getMemBuffer(object::ArchiveMagic)
                  : MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  Result.File = std::move(*File);
  if (Error E = object::Archive::create(*Result.File).moveInto(Result.Archive))
    return createFileError(Path, std::move(E));
  Result.Index.reserve(Result.Archive->getNumberOfSymbols());
  for (const object::Archive::Symbol &Symbol : Result.Archive->symbols())
    Result.Index.emplace_back(Symbol.getName(), Symbol);
  return std::move(Result);
}

static Expected<std::unique_ptr<Module>>
openMember(const object::Archive::Symbol &Symbol, LLVMContext &Context) {
  Expected<object::Archive::Child> Member = Symbol.getMember();
  if (!Member)
    return Member.takeError();
  Expected<MemoryBufferRef> Bitcode = Member->getMemoryBufferRef();
  if (!Bitcode)
    return Bitcode.takeError();
  return getLazyBitcodeModule(*Bitcode, Context);
}

static Error linkMember(Linker &L, Module &M,
                        const object::Archive::Symbol &Symbol) {
  Expected<std::unique_ptr<Module>> Member = openMember(Symbol, M.getContext());
  if (!Member)
    return Member.takeError();
  (*Member)->setTargetTriple(M.getTargetTriple());
  // The program's own flags and identification stand.
  if (Error E = (*Member)->materializeMetadata())
    return E;
  for (NamedMDNode &Node : make_early_inc_range((*Member)->named_metadata()))
    Node.eraseFromParent();
  if (L.linkInModule(std::move(*Member), Linker::LinkOnlyNeeded))
    return createStringError("a member does not link");
  return Error::success();
}

Error BuiltinArchive::linkInto(Module &M) const {
  Linker L(M);
  StringSet<> Tried;
  while (true) {
    StringSet<> Wanted;
    for (const GlobalObject &GO : M.global_objects())
      if (GO.isDeclaration() && GO.hasName() &&
          !GO.getName().starts_with("llvm.") &&
          Tried.insert(GO.getName()).second)
        Wanted.insert(GO.getName());
    if (Wanted.empty())
      return Error::success();
    // Hashing every name in each round would take longer than the linking.
    auto Sketch = [](StringRef Name) {
      return uint16_t(Name.size() << 8 | uint8_t(Name[Name.size() / 2]));
    };
    std::bitset<1 << 16> MayBeWanted;
    for (StringRef Name : Wanted.keys())
      MayBeWanted.set(Sketch(Name));
    for (const auto &[Name, Symbol] : Index)
      if (!Name.empty() && MayBeWanted[Sketch(Name)] && Wanted.contains(Name) &&
          M.getNamedValue(Name)->isDeclaration())
        if (Error E = linkMember(L, M, Symbol))
          return E;
  }
}

Expected<Function *>
BuiltinArchive::declare(Module &M, function_ref<bool(StringRef)> Filter) const {
  for (const auto &[Name, Symbol] : Index) {
    if (!Filter(Name))
      continue;
    Expected<std::unique_ptr<Module>> Member =
        openMember(Symbol, M.getContext());
    if (!Member)
      return Member.takeError();
    if (const Function *F = (*Member)->getFunction(Name))
      return dyn_cast<Function>(
          M.getOrInsertFunction(F->getName(), F->getFunctionType())
              .getCallee());
  }
  return nullptr;
}
