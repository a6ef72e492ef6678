// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Makes the objects that the arguments describe.

#include "Arguments.h"
#include "Tool.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clover::ArgType;

namespace r600::tools {

/// Mesa's files have no names or types, so their arguments count as integers.
static clover::SourceArg declarationOf(const clover::KernelDescriptor &K,
                                       size_t Index) {
  clover::SourceArg Arg =
      Index < K.SourceArgs.size() ? K.SourceArgs[Index] : clover::SourceArg();
  const clover::ArgRecord &Record = K.Symbol.Args[Index];
  if (Arg.Name.empty())
    Arg.Name = "arg" + utostr(Index);
  if (Arg.BaseTypeName.empty()) {
    uint32_t Size = Record.APISize;
    Arg.TypeName = Arg.BaseTypeName = Record.Type != ArgType::Scalar ? "int*"
                                      : Size == 1                    ? "char"
                                      : Size == 2                    ? "short"
                                      : Size == 4 ? "int"
                                                  : "int" + utostr(Size / 4);
  }
  return Arg;
}

std::string describeSignature(const clover::KernelDescriptor &K) {
  std::vector<std::string> Parameters;
  for (auto [I, Record] : enumerate(K.Symbol.Args)) {
    if (Record.Semantic != clover::ArgSemantic::Explicit)
      break;
    clover::SourceArg Arg = declarationOf(K, I);
    StringRef Space = Arg.Space == clover::AddressSpace::Constant ? "constant "
                      : Record.Type == ArgType::Global            ? "global "
                      : Record.Type == ArgType::Local             ? "local "
                                                                  : "";
    Parameters.push_back((Space + Arg.TypeName + " " + Arg.Name).str());
  }
  return K.Symbol.Name + "(" + join(Parameters, ", ") + ")";
}

static Error check(cl_int Status) {
  if (Status == CL_SUCCESS)
    return Error::success();
  return createStringError("the runtime refuses it with error " +
                           Twine(Status));
}

static Expected<cl_sampler> makeSampler(cl_context Context, StringRef Spec) {
  static constexpr StringLiteral Modes[] = {"none", "edge", "clamp", "repeat",
                                            "mirror"};
  cl_bool Normalized = CL_FALSE;
  cl_addressing_mode Addressing = CL_ADDRESS_CLAMP_TO_EDGE;
  cl_filter_mode Filter = CL_FILTER_NEAREST;
  for (StringRef Word : split(Spec, ',')) {
    if (is_contained(Modes, Word))
      Addressing = CL_ADDRESS_NONE + (find(Modes, Word) - Modes);
    else if (Word == "normalized")
      Normalized = CL_TRUE;
    else if (Word == "linear")
      Filter = CL_FILTER_LINEAR;
    else if (Word != "nearest")
      return createStringError(
          "expected a list of nearest, linear, normalized, " +
          join(std::begin(Modes), std::end(Modes), ", "));
  }
  return api().clCreateSampler(Context, Normalized, Addressing, Filter,
                               nullptr);
}

/// The pixels are RGBA floats.
static Error makeImage(cl_context Context, StringRef TypeName, StringRef Spec,
                       Output &Made) {
  auto [Shape, Source] = Spec.split(':');
  std::vector<size_t> Size;
  for (StringRef Side : split(Shape, 'x'))
    if (Side.getAsInteger(10, Size.emplace_back()))
      return createStringError("expected WIDTH[xHEIGHT[xDEPTH]]:DATA");
  Size.resize(3, 1);
  std::string Data;
  Made.Type = ValueType::parse("float4");
  if (Error E = makeData(Source, Made.Type).moveInto(Data))
    return E;
  size_t Pixels =
      SaturatingMultiply(SaturatingMultiply(Size[0], Size[1]), Size[2]);
  auto CountElements = [&] { return Data.size() / Made.Type.elementBytes(); };
  // A count may also be that of the floats.
  if (CountElements() == SaturatingMultiply<size_t>(Pixels, 4))
    if (Error E = makeData(Source, ValueType::parse("float")).moveInto(Data))
      return E;
  if (CountElements() != Pixels)
    return createStringError(
        "the data does not have one float4 for each pixel");

  cl_image_desc D{opencl::imageTypeOf(TypeName),
                  Size[0],
                  Size[1],
                  Size[2],
                  Size[1] * Size[2],
                  0,
                  0,
                  0,
                  0,
                  {}};
  if (D.image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    D.image_array_size = Size[2];
  if (D.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
    D.buffer = api().clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Data.size(),
                                    Data.data(), nullptr);
  const cl_image_format Format = {CL_RGBA, CL_FLOAT};
  cl_int Status = CL_SUCCESS;
  Made.Object =
      api().clCreateImage(Context, D.buffer ? 0 : CL_MEM_COPY_HOST_PTR, &Format,
                          &D, D.buffer ? nullptr : Data.data(), &Status);
  return check(Status);
}

static Error setArgument(cl_context Context, cl_kernel Kernel, cl_uint Index,
                         StringRef Spec, std::vector<Output> &Outputs) {
  const clover::ArgRecord &Record = Kernel->Info->Symbol.Args[Index];
  clover::SourceArg Arg = declarationOf(*Kernel->Info, Index);
  auto Set = [&](size_t Size, const void *Value) {
    return check(api().clSetKernelArg(Kernel, Index, Size, Value));
  };
  Output Made{Arg.Name, ValueType::parse(Arg.BaseTypeName), nullptr,
              Record.Type != ArgType::ReadImage &&
                  !StringRef(Arg.Qualifiers).contains("const")};

  if (Record.Type == ArgType::Sampler) {
    Expected<cl_sampler> S = makeSampler(Context, Spec);
    return S ? Set(sizeof(cl_sampler), static_cast<const void *>(&*S))
             : S.takeError();
  }
  if (Record.Type == ArgType::Local) {
    uint32_t Count = 0;
    if (!Spec.consume_front("local:") || Spec.getAsInteger(10, Count))
      return createStringError("expected local:COUNT");
    return Set(Count * Made.Type.elementBytes(), nullptr);
  }

  if (Record.Type >= ArgType::ReadImage) {
    if (Error E = makeImage(Context, Arg.BaseTypeName, Spec, Made))
      return E;
  } else if (uint32_t Count = 0;
             Record.Type != ArgType::Scalar && Spec.consume_front("unset:")) {
    if (Spec.getAsInteger(10, Count))
      return createStringError("expected unset:COUNT");
    cl_int Status = CL_SUCCESS;
    Made.Object = api().clCreateBuffer(
        Context, 0, Count * Made.Type.elementBytes(), nullptr, &Status);
    if (Error E = check(Status))
      return E;
  } else if (Spec != "null" || Record.Type == ArgType::Scalar) {
    // The binary does not say which of its own types are enums.
    if (Record.Type == ArgType::Scalar && Record.APISize == 4 &&
        Made.Type.elementBytes() == 1 &&
        Spec.find_first_of(",:.") == StringRef::npos)
      Made.Type = ValueType::parse("int");
    Expected<std::string> Data = makeData(Spec, Made.Type);
    if (!Data)
      return Data.takeError();
    if (Record.Type == ArgType::Scalar && Data->size() != Record.APISize)
      return createStringError("it takes " + Twine(Record.APISize) +
                               " bytes, not " + Twine(Data->size()));
    if (Record.Type == ArgType::Scalar)
      return Set(Data->size(), Data->data());
    cl_int Status = CL_SUCCESS;
    Made.Object = api().clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR,
                                       Data->size(), Data->data(), &Status);
    if (Error E = check(Status))
      return E;
  }
  if (Made.Object)
    Outputs.push_back(Made);
  return Set(sizeof(cl_mem), static_cast<const void *>(&Made.Object));
}

std::vector<Output> setArguments(cl_context Context, cl_kernel Kernel,
                                 ArrayRef<std::string> Specs) {
  std::string Signature = "\n  " + describeSignature(*Kernel->Info);
  if (Specs.size() != Kernel->Arguments.size())
    failUsage("the kernel takes " + Twine(Kernel->Arguments.size()) +
              " arguments, not " + Twine(Specs.size()) + Signature);
  std::vector<Output> Outputs;
  for (auto [I, Spec] : enumerate(Specs))
    if (Error E =
            setArgument(Context, Kernel, I, StringRef(Spec).ltrim(), Outputs))
      failUsage("argument '" + declarationOf(*Kernel->Info, I).Name +
                "': " + toString(std::move(E)) + Signature);
  return Outputs;
}

std::string Output::read(cl_command_queue Queue) const {
  bool IsBuffer = Object->Type == CL_MEM_OBJECT_BUFFER;
  auto [Width, Height, Depth] = Object->Image.Size;
  std::string Data(IsBuffer ? Object->Bytes
                            : Type.elementBytes() * Width * Height * Depth,
                   '\0');
  const size_t Origin[3] = {};
  size_t Region[] = {Width, Height, Depth};
  if (Object->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    std::swap(Region[1], Region[2]);
  cl_int Status =
      IsBuffer
          ? api().clEnqueueReadBuffer(Queue, Object, CL_TRUE, 0, Data.size(),
                                      Data.data(), 0, nullptr, nullptr)
          : api().clEnqueueReadImage(Queue, Object, CL_TRUE, Origin, Region, 0,
                                     0, Data.data(), 0, nullptr, nullptr);
  if (Status != CL_SUCCESS)
    fail("cannot read '" + Name + "': error " + Twine(Status));
  return Data;
}

} // namespace r600::tools
