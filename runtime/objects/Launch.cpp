// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Lays out a kernel's arguments as Clover does.

#include "objects/Kernel.h"
#include "llvm/Support/Endian.h"
#include <bit>

namespace r600::opencl {

using namespace llvm::clover;

// The values of CLK_ADDRESS_* and CLK_FILTER_LINEAR in OpenCL C.
constexpr Field SamplerNormalized{0, 1}, SamplerAddressing{1, 3},
    SamplerFilter{4, 2};

std::string describeArgument(const KernelDescriptor &K, unsigned Index) {
  std::string Text = format("argument %u", Index);
  if (Index < K.SourceArgs.size())
    Text += " (" + K.SourceArgs[Index].TypeName + " " +
            K.SourceArgs[Index].Name + ")";
  return Text + " of kernel '" + K.Symbol.Name + "'";
}

uint32_t toSamplerFlags(const Sampler &S) {
  return SamplerNormalized(S.Normalized) |
         SamplerAddressing(S.Addressing - CL_ADDRESS_NONE) |
         SamplerFilter(S.Filter == CL_FILTER_LINEAR ? 2 : 1);
}

static pipe::SamplerState toSamplerState(uint32_t Flags) {
  uint32_t Mode =
      std::min(SamplerAddressing.get(Flags), uint32_t(pipe::Wrap::Mirror));
  return {pipe::Wrap(Mode), SamplerFilter.get(Flags) == 2};
}

template <typename T>
static void appendAs(std::vector<double> &Numbers,
                     llvm::ArrayRef<uint8_t> Bytes) {
  for (; Bytes.size() >= sizeof(T); Bytes = Bytes.drop_front(sizeof(T))) {
    T Number;
    std::memcpy(&Number, Bytes.data(), sizeof(T));
    Numbers.push_back(Number);
  }
}

/// Reads the numbers of a scalar, a vector or a struct, for the driver to judge
/// how long a launch will take. \p Type is empty in a binary of Mesa's.
static void appendNumbers(std::vector<double> &Numbers,
                          llvm::ArrayRef<uint8_t> Bytes, llvm::StringRef Type) {
  if (Type.starts_with("double"))
    return appendAs<double>(Numbers, Bytes);
  if (Type.starts_with("float"))
    return appendAs<float>(Numbers, Bytes);
  if (Bytes.size() == 1)
    return appendAs<uint8_t>(Numbers, Bytes);
  if (Bytes.size() == 2)
    return appendAs<int16_t>(Numbers, Bytes);
  // A dword that is too large to count a loop's rounds may be a float.
  for (; Bytes.size() >= 4; Bytes = Bytes.drop_front(4)) {
    auto Integer = int32_t(llvm::support::endian::read32le(Bytes.data()));
    bool IsSmall = std::abs(int64_t(Integer)) < 1 << 28;
    Numbers.push_back(IsSmall ? double(Integer)
                              : std::bit_cast<float>(Integer));
  }
}

namespace {

/// Places the blocks of local arguments.
class LocalLayout {
public:
  explicit LocalLayout(const KernelCode &Code)
      : Info(*Code.Info),
        // Mesa's code adds no base, and would overlap its own arrays.
        End(Code.Loaded->File.Version == 0 ? Info.Resources.LDSBytes : 0) {}

  uint64_t add(const ArgRecord &Record, size_t Bytes) {
    uint64_t Start = alignUp(End, Record.TargetAlign);
    End = Start + std::min<uint64_t>(Bytes, UINT32_MAX);
    return Start;
  }
  uint64_t total() const {
    // A kernel that is past the limit has the size of its arrays in the base.
    return std::max<uint64_t>(Info.Resources.LDSBytes, Info.LocalArgBase + End);
  }

private:
  const llvm::clover::KernelDescriptor &Info;
  uint64_t End;
};

class LaunchBuilder {
public:
  LaunchBuilder(const Kernel &K, const KernelCode &Code, const NDRange &Range);

  Launch Made;

private:
  void put(std::initializer_list<uint32_t> Dwords) {
    std::memcpy(&Grid.Input[Cursor], std::data(Dwords), Dwords.size() * 4);
  }
  void bind(Memory &M, uint32_t Use, auto As) {
    Made.Objects.emplace_back(&M);
    Grid.Bindings.push_back({nullptr, M.Offset, M.Bytes, Use, As, Index,
                             !(M.Flags & CL_MEM_WRITE_ONLY),
                             !(M.Flags & CL_MEM_READ_ONLY)});
  }
  void addExplicit(const ArgRecord &Record, const Argument &Arg, uint32_t Use,
                   LocalLayout &Locals);
  void addImplicit(const ArgRecord &Record, const NDRange &Range);

  pipe::GridInfo &Grid = Made.Grid;
  /// The images whose implicit records are still to come.
  std::vector<const Memory *> Images;
  uint32_t ReadImages = 0, WriteImages = 0;
  /// The record that is being added, and its place in the input.
  uint16_t Index = 0;
  size_t Cursor = 0;
};

} // namespace

uint64_t localMemoryUse(const Kernel &K, const KernelCode &Code) {
  LocalLayout Locals(Code);
  for (auto [Record, Arg] : llvm::zip(Code.Info->Symbol.Args, K.Arguments))
    if (Record.Type == ArgType::Local)
      Locals.add(Record, Arg.LocalBytes);
  return Locals.total();
}

uint32_t maxGroupSize(const KernelCode &Code) {
  const KernelResources &Takes = Code.Info->Resources;
  // One that holds no wavefront at all is for the card to refuse.
  return std::clamp<uint32_t>(
      Code.Target->chip().maxGroupSize(Takes.GPRs, Takes.StackEntries), 1,
      MaxWorkGroupSize);
}

void LaunchBuilder::addExplicit(const ArgRecord &Record, const Argument &Arg,
                                uint32_t Use, LocalLayout &Locals) {
  if (!Arg.IsSet)
    fail(CL_INVALID_KERNEL_ARGS,
         describeArgument(*Grid.Kernel, Index) + " has not been set");
  switch (Record.Type) {
  case ArgType::Scalar:
    std::copy_n(Arg.Value.begin(), Record.TargetSize,
                Grid.Input.begin() + ptrdiff_t(Cursor));
    return;
  case ArgType::Constant:
  case ArgType::Global:
    if (Arg.Object)
      bind(*Arg.Object, Use, Cursor);
    return;
  case ArgType::Local:
    return put({uint32_t(Locals.add(Record, Arg.LocalBytes))});
  case ArgType::ReadImage:
  case ArgType::WriteImage: {
    bool IsWritten = Record.Type == ArgType::WriteImage;
    put({IsWritten ? WriteImages++ : ReadImages++});
    bind(*Arg.Object, IsWritten ? BufferWritten : 0U, Arg.Object->Image);
    return Images.push_back(Arg.Object);
  }
  case ArgType::Sampler: {
    uint32_t Flags = llvm::support::endian::read32le(Arg.Value.data());
    Grid.Samplers.push_back(toSamplerState(Flags));
    return put({Flags});
  }
  }
}

void LaunchBuilder::addImplicit(const ArgRecord &Record, const NDRange &Range) {
  switch (Record.Semantic) {
  case ArgSemantic::WorkDimension:
    return put({Range.Dimensions});
  case ArgSemantic::GlobalOffset:
    return put({Range.Offset[0], Range.Offset[1], Range.Offset[2]});
  case ArgSemantic::ImageSize: {
    require(!Images.empty(), CL_INVALID_KERNEL_ARGS,
            "the binary asks for the size or the format of an image that it "
            "does not take");
    auto [Width, Height, Depth] = Images.front()->Image.Size;
    return put({Width, Height, Depth});
  }
  case ArgSemantic::ImageFormat:
    require(!Images.empty(), CL_INVALID_KERNEL_ARGS,
            "the binary asks for the size or the format of an image that it "
            "does not take");
    put({Images.front()->Format.image_channel_data_type,
         Images.front()->Format.image_channel_order});
    Images.erase(Images.begin());
    return;
  case ArgSemantic::PrintfBuffer:
    Made.PrintfPosition = Cursor;
    return;
  case ArgSemantic::LocalOverflow:
    Made.LocalOverflowPosition = Cursor;
    return;
  default:
    fail(CL_INVALID_KERNEL_ARGS,
         "the binary takes an implicit argument that is unknown");
  }
}

LaunchBuilder::LaunchBuilder(const Kernel &K, const KernelCode &Code,
                             const NDRange &Range) {
  Made.Program = Code.Loaded;
  const llvm::clover::KernelDescriptor *Info = Grid.Kernel = Code.Info;
  const std::vector<ArgRecord> &Records = Info->Symbol.Args;
  std::vector<uint64_t> Offsets = layOutArguments(Records);
  Grid.Input.resize(Offsets.back() - FirstArgumentOffset);
  LocalLayout Locals(Code);
  for (; Index != Records.size(); ++Index) {
    Cursor = Offsets[Index] - FirstArgumentOffset;
    if (Index < K.Arguments.size())
      addExplicit(Records[Index], K.Arguments[Index], Info->getBufferUse(Index),
                  Locals);
    else
      addImplicit(Records[Index], Range);
  }
  for (auto [I, Arg] : llvm::enumerate(K.Arguments))
    if (Records[I].Type == ArgType::Scalar)
      appendNumbers(Grid.Numbers, Arg.Value,
                    I < Info->SourceArgs.size()
                        ? llvm::StringRef(Info->SourceArgs[I].BaseTypeName)
                        : "");
  Grid.Numbers.insert(Grid.Numbers.end(), Range.Offset.begin(),
                      Range.Offset.end());
  for (uint32_t Flags : Info->Samplers)
    Grid.Samplers.push_back(toSamplerState(Flags));

  if (Locals.total() > MaxLocalBytes)
    K.Source->Owner->fail(
        CL_OUT_OF_RESOURCES,
        format("kernel '%s' needs %lu bytes of local memory; the device has %u",
               Info->Symbol.Name.c_str(), Locals.total(), MaxLocalBytes));
  Grid.Program = Code.Loaded.get();
  Grid.LdsBytes = Locals.total();
  Grid.Block = Range.Local;
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Grid.Grid[Axis] = Range.Global[Axis] / Range.Local[Axis];
}

Launch prepareLaunch(const Kernel &K, const KernelCode &Code,
                     const NDRange &Range) {
  return std::move(LaunchBuilder(K, Code, Range).Made);
}

} // namespace r600::opencl
