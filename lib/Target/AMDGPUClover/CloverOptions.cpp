//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Defines the backend options.
//
//===----------------------------------------------------------------------===//

#include "CloverOptions.h"

using namespace llvm;

cl::opt<std::string> clover::BuiltinsArchive(
    "amdgpu-clover-builtins", cl::value_desc("archive"),
    cl::desc("Take the built-ins from this bitcode archive"));

cl::list<std::string> clover::Inputs(
    "amdgpu-clover-input", cl::value_desc("file"),
    cl::desc("Link this object, library, SPIR or SPIR-V into the module"));

cl::opt<clover::OutputKind> clover::Output(
    "amdgpu-clover-output",
    cl::desc("What to make of the module before optimizing"),
    cl::values(clEnumValN(OutputKind::Executable, "executable",
                          "A whole program"),
               clEnumValN(OutputKind::Object, "object", "A compiled object"),
               clEnumValN(OutputKind::Library, "library", "A library"),
               clEnumValN(OutputKind::ConstantList, "constants",
                          "A list of specialization constants")));

cl::list<std::string> clover::SpecializationConstants(
    "amdgpu-clover-spec-constant", cl::value_desc("id=value"),
    cl::desc("Set a specialization constant of the SPIR-V inputs"));

cl::opt<clover::MesaWarnings> clover::WarnAboutMesa(
    "amdgpu-clover-warn-mesa", cl::init(MesaWarnings::All),
    cl::desc("Warn about kernels that Mesa cannot run"),
    cl::values(clEnumValN(MesaWarnings::None, "none", "Never"),
               clEnumValN(MesaWarnings::Scratch, "scratch",
                          "If they need scratch memory"),
               clEnumValN(MesaWarnings::All, "all", "Always")));

static cl::opt<std::string>
    LayoutName("amdgpu-clover-layout", cl::init("mesa-25.1"),
               cl::value_desc("release"),
               cl::desc("Write the container for this Mesa release"));

Expected<clover::Layout> clover::getOutputLayout() {
  return Layout::parse(LayoutName);
}
