// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Loads binaries.

#include "objects/Program.h"
#include "AMDGPUClover/Format/FatBinary.h"
#include "AMDGPUClover/Format/Module.h"

using namespace llvm;
using namespace r600;
using namespace r600::opencl;

/// Of a file for several chips, returns the part that suits \p Chip best.
static Expected<std::string> pickBinary(StringRef Bytes,
                                        const isa::Chip &Chip) {
  if (!clover::FatBinary::isFatBinary(Bytes))
    return Bytes.str();
  Expected<clover::FatBinary> All = clover::FatBinary::read(Bytes);
  if (!All)
    return All.takeError();
  const clover::FatBinary::Member *Best = nullptr;
  for (const clover::FatBinary::Member &M : All->members())
    if (const isa::Chip *Built = llvm::clover::findChip(M.Chip))
      if (Built == &Chip || (!Best && Chip.canRunCodeFor(*Built)))
        Best = &M;
  if (!Best)
    return createStringError(pipe::describeWrongChip(All->listChips(), Chip));
  return All->extract(*Best);
}

static Expected<LoadedProgram> load(StringRef Bytes, Device &D) {
  try {
    return D.Screen->createComputeState({pipe::PIPE_SHADER_IR_BINARY, Bytes});
  } catch (const DeviceError &E) {
    if (E.Kind == DeviceError::BadProgram)
      return createStringError(Twine(E.what()));
    fail(CL_OUT_OF_RESOURCES, E.what());
  }
}

/// Says why a program that has just been compiled must not be used, or nothing.
static std::string findRefusal(const pipe::ComputeProgram &P) {
  auto IsPastLimit = [](const clover::KernelDescriptor &K) {
    return K.Needs & clover::NeedsLargerChip;
  };
  // Programs try a smaller variant of a kernel when its build fails.
  if (!P.File.Kernels.empty() && all_of(P.File.Kernels, IsPastLimit))
    return "error: each kernel is past a limit of the device\n";
  return settings::Verify.get() ? P.describeBreaches(isa::Severity::Disputed)
                                : "";
}

llvm::Error Build::setBinary(StringRef Given) {
  Binary.clear();
  BinaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  Loaded.reset();
  Kernels.clear();

  std::string Bytes;
  if (llvm::Error E = pickBinary(Given, Target->chip()).moveInto(Bytes))
    return E;
  Expected<clover::BinaryKind> Kind = clover::identifyBinary(Bytes);
  if (!Kind)
    return Kind.takeError();
  if (*Kind == clover::BinaryKind::Executable) {
    if (llvm::Error E = load(Bytes, *Target).moveInto(Loaded))
      return E;
    for (const clover::KernelDescriptor &K : Loaded->File.Kernels)
      if (!K.isOverflowVariant())
        Kernels[K.Symbol.Name] = &K;
  }
  static constexpr cl_program_binary_type Types[] = {
      CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_PROGRAM_BINARY_TYPE_LIBRARY,
      CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_PROGRAM_BINARY_TYPE_INTERMEDIATE};
  BinaryType = Types[size_t(*Kind)];
  Binary = std::move(Bytes);
  return llvm::Error::success();
}

bool Build::compile(CompileJob Job, bool KeepsInput) {
  Job.Chip = &Target->chip();
  Debugging Device = Target->Screen->debugging();
  // An object would keep the option, and a program may save that.
  if (Device.WantsProbes && Job.Output == CompileJob::Executable)
    Job.Options.emplace_back("-fsanitize=address,memory,thread");
  if (Device.WantsSource)
    Job.Options.insert(Job.Options.end(), {"-gdwarf-5", "-gembed-source"});
  CompileResult Result = opencl::compile(Job);
  Log = std::move(Result.Log);
  bool Compiled = !Result.Binary.empty();
  Status = CL_BUILD_ERROR;
  if (!Compiled && KeepsInput)
    return false;
  if (llvm::Error E = setBinary(Result.Binary)) {
    std::string Reason = toString(std::move(E));
    if (Compiled)
      Log += "error: the compiler's output does not load: " + Reason + "\n";
    return false;
  }
  if (std::string Refusal = Loaded ? findRefusal(*Loaded) : "";
      !Refusal.empty()) {
    Log += Refusal;
    Kernels.clear();
    Loaded.reset();
    return false;
  }
  Status = CL_BUILD_SUCCESS;
  return true;
}

Build &_cl_program::on(const Device *D) {
  auto Found = std::ranges::find(Builds, D, &Build::Target);
  require(Found != Builds.end(), CL_INVALID_DEVICE,
          "the device is not one of the program's");
  return *Found;
}

std::vector<const Build *> _cl_program::executables() const {
  std::vector<const Build *> Found;
  for (const Build &B : Builds)
    if (B.Loaded)
      Found.push_back(&B);
  require(!Found.empty(), CL_INVALID_PROGRAM_EXECUTABLE,
          "the program has not been built into an executable");
  return Found;
}
