// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Creating, querying and enqueueing kernels.

#include "api/Entry.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

namespace r600::opencl {

namespace clover = llvm::clover;
using clover::ArgType;

static auto explicitArguments(const clover::KernelDescriptor &Info) {
  const std::vector<clover::ArgRecord> &All = Info.Symbol.Args;
  return std::span(All).first(std::ranges::count(
      All, clover::ArgSemantic::Explicit, &clover::ArgRecord::Semantic));
}

static bool takeSameArguments(const clover::KernelDescriptor &A,
                              const clover::KernelDescriptor &B) {
  return std::ranges::equal(explicitArguments(A), explicitArguments(B),
                            [](const auto &X, const auto &Y) {
                              return X.Type == Y.Type && X.APISize == Y.APISize;
                            });
}

/// Under the program's lock. Returns null if it differs between the devices.
static Ref<Kernel> makeKernel(Program &P, llvm::StringRef Name) {
  std::vector<const Build *> Executables = P.executables();
  Ref<Kernel> K = new Kernel(P);
  for (const Build *B : Executables)
    if (const clover::KernelDescriptor *Info = B->Kernels.lookup(Name))
      K->Codes.push_back({B->Target, B->Loaded, Info});
  require(!K->Codes.empty(), CL_INVALID_KERNEL_NAME);
  K->Info = K->Codes.front().Info;
  K->Arguments.resize(explicitArguments(*K->Info).size());
  auto Agrees = [&](const KernelCode &Code) {
    return takeSameArguments(*Code.Info, *K->Info);
  };
  size_t Agreeing = llvm::count_if(K->Codes, Agrees);
  return Agreeing == Executables.size() ? K : nullptr;
}

static cl_kernel createKernel(cl_program P, const char *Name) {
  std::lock_guard Guard(valid(P).Lock);
  require(Name, CL_INVALID_VALUE);
  Ref<Kernel> K = makeKernel(*P, Name);
  require(K != nullptr, CL_INVALID_KERNEL_DEFINITION);
  return handOver(K);
}

static void createAllKernels(cl_program P, cl_uint Capacity, cl_kernel *List,
                             cl_uint *Count) {
  std::lock_guard Guard(valid(P).Lock);
  std::vector<Ref<Kernel>> Made;
  for (llvm::StringRef Name : P->executables().front()->Kernels.keys())
    if (Ref<Kernel> K = makeKernel(*P, Name))
      Made.push_back(K);
  require(!List || Capacity >= Made.size(), CL_INVALID_VALUE);
  if (List)
    std::ranges::transform(Made, List, handOver<Kernel>);
  if (Count)
    *Count = Made.size();
}

static cl_kernel cloneKernel(cl_kernel Handle) {
  Kernel &K = valid(Handle);
  Ref<Kernel> Clone = new Kernel(*K.Source);
  Clone->Codes = K.Codes;
  Clone->Info = K.Info;
  Clone->Arguments = K.Arguments;
  return handOver(Clone);
}

template <typename Handle>
static Handle readHandle(size_t Size, const void *Value) {
  require(Size == sizeof(void *), CL_INVALID_ARG_SIZE);
  Handle Read = nullptr;
  if (Value)
    std::memcpy(static_cast<void *>(&Read), Value, Size);
  return Read;
}

cl_mem_object_type imageTypeOf(llvm::StringRef TypeName) {
  return llvm::StringSwitch<cl_mem_object_type>(TypeName)
      .Case("image1d_t", CL_MEM_OBJECT_IMAGE1D)
      .Case("image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY)
      .Case("image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER)
      .Case("image2d_t", CL_MEM_OBJECT_IMAGE2D)
      .Case("image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY)
      .Case("image3d_t", CL_MEM_OBJECT_IMAGE3D)
      .Default(0);
}

static Memory &checkImage(const Kernel &K, cl_uint Index, cl_mem Handle) {
  Memory &Image = validImage(Handle);
  bool IsRead = K.Info->Symbol.Args[Index].Type == ArgType::ReadImage;
  require(!(Image.Flags & (IsRead ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY)),
          CL_INVALID_ARG_VALUE);
  cl_mem_object_type Declared =
      K.Info->SourceArgs.empty()
          ? 0
          : imageTypeOf(K.Info->SourceArgs[Index].BaseTypeName);
  require(Declared == 0 || Image.Type == Declared, CL_INVALID_ARG_VALUE);
  return Image;
}

static void setArgument(cl_kernel K, cl_uint Index, size_t Size,
                        const void *Value) {
  require(Index < valid(K).Arguments.size(), CL_INVALID_ARG_INDEX);
  const clover::ArgRecord &Record = K->Info->Symbol.Args[Index];
  Argument Arg;
  auto Keep = [&](const void *Bytes, size_t Count) {
    Arg.Value.append(static_cast<const uint8_t *>(Bytes),
                     static_cast<const uint8_t *>(Bytes) + Count);
  };
  bool IsBuffer =
      Record.Type == ArgType::Global || Record.Type == ArgType::Constant;
  require(IsBuffer || Record.Type == ArgType::Sampler ||
              (Record.Type == ArgType::Local) == !Value,
          CL_INVALID_ARG_VALUE);

  if (Record.Type == ArgType::Scalar) {
    require(Size == Record.APISize, CL_INVALID_ARG_SIZE);
    Keep(Value, Size);
  } else if (Record.Type == ArgType::Local) {
    require(Size != 0, CL_INVALID_ARG_SIZE);
    Arg.LocalBytes = Size;
  } else if (Record.Type == ArgType::Sampler) {
    uint32_t Flags = toSamplerFlags(valid(readHandle<cl_sampler>(Size, Value)));
    Keep(&Flags, sizeof(Flags));
  } else if (!IsBuffer) {
    Arg.Object = &checkImage(*K, Index, readHandle<cl_mem>(Size, Value));
  } else if (auto *Buffer = readHandle<cl_mem>(Size, Value)) {
    Arg.Object = &validBuffer(Buffer);
  }
  Arg.IsSet = true;
  K->Arguments[Index] = std::move(Arg);
}

static void getKernelInfo(Kernel &K, Query &Ask) {
  Ask.on(CL_KERNEL_FUNCTION_NAME).text(K.Info->Symbol.Name);
  Ask.on(CL_KERNEL_NUM_ARGS).as<cl_uint>(K.Arguments.size());
  Ask.on(CL_KERNEL_REFERENCE_COUNT).as<cl_uint>(K.references());
  Ask.on(CL_KERNEL_CONTEXT).as<cl_context>(K.Source->Owner.get());
  Ask.on(CL_KERNEL_PROGRAM).as<cl_program>(K.Source.get());
  Ask.on(CL_KERNEL_ATTRIBUTES).text(K.Info->Symbol.Attributes);
}

/// Our binaries always have it, but a source build must have asked for it.
static bool hasArgumentInfo(const Kernel &K) {
  std::lock_guard Guard(K.Source->Lock);
  return !K.Info->SourceArgs.empty() &&
         (K.Source->Origin != Program::FromSource ||
          llvm::StringRef(K.Source->on(K.Codes.front().Target).Options)
              .contains("-cl-kernel-arg-info"));
}

static void getArgumentInfo(Kernel &K, cl_uint Index, Query &Ask) {
  require(Index < K.Arguments.size(), CL_INVALID_ARG_INDEX);
  require(hasArgumentInfo(K), CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  const clover::SourceArg &Arg = K.Info->SourceArgs[Index];
  auto Flag = [&](const char *Word, cl_bitfield Bit) {
    return llvm::StringRef(Arg.Qualifiers).contains(Word) ? Bit : 0;
  };
  static constexpr cl_kernel_arg_address_qualifier Spaces[] = {
      CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL,
      CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL};
  Ask.on(CL_KERNEL_ARG_NAME).text(Arg.Name);
  Ask.on(CL_KERNEL_ARG_TYPE_NAME).text(Arg.TypeName);
  Ask.on(CL_KERNEL_ARG_ADDRESS_QUALIFIER)
      .as<cl_uint>(Spaces[size_t(Arg.Space)]);
  Ask.on(CL_KERNEL_ARG_ACCESS_QUALIFIER)
      .as<cl_uint>(Arg.Access == "read_only" ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                   : Arg.Access == "write_only"
                       ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                       : CL_KERNEL_ARG_ACCESS_NONE);
  Ask.on(CL_KERNEL_ARG_TYPE_QUALIFIER)
      .as<cl_bitfield>(Flag("const", CL_KERNEL_ARG_TYPE_CONST) |
                       Flag("restrict", CL_KERNEL_ARG_TYPE_RESTRICT) |
                       Flag("volatile", CL_KERNEL_ARG_TYPE_VOLATILE));
}

static void getWorkGroupInfo(Kernel &K, cl_device_id D, Query &Ask) {
  require(D || K.Codes.size() == 1, CL_INVALID_DEVICE);
  const KernelCode &Code = D ? K.on(D, CL_INVALID_DEVICE) : K.Codes.front();
  Ask.on(CL_KERNEL_WORK_GROUP_SIZE).as<size_t>(maxGroupSize(Code));
  Ask.on(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
      .list(Code.Info->Symbol.ReqdWorkGroupSize);
  Ask.on(CL_KERNEL_LOCAL_MEM_SIZE).as<cl_ulong>(localMemoryUse(K, Code));
  Ask.on(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
      .as<size_t>(Code.Target->chip().waveSize());
  Ask.on(CL_KERNEL_PRIVATE_MEM_SIZE)
      .as<cl_ulong>(Code.Info->Resources.ScratchBytes);
}

/// Takes the largest divisor that still fits, axis by axis.
static void chooseLocalSize(NDRange &Range, uint32_t Room) {
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    uint32_t Size = std::clamp(Range.Global[Axis], 1U, Room);
    while (Range.Global[Axis] % Size != 0)
      --Size;
    Range.Local[Axis] = Size;
    Room /= Size;
  }
}

static NDRange checkRange(const Kernel &K, const KernelCode &Code,
                          cl_uint Dimensions, const size_t *Offset,
                          const size_t *Global, const size_t *Local) {
  require(Dimensions >= 1 && Dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  NDRange Range;
  Range.Dimensions = Dimensions;
  for (unsigned Axis = 0; Axis != Dimensions; ++Axis) {
    size_t Size = Global ? Global[Axis] : 0;
    require(Size <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE);
    require(!Offset || Offset[Axis] <= UINT32_MAX - Size,
            CL_INVALID_GLOBAL_OFFSET);
    Range.Global[Axis] = Size;
    Range.Offset[Axis] = Offset ? Offset[Axis] : 0;
  }

  const std::array<uint64_t, 3> &Required = Code.Info->Symbol.ReqdWorkGroupSize;
  if (!Local && Required[0] == 0) {
    chooseLocalSize(Range, maxGroupSize(Code));
    return Range;
  }
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    size_t Size = !Local ? Required[Axis] : Axis < Dimensions ? Local[Axis] : 1;
    require(Size <= clover::MaxWorkGroupSize, CL_INVALID_WORK_ITEM_SIZE);
    require(Size != 0 && Range.Global[Axis] % Size == 0 &&
                (Required[0] == 0 || Size == Required[Axis]),
            CL_INVALID_WORK_GROUP_SIZE);
    Range.Local[Axis] = Size;
  }
  uint32_t Items = Range.Local[0] * Range.Local[1] * Range.Local[2];
  if (Items > maxGroupSize(Code))
    K.Source->Owner->fail(
        CL_INVALID_WORK_GROUP_SIZE,
        format("kernel '%s' takes work-groups of up to %u items on %s, not %u",
               K.Info->Symbol.Name.c_str(), maxGroupSize(Code),
               Code.Target->chip().Name, Items));
  return Range;
}

template <cl_command_type Type>
static void enqueueKernel(WaitList Wait, cl_command_queue Q, cl_kernel K,
                          cl_uint Dimensions, const size_t *Offset,
                          const size_t *Global, const size_t *Local) {
  Queue &Target = valid(Q);
  require(valid(K).Source->Owner == Target.Owner, CL_INVALID_CONTEXT);
  const KernelCode &Code = K->on(Target.Target, CL_INVALID_PROGRAM_EXECUTABLE);
  if (Code.Info->Needs & clover::NeedsLargerChip)
    Target.Owner->fail(
        CL_OUT_OF_RESOURCES,
        "kernel '" + Code.Info->Symbol.Name +
            "' is past a limit of the device; see the build log");
  Target.Owner->attempt([&] { Code.Loaded->checkKernel(*Code.Info); });
  NDRange Range = checkRange(*K, Code, Dimensions, Offset, Global, Local);
  auto Groups = [&](unsigned Axis) -> uint64_t {
    return Range.Global[Axis] / Range.Local[Axis];
  };
  if (llvm::SaturatingMultiply(Groups(0) * Groups(1), Groups(2)) > INT64_MAX)
    Target.Owner->fail(CL_OUT_OF_RESOURCES,
                       "there are too many work-groups to count");
  Target.enqueue(Type, Wait, prepareLaunch(*K, Code, Range));
}

static void enqueueTask(WaitList Wait, cl_command_queue Q, cl_kernel K) {
  const size_t One = 1;
  enqueueKernel<CL_COMMAND_TASK>(Wait, Q, K, 1, nullptr, &One, &One);
}

void addKernelApi(cl_icd_dispatch &Table) {
  Table.clCreateKernel = Entry<createKernel>;
  Table.clCreateKernelsInProgram = Entry<createAllKernels>;
  Table.clCloneKernel = Entry<cloneKernel>;
  Table.clRetainKernel = retain;
  Table.clReleaseKernel = release;
  Table.clSetKernelArg = Entry<setArgument>;
  Table.clGetKernelInfo = query<getKernelInfo>;
  Table.clGetKernelArgInfo = query<getArgumentInfo, cl_kernel, cl_uint>;
  Table.clGetKernelWorkGroupInfo =
      query<getWorkGroupInfo, cl_kernel, cl_device_id>;
  Table.clEnqueueNDRangeKernel =
      Entry<enqueueKernel<CL_COMMAND_NDRANGE_KERNEL>>;
  Table.clEnqueueTask = Entry<enqueueTask>;
}

} // namespace r600::opencl
