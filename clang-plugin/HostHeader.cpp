//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes the loader, and the launch functions.
//
//===----------------------------------------------------------------------===//

#include "HostHeader.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::clover;

/// What all generated headers have in common.
constexpr llvm::StringLiteral Preamble = R"(#include <CL/cl.h>
#include <stddef.h>

#ifndef CLOVER_ASSERT
#ifdef __cplusplus
#define CLOVER_ASSERT(fact) static_assert(fact, "the device has another layout")
#else
#define CLOVER_ASSERT(fact) _Static_assert(fact, "the device has another layout")
#ifdef __GNUC__
/* Older C compilers only warn about an argument of the wrong type. */
#pragma GCC diagnostic error "-Wint-conversion"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#endif
#endif

/* The rest of clEnqueueNDRangeKernel's arguments. A local size of 0 leaves the
   choice to the runtime. */
typedef struct {
  cl_uint dimensions;
  size_t global[3], local[3], offset[3];
  cl_uint wait_count;
  const cl_event *wait_list;
  cl_event *event;
} clover_range;

static inline clover_range clover_range_3d(size_t x, size_t y, size_t z) {
  clover_range range = {3, {x, y, z}, {0, 0, 0}, {0, 0, 0}, 0, NULL, NULL};
  return range;
}

static inline clover_range clover_range_2d(size_t x, size_t y) {
  clover_range range = clover_range_3d(x, y, 1);
  range.dimensions = 2;
  return range;
}

static inline clover_range clover_range_1d(size_t x) {
  clover_range range = clover_range_3d(x, 1, 1);
  range.dimensions = 1;
  return range;
}

/* Launches a kernel, unless an error came first, and releases it. */
static inline cl_int clover_launch(cl_command_queue queue, cl_kernel kernel,
                                   const clover_range *range, cl_int status) {
  if (status == CL_SUCCESS)
    status = clEnqueueNDRangeKernel(
        queue, kernel, range->dimensions, range->offset, range->global,
        range->local[0] ? range->local : NULL, range->wait_count,
        range->wait_list, range->event);
  if (kernel)
    clReleaseKernel(kernel);
  return status;
}

static inline cl_program clover_load(cl_context context, cl_device_id device,
                                     const unsigned char *binary, size_t size,
                                     cl_int *status) {
  cl_int result = CL_SUCCESS;
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &size,
                                                 &binary, NULL, &result);
  if (program)
    result = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (program && result != CL_SUCCESS)
    clReleaseProgram(program);
  if (status)
    *status = result;
  return result == CL_SUCCESS ? program : NULL;
}
#endif

)";

constexpr const char *Loader =
    R"(/* Returns the built program, or NULL. The status may be NULL. */
static inline cl_program {0}(cl_context context, cl_device_id device,
    cl_int *status) {{
  return clover_load(context, device, {1}, sizeof {1}, status);
}

)";

static std::string quote(StringRef Text) {
  std::string Literal;
  llvm::raw_string_ostream OS(Literal);
  for (unsigned char C : Text) {
    if (llvm::isAlnum(C) || C == '_')
      OS << C;
    else
      OS << llvm::format("\\%03o", C);
  }
  return '"' + Literal + '"';
}

/// clover-link gives the names in an executable as annotations, in hex.
static std::string getName(const NamedDecl &D) {
  for (const auto *Note : D.specific_attrs<AnnotateAttr>())
    if (StringRef Text = Note->getAnnotation();
        Text.consume_front("clover.name="))
      return llvm::fromHex(Text);
  return D.getName().str();
}

static std::string getSymbol(const FunctionDecl &Kernel) {
  return getName(Kernel) != Kernel.getName()
             ? getName(Kernel)
             : ASTNameGenerator(Kernel.getASTContext()).getName(&Kernel);
}

static std::string declareParameter(HostTypes &Types, QualType Type,
                                    const std::string &Name) {
  if (Type->isSamplerT())
    return "cl_sampler " + Name;
  if (!Type->isPointerType() && !Type->isImageType())
    return Types.declare(Type, Name);
  QualType Pointee = Type->getPointeeType();
  if (Type->isImageType() ||
      Pointee.getAddressSpace() != LangAS::opencl_local) {
    // The host needs the elements' type to fill the buffer.
    if (!Type->isImageType() && Pointee->isRecordType() &&
        !Pointee->isIncompleteType())
      Types.declare(Pointee, Name);
    return "cl_mem " + Name;
  }
  return "size_t " + Name;
}

static void writeLauncher(raw_ostream &OS, HostTypes &Types,
                          const FunctionDecl &Kernel, StringRef Name) {
  NameScope Locals;
  for (StringRef Ours : {"queue", "program", "range", "status", "kernel",
                         "clCreateKernel", "clSetKernelArg", "clover_launch"})
    Locals.take(Ours);
  std::string Parameters;
  std::string Body;
  for (auto [Index, Parameter] : enumerate(Kernel.parameters())) {
    QualType Type = Parameter->getType();
    bool IsLocal =
        Type->isPointerType() &&
        Type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
    std::string Variable =
        Locals.take(getName(*Parameter) + (IsLocal ? "_bytes" : ""));
    Parameters += ",\n    " + declareParameter(Types, Type, Variable);
    Body += llvm::formatv(
        IsLocal ? "  if (status == CL_SUCCESS)\n    status = "
                  "clSetKernelArg(kernel, {0}, {1}, NULL);\n"
                : "  if (status == CL_SUCCESS)\n    status = "
                  "clSetKernelArg(kernel, {0}, sizeof {1}, &{1});\n",
        Index, Variable);
  }
  OS << "static inline cl_int " << Name
     << "(\n    cl_command_queue queue, cl_program program, clover_range range"
     << Parameters
     << ") {\n  cl_int status = CL_SUCCESS;\n  cl_kernel kernel = "
        "clCreateKernel(program, "
     << quote(getSymbol(Kernel)) << ", &status);\n"
     << Body << "  return clover_launch(queue, kernel, &range, status);\n}\n\n";
}

HostHeader::HostHeader(StringRef Stem, StringRef Binary)
    : Prefix(NameScope().take(Stem)) {
  for (StringRef Shared :
       {"range", "range_1d", "range_2d", "range_3d", "launch", "load"})
    Globals.take("clover_" + Shared);
  std::string Array = Globals.take(Prefix + "_binary");
  std::string Load = Globals.take(Prefix + "_load");
  llvm::raw_string_ostream OS(Text);
  OS << llvm::formatv("/* Generated by r600-clover. Do not edit. */\n#ifndef "
                      "CLOVER_{0}_H\n#define CLOVER_{0}_H\n\n",
                      Prefix)
     << Preamble << "static const unsigned char " << Array << "[] = {";
  for (auto [Index, Byte] : enumerate(Binary.bytes()))
    OS << (Index % 16 == 0 ? "\n  " : "") << unsigned(Byte) << ',';
  OS << "\n};\n\n" << llvm::formatv(Loader, Load, Array);
}

void HostHeader::add(Program &P) {
  // A kernel has the first claim on its name, ahead of a struct.
  std::vector<std::pair<const FunctionDecl *, std::string>> Launchers;
  for (const FunctionDecl *Kernel : P.Kernels)
    if (Kernels.insert(getSymbol(*Kernel)).second)
      Launchers.emplace_back(Kernel,
                             Globals.take(Prefix + "_" + getName(*Kernel)));
  llvm::raw_string_ostream OS(Text);
  HostTypes Types(P.Context, Globals, Prefix, Structs, OS);
  for (const auto &[Kernel, Name] : Launchers)
    writeLauncher(OS, Types, *Kernel, Name);
}
