//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Spells a kernel's types and names for a host program in C or C++.
//
//===----------------------------------------------------------------------===//

#ifndef R600_CLOVER_CLANG_PLUGIN_HOSTTYPES_H
#define R600_CLOVER_CLANG_PLUGIN_HOSTTYPES_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace clang::clover {

/// Hands out identifiers that are safe in both languages, and all different.
class NameScope {
public:
  std::string take(const Twine &Wanted);

private:
  llvm::StringSet<> Taken;
};

class HostTypes {
public:
  /// The names of the structs so far, by their names and members in the source.
  using Definitions = llvm::StringMap<std::string>;

  /// The definitions of structs go to \p OS as they are needed.
  HostTypes(ASTContext &Context, NameScope &Globals, StringRef Prefix,
            Definitions &Defined, raw_ostream &OS)
      : Context(Context), Globals(Globals), Prefix(Prefix), Defined(Defined),
        OS(OS) {}

  /// Returns a declaration of \p Name, which has the layout of \p Type.
  std::string declare(QualType Type, StringRef Name);

private:
  struct HostType {
    std::string Name;
    uint64_t Alignment;
  };
  /// For an array, that of its elements.
  HostType get(QualType Type);
  HostType define(const RecordDecl &Record);
  /// Whether the host would lay it out right by itself; if so, its alignment.
  std::optional<uint64_t> getNaturalAlignment(const RecordDecl &Record);
  uint64_t getSize(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }
  uint64_t getOffset(const FieldDecl *Field) const {
    return Context.getFieldOffset(Field) / 8;
  }

  ASTContext &Context;
  NameScope &Globals;
  StringRef Prefix;
  Definitions &Defined;
  raw_ostream &OS;
  llvm::DenseMap<const RecordDecl *, HostType> Records;
};

} // namespace clang::clover

#endif
