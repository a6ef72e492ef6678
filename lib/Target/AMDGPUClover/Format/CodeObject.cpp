//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads the inner ELF by the rules of Mesa's r600 driver.
//
//===----------------------------------------------------------------------===//

#include "CodeObject.h"
#include "Metadata.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

using ELFFile = object::ELF32LEFile;

static StringRef chipName(uint32_t Flags) {
  for (const Chip &C : allChips())
    if (C.ELFMachine == (Flags & ELF::EF_AMDGPU_MACH))
      return C.CodeName;
  return "";
}

/// A block is a list of these 32-bit register addresses, each with its value.
enum ConfigRegister : uint32_t {
  DB_SHADER_CONTROL = 0x2880C,
  SQ_LSTMP_RING_ITEMSIZE = 0x28830,
  SQ_PGM_RESOURCES_LS = 0x288D4,
  SQ_LDS_ALLOC = 0x288E8
};

std::array<uint32_t, 8>
clover::writeConfigBlock(const KernelResources &Resources) {
  return {SQ_PGM_RESOURCES_LS,    Resources.GPRs | Resources.StackEntries << 8,
          DB_SHADER_CONTROL,      0,
          SQ_LDS_ALLOC,           Resources.LDSBytes / 4,
          SQ_LSTMP_RING_ITEMSIZE, Resources.ScratchBytes / 4};
}

static KernelResources readConfigBlock(StringRef Block) {
  KernelResources Resources;
  for (; Block.size() >= 8; Block = Block.drop_front(8)) {
    uint32_t Value = support::endian::read32le(Block.data() + 4);
    uint32_t Bytes = SaturatingMultiply(Value, 4U);
    switch (support::endian::read32le(Block.data())) {
    case SQ_PGM_RESOURCES_LS:
      Resources.GPRs = Value & 0xFF;
      Resources.StackEntries = (Value >> 8) & 0xFF;
      break;
    case SQ_LDS_ALLOC:
      Resources.LDSBytes = Bytes;
      break;
    case SQ_LSTMP_RING_ITEMSIZE:
      Resources.ScratchBytes = Bytes;
      break;
    default:
      break;
    }
  }
  return Resources;
}

/// The section is cut into one equal block for each global symbol, in the order
/// of their addresses.
static Error readConfig(StringRef Config, CodeObject &Object) {
  for (const auto &Symbol : Object.Symbols)
    Object.Resources[Symbol.getValue()] = {};
  size_t Count = Object.Resources.size();
  if (Count == 0)
    return Error::success();
  if (Config.empty() || Config.size() % (Count * 8) != 0)
    return createStringError(".AMDGPU.config does not have one block for each "
                             "of the " +
                             Twine(Count) + " global symbols");
  size_t BlockSize = Config.size() / Count;
  for (auto &[Offset, Resources] : Object.Resources) {
    Resources = readConfigBlock(Config.take_front(BlockSize));
    Config = Config.drop_front(BlockSize);
  }
  return Error::success();
}

static Error readSymbols(const ELFFile &File, const ELFFile::Elf_Shdr &Table,
                         CodeObject &Object) {
  StringRef Names;
  ELFFile::Elf_Sym_Range Symbols;
  if (Error E = File.getStringTableForSymtab(Table).moveInto(Names))
    return E;
  if (Error E = File.symbols(&Table).moveInto(Symbols))
    return E;
  // Names may share bytes, but not so many that their copies outgrow the file.
  size_t Budget = File.getBufSize();
  for (const ELFFile::Elf_Sym &Symbol : Symbols) {
    if (Symbol.getBinding() != ELF::STB_GLOBAL || Symbol.isUndefined())
      continue;
    StringRef Name;
    if (Error E = Symbol.getName(Names).moveInto(Name))
      return E;
    if (Name.size() > Budget)
      return createStringError("the symbol names overlap");
    Budget -= Name.size();
    Object.Symbols[Name] = Symbol.st_value;
  }
  return Error::success();
}

static bool haveOverlap(const ELFFile::Elf_Ehdr &Header,
                        ELFFile::Elf_Shdr_Range Sections) {
  // The start and the size of each part of the file.
  SmallVector<std::pair<uint64_t, uint64_t>, 16> Parts = {
      {0, sizeof(Header)},
      {Header.e_shoff, Sections.size() * sizeof(ELFFile::Elf_Shdr)}};
  for (const ELFFile::Elf_Shdr &Section : Sections)
    if (Section.sh_type != ELF::SHT_NOBITS && Section.sh_size != 0)
      Parts.emplace_back(Section.sh_offset, Section.sh_size);
  sort(Parts);
  for (auto [Part, Next] : zip(Parts, drop_begin(Parts)))
    if (Part.first + Part.second > Next.first)
      return true;
  return false;
}

static Error readSections(const ELFFile &File, CodeObject &Object) {
  constexpr size_t MaxSections = 256;
  ELFFile::Elf_Shdr_Range Sections;
  if (Error E = File.sections().moveInto(Sections))
    return E;
  if (Sections.size() > MaxSections)
    return createStringError("there are over " + Twine(MaxSections) +
                             " sections");
  if (haveOverlap(File.getHeader(), Sections))
    return createStringError("the sections overlap");
  StringRef Config;
  for (const ELFFile::Elf_Shdr &Section : Sections) {
    if (Section.sh_type == ELF::SHT_SYMTAB)
      if (Error E = readSymbols(File, Section, Object))
        return E;
    if (Section.sh_type != ELF::SHT_PROGBITS)
      continue;
    StringRef Name;
    ArrayRef<uint8_t> Contents;
    if (Error E = File.getSectionName(Section).moveInto(Name))
      return E;
    if (Error E = File.getSectionContents(Section).moveInto(Contents))
      return E;
    if (Name == ".text")
      Object.Text = toStringRef(Contents);
    else if (Name == ConfigSectionName)
      Config = toStringRef(Contents);
    else if (Name == MetadataSectionName)
      Object.Metadata = toStringRef(Contents);
  }
  return readConfig(Config, Object);
}

Expected<CodeObject> clover::readCodeObject(StringRef Bytes) {
  Expected<ELFFile> File = ELFFile::create(Bytes);
  if (!File)
    return File.takeError();
  const ELFFile::Elf_Ehdr &Header = File->getHeader();
  if (!Header.checkMagic() || Header.e_machine != ELF::EM_AMDGPU)
    return createStringError("the code is not an AMDGPU ELF file");

  CodeObject Object;
  Object.ABIVersion = Header.e_ident[ELF::EI_ABIVERSION];
  if (Header.getFileClass() == ELF::ELFCLASS32)
    Object.Chip = chipName(Header.e_flags);
  if (Object.Chip.empty())
    return createStringError(
        "the code is not for an Evergreen or Northern Islands chip");
  if (Error E = readSections(*File, Object))
    return createStringError("in the ELF, " + toString(std::move(E)));
  return std::move(Object);
}
