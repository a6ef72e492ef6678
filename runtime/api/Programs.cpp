// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Creating, building and querying programs.

#include "AMDGPUClover/Format/Module.h"
#include "api/Entry.h"
#include "llvm/ADT/StringExtras.h"

namespace r600::opencl {

using BuildCallback = void (*)(cl_program, void *);

static Ref<Program> makeProgram(cl_context C, Program::OriginKind Origin,
                                cl_uint Count = 0,
                                const cl_device_id *Devices = nullptr) {
  Ref<Program> P = new Program;
  P->Owner = &valid(C);
  P->Origin = Origin;
  P->Devices = chooseDevices(Count, Devices, C->Devices);
  for (Device *D : P->Devices)
    P->Builds.emplace_back(D);
  return P;
}

static cl_program createWithSource(cl_context C, cl_uint Count,
                                   const char **Strings,
                                   const size_t *Lengths) {
  Ref<Program> P = makeProgram(C, Program::FromSource);
  require(Count != 0 && Strings, CL_INVALID_VALUE, "there is no source");
  for (cl_uint I = 0; I != Count; ++I) {
    requireGiven(Strings[I], "a part of the source");
    // Programs often count the terminator, or pass a whole buffer.
    llvm::StringRef Part(
        Strings[I],
        strnlen(Strings[I], Lengths && Lengths[I] ? Lengths[I] : SIZE_MAX));
    // Each part may be a file with a byte order mark of its own.
    if (I != 0)
      Part.consume_front("\xEF\xBB\xBF");
    P->Input += Part;
  }
  return handOver(P);
}

static cl_program createWithBinary(cl_context C, cl_uint Count,
                                   const cl_device_id *Devices,
                                   const size_t *Lengths,
                                   const unsigned char **Binaries,
                                   cl_int *Statuses) {
  Ref<Program> P = makeProgram(C, Program::FromBinary, Count, Devices);
  require(Count != 0 && Lengths && Binaries, CL_INVALID_VALUE,
          "the list of devices, of lengths or of binaries is empty");
  cl_int Worst = CL_SUCCESS;
  for (cl_uint I = 0; I != Count; ++I) {
    cl_int Status = toErrorCode([&] {
      require(Lengths[I] != 0 && Binaries[I], CL_INVALID_VALUE,
              "binary %u is empty", I);
      llvm::StringRef Bytes(reinterpret_cast<const char *>(Binaries[I]),
                            Lengths[I]);
      if (llvm::Error E = P->on(Devices[I]).setBinary(Bytes))
        C->fail(CL_INVALID_BINARY, "invalid binary: " + toString(std::move(E)));
    });
    if (Statuses)
      Statuses[I] = Status;
    Worst = Worst != CL_SUCCESS ? Worst : Status;
  }
  require(Worst == CL_SUCCESS, Worst, "a binary was refused");
  return handOver(P);
}

[[noreturn]] static void failBuild(Build &B, cl_int Code,
                                   const std::string &Reason) {
  B.Log = "error: " + Reason + "\n";
  B.Status = CL_BUILD_ERROR;
  fail(Code, Reason);
}

static void requireCompiler(Build &B, cl_int Otherwise) {
  if (!hasCompiler())
    failBuild(
        B, Otherwise,
        "there is no compiler at " + compilerPath().string() +
            "; install the package r600-clover-toolchain, or load a binary");
}

/// Puts the logs of a failed build in the runtime's own.
static void requireBuilt(Program &P, bool Succeeded, cl_int Otherwise) {
  if (Succeeded)
    return;
  std::string Reason = "the build has failed:";
  std::lock_guard Guard(P.Lock);
  for (const Build &B : P.Builds)
    if (B.Status == CL_BUILD_ERROR)
      Reason += "\n" + llvm::StringRef(B.Log).rtrim().str();
  fail(Otherwise, Reason);
}

static cl_program createWithIL(cl_context C, const void *IL, size_t Length) {
  Ref<Program> P = makeProgram(C, Program::FromIL);
  requireCompiler(P->Builds.front(), CL_INVALID_OPERATION);
  require(IL && Length != 0, CL_INVALID_VALUE, "the IL is empty");
  llvm::StringRef Bytes(static_cast<const char *>(IL), Length);
  if (!llvm::clover::isSPIRV(Bytes) || Length > llvm::clover::MaxBinaryBytes)
    C->fail(CL_INVALID_VALUE,
            "the IL is not a SPIR-V module of at most 256 MiB");
  P->Input = Bytes;
  CompileResult Listed = listSpecializationConstants(P->Input);
  if (Listed.Binary.empty())
    C->fail(CL_INVALID_VALUE, Listed.Log);
  for (llvm::StringRef Line : llvm::split(Listed.Binary, '\n')) {
    auto [Id, Size] = Line.split(' ');
    if (cl_uint Number = 0; !Id.getAsInteger(10, Number))
      Size.getAsInteger(10, P->SpecializationConstants[Number].Bytes);
  }
  return handOver(P);
}

static void setSpecializationConstant(cl_program P, cl_uint Id, size_t Size,
                                      const void *Value) {
  require(valid(P).Origin == Program::FromIL, CL_INVALID_PROGRAM,
          "only a program from IL has specialization constants");
  std::lock_guard Guard(P->Lock);
  auto Found = P->SpecializationConstants.find(Id);
  require(Found != P->SpecializationConstants.end(), CL_INVALID_SPEC_ID,
          "no specialization constant has the id %u", Id);
  require(Value && Size == Found->second.Bytes && Size <= sizeof(uint64_t),
          CL_INVALID_VALUE,
          "specialization constant %u takes %zu bytes, not %zu at %p", Id,
          Found->second.Bytes, Size, Value);
  std::memcpy(&Found->second.Value.emplace(0), Value, Size);
}

static BuildOptions takeOptions(Build &B, const char *Text, cl_int Invalid,
                                bool IsLink = false) {
  B.Options = Text ? Text : "";
  std::string Added = IsLink ? "" : settings::Options.get();
  auto Parsed = parseBuildOptions(B.Options, Added, IsLink);
  if (!Parsed)
    failBuild(B, Invalid, toString(Parsed.takeError()));
  return std::move(*Parsed);
}

/// Compiles the program's own input. Returns whether that succeeded.
static bool translate(const Program &P, Build &B, CompileJob Job,
                      const char *Options, cl_int InvalidOptions) {
  BuildOptions Parsed = takeOptions(B, Options, InvalidOptions);
  Job.Options = std::move(Parsed.Arguments);
  if (P.Origin == Program::FromBinary && B.Loaded) {
    B.Log = B.Loaded->describeBreaches(isa::Severity::Hazard);
    if (!B.Log.empty())
      log(llvm::StringRef(B.Log).rtrim().str());
    B.Status = CL_BUILD_SUCCESS;
    return true;
  }
  requireCompiler(B, CL_COMPILER_NOT_AVAILABLE);
  if (P.Origin == Program::FromSource)
    Job.Source = P.Input;
  else
    Job.Modules = {P.Origin == Program::FromIL ? P.Input : B.Binary};
  for (const auto &[Id, Constant] : P.SpecializationConstants)
    if (Constant.Value)
      Job.Options.push_back(
          format("-Wl,--spec-constant=%u=0x%lx", Id, *Constant.Value));
  // A binary that fails to link is still the program's input.
  bool Compiled = B.compile(std::move(Job), P.Origin == Program::FromBinary);
  B.Log += Parsed.Notes;
  return Compiled;
}

static bool translateAll(Program &P, const DeviceList &Devices,
                         const CompileJob &Job, const char *Options,
                         cl_int InvalidOptions) {
  std::lock_guard Guard(P.Lock);
  require(P.Kernels == 0, CL_INVALID_OPERATION,
          "the program cannot be built again while it has %u kernel objects",
          P.Kernels.load());
  bool AllSucceeded = true;
  for (Device *D : Devices)
    AllSucceeded &= translate(P, P.on(D), Job, Options, InvalidOptions);
  return AllSucceeded;
}

static void build(cl_program P, cl_uint Count, const cl_device_id *Devices,
                  const char *Options, BuildCallback Notify, void *UserData) {
  require(valid(P).Origin != Program::FromLink, CL_INVALID_OPERATION,
          "a linked program cannot be built again");
  DeviceList Chosen = chooseDevices(Count, Devices, P->Devices);
  checkCallback(Notify, UserData);
  bool Built = translateAll(*P, Chosen, {CompileJob::Executable}, Options,
                            CL_INVALID_BUILD_OPTIONS);
  if (Notify)
    Notify(P, UserData);
  requireBuilt(*P, Built, CL_BUILD_PROGRAM_FAILURE);
}

static void compileProgram(cl_program P, cl_uint Count,
                           const cl_device_id *Devices, const char *Options,
                           cl_uint HeaderCount, const cl_program *Headers,
                           const char **Names, BuildCallback Notify,
                           void *UserData) {
  require(valid(P).Origin <= Program::FromIL ||
              P->Builds.front().BinaryType ==
                  CL_PROGRAM_BINARY_TYPE_INTERMEDIATE,
          CL_INVALID_OPERATION, "only source, SPIR and SPIR-V can be compiled");
  DeviceList Chosen = chooseDevices(Count, Devices, P->Devices);
  checkCallback(Notify, UserData);
  require((HeaderCount == 0) == !Headers && (HeaderCount == 0) == !Names,
          CL_INVALID_VALUE,
          "there are %u headers, which their list or their names contradict",
          HeaderCount);
  CompileJob Job{CompileJob::Object};
  for (cl_uint I = 0; I != HeaderCount; ++I) {
    requireGiven(Names[I], "the name of a header");
    Job.Headers.emplace(Names[I], valid(Headers[I]).Input);
  }
  bool Compiled =
      translateAll(*P, Chosen, Job, Options, CL_INVALID_COMPILER_OPTIONS);
  if (Notify)
    Notify(P, UserData);
  requireBuilt(*P, Compiled, CL_COMPILE_PROGRAM_FAILURE);
}

/// Either all of the inputs have a module for a device, or none has.
static std::vector<std::string>
collectModules(std::span<const cl_program> Inputs, const Device *D) {
  std::vector<std::string> Binaries;
  for (cl_program Input : Inputs) {
    std::lock_guard Guard(valid(Input).Lock);
    for (const Build &B : Input->Builds)
      if (B.Target == D && !B.Binary.empty() && !B.Loaded)
        Binaries.push_back(B.Binary);
  }
  require(Binaries.empty() || Binaries.size() == Inputs.size(),
          CL_INVALID_OPERATION,
          "only %zu of the %zu inputs are objects or libraries for the device",
          Binaries.size(), Inputs.size());
  return Binaries;
}

/// A failed link still gives a program, for the sake of its log.
static cl_program link(cl_context C, cl_uint Count, const cl_device_id *Devices,
                       const char *Options, cl_uint InputCount,
                       const cl_program *Inputs, BuildCallback Notify,
                       void *UserData, cl_int *Status) {
  cl_program Result = nullptr;
  cl_int Code = toErrorCode([&] {
    Ref<Program> P = makeProgram(C, Program::FromLink, Count, Devices);
    checkCallback(Notify, UserData);
    require(InputCount != 0 && Inputs, CL_INVALID_VALUE,
            "there is nothing to link");
    bool Linked = true, HadInputs = false;
    for (Build &B : P->Builds) {
      BuildOptions Parsed =
          takeOptions(B, Options, CL_INVALID_LINKER_OPTIONS, /*IsLink=*/true);
      std::vector<std::string> Binaries =
          collectModules({Inputs, InputCount}, B.Target);
      if (Binaries.empty())
        continue;
      HadInputs = true;
      requireCompiler(B, CL_LINKER_NOT_AVAILABLE);
      CompileJob Job{Parsed.CreatesLibrary ? CompileJob::Library
                                           : CompileJob::Executable};
      Job.Options = std::move(Parsed.Arguments);
      Job.Modules.assign(Binaries.begin(), Binaries.end());
      Linked &= B.compile(std::move(Job), /*KeepsInput=*/false);
      B.Log += Parsed.Notes;
    }
    require(HadInputs, CL_INVALID_OPERATION,
            "no input is an object or a library");
    Result = handOver(P);
    if (Notify)
      Notify(Result, UserData);
    requireBuilt(*P, Linked, CL_LINK_PROGRAM_FAILURE);
  });
  if (Status)
    *Status = Code;
  return Result;
}

template <typename T>
static std::vector<T> listBuilds(const Program &P, auto Describe) {
  std::vector<T> List(P.Builds.size());
  std::ranges::transform(P.Builds, List.begin(), Describe);
  return List;
}

static void getProgramInfo(Program &P, Query &Ask) {
  std::lock_guard Guard(P.Lock);
  if (Ask.Name == CL_PROGRAM_NUM_KERNELS ||
      Ask.Name == CL_PROGRAM_KERNEL_NAMES) {
    const auto &Kernels = P.executables().front()->Kernels;
    Ask.on(CL_PROGRAM_NUM_KERNELS).as<size_t>(Kernels.size());
    Ask.on(CL_PROGRAM_KERNEL_NAMES).text(llvm::join(Kernels.keys(), ";"));
  }
  std::string_view Input = P.Input;
  Ask.on(CL_PROGRAM_REFERENCE_COUNT).as<cl_uint>(P.references());
  Ask.on(CL_PROGRAM_CONTEXT).as<cl_context>(P.Owner.get());
  Ask.on(CL_PROGRAM_NUM_DEVICES).as<cl_uint>(P.Devices.size());
  Ask.on(CL_PROGRAM_DEVICES).list(P.Devices);
  Ask.on(CL_PROGRAM_SOURCE).text(P.Origin == Program::FromSource ? Input : "");
  Ask.on(CL_PROGRAM_IL).list(P.Origin == Program::FromIL ? Input : "");
  Ask.on(CL_PROGRAM_BINARY_SIZES)
      .list(listBuilds<size_t>(P,
                               [](const Build &B) { return B.Binary.size(); }));
  Ask.on(CL_PROGRAM_BINARIES)
      .throughPointers(listBuilds<std::string_view>(P, &Build::Binary));
  Ask.on(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT).as<cl_bool>(CL_FALSE);
  Ask.on(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT).as<cl_bool>(CL_FALSE);
}

static void getBuildInfo(Program &P, cl_device_id D, Query &Ask) {
  std::lock_guard Guard(P.Lock);
  const Build &B = P.on(D);
  Ask.on(CL_PROGRAM_BUILD_STATUS).as<cl_build_status>(B.Status);
  Ask.on(CL_PROGRAM_BUILD_OPTIONS).text(B.Options);
  Ask.on(CL_PROGRAM_BUILD_LOG).text(B.Log);
  Ask.on(CL_PROGRAM_BINARY_TYPE).as<cl_program_binary_type>(B.BinaryType);
  Ask.on(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE).as<size_t>(0);
}

void addProgramApi(cl_icd_dispatch &Table) {
  Table.clCreateProgramWithSource = Entry<createWithSource>;
  Table.clCreateProgramWithBinary = Entry<createWithBinary>;
  Table.clCreateProgramWithIL = Entry<createWithIL>;
  Table.clSetProgramSpecializationConstant = Entry<setSpecializationConstant>;
  Table.clRetainProgram = retain;
  Table.clReleaseProgram = release;
  Table.clBuildProgram = Entry<build>;
  Table.clCompileProgram = Entry<compileProgram>;
  Table.clLinkProgram = link;
  Table.clGetProgramInfo = query<getProgramInfo>;
  Table.clGetProgramBuildInfo = query<getBuildInfo, cl_program, cl_device_id>;
}

} // namespace r600::opencl
