// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Creating, querying and enqueueing kernels.

#include "api/Entry.h"
#include "llvm/ADT/StringExtras.h"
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
  if (K->Codes.empty())
    fail(CL_INVALID_KERNEL_NAME,
         "there is no kernel '" + Name.str() + "'; the program has: " +
             llvm::join(Executables.front()->Kernels.keys(), ", "));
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
  requireGiven(Name, "the kernel's name");
  Ref<Kernel> K = makeKernel(*P, Name);
  require(K != nullptr, CL_INVALID_KERNEL_DEFINITION,
          "kernel '%s' takes other arguments on another device", Name);
  return handOver(K);
}

static void createAllKernels(cl_program P, cl_uint Capacity, cl_kernel *List,
                             cl_uint *Count) {
  std::lock_guard Guard(valid(P).Lock);
  std::vector<Ref<Kernel>> Made;
  for (llvm::StringRef Name : P->executables().front()->Kernels.keys())
    if (Ref<Kernel> K = makeKernel(*P, Name))
      Made.push_back(K);
  require(!List || Capacity >= Made.size(), CL_INVALID_VALUE,
          "the program has %zu kernels, and there is room for %u", Made.size(),
          Capacity);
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

namespace {

/// One call of clSetKernelArg.
struct Setting {
  [[noreturn]] void refuse(cl_int Code, const std::string &Why) const {
    fail(Code, describeArgument(Info, Index) + " " + Why);
  }
  void requireSize(size_t Wanted) const {
    if (Size != Wanted)
      refuse(CL_INVALID_ARG_SIZE,
             format("takes %zu bytes, not %zu", Wanted, Size));
  }
  template <typename Handle> Handle readHandle() const {
    requireSize(sizeof(void *));
    Handle Read = nullptr;
    if (Value)
      std::memcpy(static_cast<void *>(&Read), Value, Size);
    return Read;
  }

  const clover::KernelDescriptor &Info;
  cl_uint Index;
  size_t Size;
  const void *Value;
};

} // namespace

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

static Memory &checkImage(const Setting &S) {
  Memory &Image = validImage(S.readHandle<cl_mem>());
  bool IsRead = S.Info.Symbol.Args[S.Index].Type == ArgType::ReadImage;
  if (Image.Flags & (IsRead ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY))
    S.refuse(CL_INVALID_ARG_VALUE,
             IsRead ? "is read, but the image has CL_MEM_WRITE_ONLY"
                    : "is written, but the image has CL_MEM_READ_ONLY");
  cl_mem_object_type Declared =
      S.Info.SourceArgs.empty()
          ? 0
          : imageTypeOf(S.Info.SourceArgs[S.Index].BaseTypeName);
  if (Declared != 0 && Image.Type != Declared)
    S.refuse(CL_INVALID_ARG_VALUE, "is given another kind of image");
  return Image;
}

static void checkIndex(const Kernel &K, cl_uint Index) {
  require(Index < K.Arguments.size(), CL_INVALID_ARG_INDEX,
          "kernel '%s' has %zu arguments, and so no argument %u",
          K.Info->Symbol.Name.c_str(), K.Arguments.size(), Index);
}

static void setArgument(cl_kernel K, cl_uint Index, size_t Size,
                        const void *Value) {
  checkIndex(valid(K), Index);
  const clover::ArgRecord &Record = K->Info->Symbol.Args[Index];
  Setting S{*K->Info, Index, Size, Value};
  Argument Arg;
  auto Keep = [&](const void *Bytes, size_t Count) {
    Arg.Value.append(static_cast<const uint8_t *>(Bytes),
                     static_cast<const uint8_t *>(Bytes) + Count);
  };
  bool IsBuffer =
      Record.Type == ArgType::Global || Record.Type == ArgType::Constant;
  if (!IsBuffer && Record.Type != ArgType::Sampler &&
      (Record.Type == ArgType::Local) != !Value)
    S.refuse(CL_INVALID_ARG_VALUE,
             Value ? "is local memory, so its value must be null"
                   : "needs a value");

  if (Record.Type == ArgType::Scalar) {
    S.requireSize(Record.APISize);
    Keep(Value, Size);
  } else if (Record.Type == ArgType::Local) {
    if (Size == 0)
      S.refuse(CL_INVALID_ARG_SIZE, "is local memory, which cannot be empty");
    Arg.LocalBytes = Size;
  } else if (Record.Type == ArgType::Sampler) {
    uint32_t Flags = toSamplerFlags(valid(S.readHandle<cl_sampler>()));
    Keep(&Flags, sizeof(Flags));
  } else if (!IsBuffer) {
    Arg.Object = &checkImage(S);
  } else if (auto *Buffer = S.readHandle<cl_mem>()) {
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
  checkIndex(K, Index);
  require(hasArgumentInfo(K), CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
          "the program was not built with -cl-kernel-arg-info");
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
  require(D || K.Codes.size() == 1, CL_INVALID_DEVICE,
          "the kernel has %zu devices, so name one", K.Codes.size());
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
  require(Dimensions >= 1 && Dimensions <= 3, CL_INVALID_WORK_DIMENSION,
          "a range has 1 to 3 dimensions, not %u", Dimensions);
  NDRange Range;
  Range.Dimensions = Dimensions;
  for (unsigned Axis = 0; Axis != Dimensions; ++Axis) {
    size_t Size = Global ? Global[Axis] : 0;
    require(Size <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE,
            "the global size %zu does not fit 32 bits", Size);
    require(!Offset || Offset[Axis] <= UINT32_MAX - Size,
            CL_INVALID_GLOBAL_OFFSET,
            "the global size %zu and the offset %zu give ids past 32 bits",
            Size, Offset ? Offset[Axis] : 0);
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
    auto Refuse = [&](cl_int Code, const char *Why, uint64_t Number) {
      K.Source->Owner->fail(
          Code,
          format("kernel '%s': the work-group's size on axis %u is %zu, %s %lu",
                 K.Info->Symbol.Name.c_str(), Axis, Size, Why, Number));
    };
    if (Size > clover::MaxWorkGroupSize)
      Refuse(CL_INVALID_WORK_ITEM_SIZE, "but the limit is",
             clover::MaxWorkGroupSize);
    if (Required[0] != 0 && Size != Required[Axis])
      Refuse(CL_INVALID_WORK_GROUP_SIZE, "but reqd_work_group_size says",
             Required[Axis]);
    if (Size == 0 || Range.Global[Axis] % Size != 0)
      Refuse(CL_INVALID_WORK_GROUP_SIZE,
             "which does not divide the global size", Range.Global[Axis]);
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
  require(valid(K).Source->Owner == Target.Owner, CL_INVALID_CONTEXT,
          "the kernel belongs to another context than the queue");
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
