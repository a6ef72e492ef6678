//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Defines structs with the device's layout, and asserts that they have it.
//
//===----------------------------------------------------------------------===//

#include "HostTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::clover;

static bool isReserved(StringRef Name) {
  static IdentifierTable Keywords([] {
    LangOptions All;
    All.C99 = All.C11 = All.C23 = All.GNUKeywords = All.Bool = All.WChar =
        All.Char8 = All.CXXOperatorNames = true;
    All.CPlusPlus = All.CPlusPlus11 = All.CPlusPlus20 = All.Coroutines = true;
    return All;
  }());
  const IdentifierInfo &Info = Keywords.get(Name);
  return Info.getTokenID() != tok::identifier ||
         Info.isCPlusPlusOperatorKeyword() ||
         llvm::is_contained({"NULL", "errno", "linux", "unix", "i386", "stdin",
                             "stdout", "stderr", "size_t"},
                            Name) ||
         ((Name.starts_with("CL_") || Name.starts_with("cl_")) &&
          !Name.ends_with("_"));
}

std::string NameScope::take(const Twine &Wanted) {
  std::string Name = Wanted.str();
  std::replace_if(Name.begin(), Name.end(), std::not_fn(llvm::isAlnum), '_');
  if (Name.empty() || llvm::isDigit(Name.front()))
    Name.insert(0, "k");
  while (isReserved(Name) || !Taken.insert(Name).second)
    Name += '_';
  return Name;
}

HostTypes::HostType HostTypes::get(QualType Type) {
  Type = Context.getBaseElementType(Type).getCanonicalType();
  if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    if (!Records.contains(Record))
      Records.try_emplace(Record, define(*Record));
    return Records[Record];
  }
  uint64_t Size = getSize(Type);
  if (const auto *Vector = Type->getAs<VectorType>();
      Vector && Vector->getNumElements() > 1)
    return {get(Vector->getElementType()).Name +
                llvm::utostr(Vector->getNumElements()),
            Size};
  if (Type->isRealFloatingType())
    return {Size == 2 ? "cl_half" : Size == 4 ? "cl_float" : "cl_double", Size};
  return {
      std::string(Type->isSignedIntegerOrEnumerationType() ? "cl_" : "cl_u") +
          (Size == 1   ? "char"
           : Size == 2 ? "short"
           : Size == 4 ? "int"
                       : "long"),
      Size};
}

std::string HostTypes::declare(QualType Type, StringRef Name) {
  std::string Text = get(Type).Name + " " + Name.str();
  for (; const ArrayType *Array = Context.getAsArrayType(Type);
       Type = Array->getElementType())
    Text +=
        isa<ConstantArrayType>(Array)
            ? "[" +
                  llvm::utostr(cast<ConstantArrayType>(Array)->getZExtSize()) +
                  "]"
            : "[]";
  return Text;
}

std::optional<uint64_t>
HostTypes::getNaturalAlignment(const RecordDecl &Record) {
  uint64_t End = 0;
  uint64_t Alignment = 1;
  bool Matches = true;
  for (const FieldDecl *Field : Record.fields()) {
    uint64_t Own = get(Field->getType()).Alignment;
    uint64_t Start = Record.isUnion() ? 0 : llvm::alignTo(End, Own);
    Matches &= Start == getOffset(Field);
    End = std::max(End, Start + getSize(Field->getType()));
    Alignment = std::max(Alignment, Own);
  }
  Matches &= End != 0 && llvm::alignTo(End, Alignment) ==
                             getSize(Context.getCanonicalTagType(&Record));
  return Matches ? std::optional(Alignment) : std::nullopt;
}

HostTypes::HostType HostTypes::define(const RecordDecl &Record) {
  // This defines the members' types first.
  std::optional<uint64_t> Alignment = getNaturalAlignment(Record);
  const TypedefNameDecl *Alias = Record.getTypedefNameForAnonDecl();
  StringRef Own = Alias                    ? Alias->getName()
                  : Record.getIdentifier() ? Record.getName()
                                           : "unnamed";
  uint64_t Size = getSize(Context.getCanonicalTagType(&Record));
  // Several sources may have one struct.
  std::string Key =
      llvm::formatv("{0} {1} {2}", Record.getKindName(), Own, Size);
  for (const FieldDecl *Field : Record.fields())
    Key += llvm::formatv(";{0} {1}", getOffset(Field),
                         declare(Field->getType(), Field->getName()));
  std::string &Name = Defined[Key];
  if (!Name.empty())
    return {Name, Alignment.value_or(1)};
  Name = Globals.take(Prefix + "_" + Own);

  NameScope Members;
  std::string Assertions;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (!Alignment && Offset > End)
      OS << "  cl_uchar " << Members.take("padding_" + Twine(End)) << '['
         << Offset - End << "];\n";
  };
  OS << (Alignment ? "" : "#pragma pack(push, 1)\n") << "typedef "
     << Record.getKindName() << " {\n";
  for (const FieldDecl *Field : Record.fields()) {
    std::string Member =
        Members.take(Field->getIdentifier() ? Field->getName() : "unnamed");
    PadTo(getOffset(Field));
    OS << "  " << declare(Field->getType(), Member) << ";\n";
    End = Record.isUnion() ? 0 : getOffset(Field) + getSize(Field->getType());
    Assertions += llvm::formatv("CLOVER_ASSERT(offsetof({0}, {1}) == {2});\n",
                                Name, Member, getOffset(Field));
  }
  PadTo(std::max<uint64_t>(Size, 1));
  OS << "} " << Name << ";\n"
     << (Alignment ? "" : "#pragma pack(pop)\n") << Assertions;
  OS << llvm::formatv("CLOVER_ASSERT(sizeof({0}) == {1});\n\n", Name,
                      std::max<uint64_t>(Size, 1));
  return {Name, Alignment.value_or(1)};
}
