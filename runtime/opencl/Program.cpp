// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Loads binaries.

#include "opencl/Program.h"
#include "AMDGPUClover/Format/Family.h"
#include "AMDGPUClover/Format/Module.h"
#include "card/Settings.h"
#include "opencl/KernelRules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace r600;
using namespace r600::opencl;

static llvm::Error refuseChip(const Twine &Wanted, const isa::Chip &Chip) {
  return createStringError("the binary is for " + Wanted +
                           ", and the device is " + Chip.Name +
                           "; compile it with -mcpu=" + Chip.Name);
}

/// Of a file for several chips, returns the part that suits \p Chip best.
static Expected<std::string> pickBinary(StringRef Bytes,
                                        const isa::Chip &Chip) {
  if (!clover::Family::isFamily(Bytes))
    return Bytes.str();
  Expected<clover::Family> All = clover::Family::read(Bytes);
  if (!All)
    return All.takeError();
  const clover::Family::Member *Best = nullptr;
  for (const clover::Family::Member &M : All->members())
    if (const isa::Chip *Built = llvm::clover::findChip(M.Chip))
      if (Built == &Chip || (!Best && Chip.canRunCodeFor(*Built)))
        Best = &M;
  if (!Best)
    return refuseChip(All->listChips(), Chip);
  return All->extract(*Best);
}

static Expected<std::shared_ptr<LoadedProgram>> load(StringRef Bytes,
                                                     Device &D) {
  auto Loaded = std::make_shared<LoadedProgram>();
  Loaded->Target = &D;
  clover::Executable &File = Loaded->File;
  if (llvm::Error E = clover::readExecutable(Bytes).moveInto(File))
    return E;
  const isa::Chip &Chip = D.chip();
  if (!Chip.canRunCodeFor(*llvm::clover::findChip(File.Chip)))
    return refuseChip(File.Chip, Chip);
  pipe::ComputeState State{pipe::PIPE_SHADER_IR_BINARY,
                           arrayRefFromStringRef(File.Text)};
  for (const clover::KernelDescriptor &K : File.Kernels) {
    if (K.isTwin())
      continue;
    Loaded->KernelsByName[K.Symbol.Name] = &K;
    if ((K.Needs & clover::NeedsProbes) && !D.Driver.info().IsSimulated)
      return createStringError("the binary was built in checking mode, and "
                               "only the software card can run it");
    if (any_of(K.BufferUses,
               [](uint32_t Use) { return Use & clover::BufferReread; }))
      State.Rereaders.push_back(K.Symbol.CodeOffset);
    else if (is_contained(K.BufferUses, clover::BufferReadLate))
      State.LateReaders.push_back(K.Symbol.CodeOffset);
  }
  if (!card::Settings::read().Profile.empty())
    Loaded->Binary = Bytes;
  try {
    Loaded->Code = D.Driver.createComputeState(State);
  } catch (const Fault &F) {
    return createStringError(Twine("the binary's code is damaged: ") +
                             F.what());
  } catch (const std::bad_alloc &) {
    log("the device has no room for the program");
    throw opencl::Error{CL_OUT_OF_RESOURCES};
  }
  return Loaded;
}

static std::string describeBreach(const clover::KernelDescriptor &K,
                                  const Fault &F) {
  return "kernel '" + K.Symbol.Name + "': " + F.what() + "; compile it again";
}

std::string LoadedProgram::describeBreaches(isa::Severity Mildest) const {
  std::string Text;
  for (const clover::KernelDescriptor &K : File.Kernels)
    for (const Fault &F : validateKernel(File, K, Target->chip()))
      if (isa::getSeverity(F) <= Mildest)
        Text += "warning: " + describeBreach(K, F) + "\n";
  return Text;
}

std::string
LoadedProgram::findRefusal(const clover::KernelDescriptor &K) const {
  if (Target->Driver.info().IsSimulated)
    return "";
  std::lock_guard Guard(RefusalsLock);
  auto [Entry, IsNew] = Refusals.try_emplace(&K);
  if (IsNew) {
    std::vector<Fault> Faults = validateKernel(File, K, Target->chip());
    if (!Faults.empty() &&
        isa::getSeverity(Faults[0]) != isa::Severity::Disputed)
      Entry->second = "a Radeon cannot run " + describeBreach(K, Faults[0]);
  }
  return Entry->second;
}

llvm::Error Build::setBinary(StringRef Given) {
  Binary.clear();
  BinaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  Loaded.reset();

  std::string Bytes;
  if (llvm::Error E = pickBinary(Given, Target->chip()).moveInto(Bytes))
    return E;
  Expected<clover::BinaryKind> Kind = clover::identifyBinary(Bytes);
  if (!Kind)
    return Kind.takeError();
  if (*Kind == clover::BinaryKind::Executable)
    if (llvm::Error E = load(Bytes, *Target).moveInto(Loaded))
      return E;
  static constexpr cl_program_binary_type Types[] = {
      CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_PROGRAM_BINARY_TYPE_LIBRARY,
      CL_PROGRAM_BINARY_TYPE_EXECUTABLE, CL_PROGRAM_BINARY_TYPE_INTERMEDIATE};
  BinaryType = Types[size_t(*Kind)];
  Binary = std::move(Bytes);
  return llvm::Error::success();
}

bool Build::compile(CompileJob Job, bool KeepsInput) {
  Job.Chip = &Target->chip();
  const card::Options *Card = Target->Driver.winsys().cardOptions();
  if (Card && Card->Probe) {
    Job.Options.emplace_back("-g");
    // An object would keep the option, and a program may save that.
    if (Job.Output == CompileJob::Executable)
      Job.Options.emplace_back("-fsanitize=address,memory,thread");
  }
  if (Card && !card::Settings::read().Profile.empty())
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
  // Programs try a smaller variant of a kernel when its build fails.
  if (Loaded && !Loaded->File.Kernels.empty() &&
      all_of(Loaded->File.Kernels, [](const clover::KernelDescriptor &K) {
        return K.Needs & clover::NeedsLargerChip;
      })) {
    Log += "error: each kernel is past a limit of the device\n";
    Loaded.reset();
    return false;
  }
  if (Loaded && card::Settings::read().Verify) {
    std::string Breaches = Loaded->describeBreaches(isa::Severity::Disputed);
    Log += Breaches;
    if (!Breaches.empty()) {
      Loaded.reset();
      return false;
    }
  }
  Status = CL_BUILD_SUCCESS;
  return true;
}

Build &_cl_program::on(const Device *D) {
  auto Found = std::ranges::find(Builds, D, &Build::Target);
  require(Found != Builds.end(), CL_INVALID_DEVICE);
  return *Found;
}

std::vector<std::shared_ptr<const LoadedProgram>>
_cl_program::executables() const {
  std::vector<std::shared_ptr<const LoadedProgram>> Found;
  for (const Build &B : Builds)
    if (B.Loaded)
      Found.push_back(B.Loaded);
  require(!Found.empty(), CL_INVALID_PROGRAM_EXECUTABLE);
  return Found;
}
