// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Launches one kernel, with no host code.

#include "AMDGPUClover/Format/FatBinary.h"
#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/Support/Subprocess.h"
#include "Arguments.h"
#include "DataFiles.h"
#include "Observers.h"
#include "SourceLines.h"
#include "Tool.h"
#include "driver/Screen.h"
#include "simulator/winsys/CardWinsys.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace r600;
using namespace r600::tools;

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<file>"), cl::cat(category()));
static cl::list<std::string> Words(cl::Positional,
                                   cl::desc("<kernel> <argument>..."),
                                   cl::cat(category()));
static cl::list<unsigned>
    Global("global", cl::CommaSeparated, cl::value_desc("x[,y[,z]]"),
           cl::cat(category()),
           cl::desc("The number of work-items (default 1)"));
static cl::list<unsigned> Local("local", cl::CommaSeparated,
                                cl::value_desc("x[,y[,z]]"),
                                cl::cat(category()),
                                cl::desc("The size of a work-group"));
static cl::list<unsigned> Offset("offset", cl::CommaSeparated,
                                 cl::value_desc("x[,y[,z]]"),
                                 cl::cat(category()),
                                 cl::desc("The global offset"));
static cl::opt<std::string> Chip(
    "chip", cl::value_desc("name"), cl::cat(category()),
    cl::desc("The software card's chip, or 'drm' (default R600_CLOVER_DEVICE, "
             "a Radeon that fits, or the binary's chip)"));
static cl::opt<std::string>
    BuildOptions("options", cl::value_desc("string"), cl::cat(category()),
                 cl::desc("Build options for a source file"));
static cl::list<std::string>
    Macros("D", cl::Prefix, cl::value_desc("name[=value]"), cl::cat(category()),
           cl::desc("Define a macro for a source file"));
static cl::list<std::string>
    Folders("I", cl::Prefix, cl::value_desc("folder"), cl::cat(category()),
            cl::desc("Look for a source file's headers there too"));
static cl::list<std::string>
    Print("print", cl::CommaSeparated, cl::value_desc("name,..."),
          cl::cat(category()),
          cl::desc("Print these arguments, and not all that can be written"));
static cl::list<std::string>
    Save("save", cl::value_desc("name=path"), cl::cat(category()),
         cl::desc("Save an argument, as .npy, .csv, .tsv, .txt or raw, and do "
                  "not print it"));
static cl::opt<bool> Hex("hex", cl::cat(category()),
                         cl::desc("Print the bits of each value"));
static cl::opt<bool>
    Check("check", cl::cat(category()),
          cl::desc("Report races, stray indices and other mistakes"));
static bool Stats;
static cl::list<unsigned> Trace(
    "trace", cl::CommaSeparated, cl::value_desc("x[,y[,z]]"),
    cl::cat(category()),
    cl::desc("Show the instructions of the work-item with this global id"));

static constexpr StringLiteral Overview =
    R"(Launches a kernel from a binary, SPIR, SPIR-V, assembly or a source file.

  An argument is one of:
    5  1.5  1,2,3,4              the numbers of a scalar, a vector or a buffer
    zeros:COUNT                  COUNT elements
    fill:COUNT:VALUES            the values, repeated
    range:COUNT[:START[:STEP]]
    file:PATH                    numbers as text, a NumPy array, or raw bytes
    raw:PATH                     raw bytes, whatever they look like
    unset:COUNT                  COUNT elements that have no value yet
    null                         a null pointer
    local:COUNT                  local memory
    WIDTHxHEIGHT:DATA            an RGBA float image
    linear,repeat,normalized     a sampler
)";

static cl_program createProgram(cl_context Context, const std::string &Bytes) {
  const char *Data = Bytes.c_str();
  size_t Size = Bytes.size();
  cl_device_id Device = Context->Devices.front();
  if (clover::isSPIRV(Bytes))
    return api().clCreateProgramWithIL(Context, Data, Size, nullptr);
  // Any binary has zeros near its start. Clang takes one in a source for a
  // space.
  std::string Text = StringRef(Bytes).rtrim('\0').str();
  if (!Bytes.starts_with('\0') &&
      !StringRef(Text).take_front(16).contains('\0')) {
    replace(Text, '\0', ' ');
    Data = Text.c_str();
    return api().clCreateProgramWithSource(Context, 1, &Data, nullptr, nullptr);
  }
  return api().clCreateProgramWithBinary(
      Context, 1, &Device, &Size,
      reinterpret_cast<const unsigned char **>(&Data), nullptr, nullptr);
}

static std::vector<std::string> listPreprocessorOptions() {
  std::vector<std::string> Options;
  for (const std::string &Macro : Macros)
    Options.push_back("-D" + Macro);
  for (const std::string &Folder : Folders)
    Options.push_back("-I" + Folder);
  return Options;
}

static cl_program buildProgram(cl_context Context, const std::string &Bytes) {
  cl_program Program = createProgram(Context, Bytes);
  if (!Program)
    std::exit(1);
  std::string Options;
  raw_string_ostream OS(Options);
  if (Program->Origin == opencl::Program::FromSource) {
    // Messages and includes work as if clang had been given the file.
    StringRef Text = Program->Input;
    Text.consume_front("\xEF\xBB\xBF");
    std::string Named = "#line 1 \"";
    raw_string_ostream(Named).write_escaped(Input) << "\"\n" << Text;
    Program->Input = Named;
    sys::printArg(OS,
                  ("-I" + sys::path::parent_path(Input) +
                   (sys::path::has_parent_path(Input) ? "" : "."))
                      .str(),
                  true);
  }
  for (const std::string &Option : listPreprocessorOptions())
    sys::printArg(OS << ' ', Option, /*Quote=*/true);
  OS << ' ' << BuildOptions;
  cl_int Status = api().clBuildProgram(Program, 0, nullptr, Options.c_str(),
                                       nullptr, nullptr);
  errs() << Program->Builds.front().Log;
  if (Status != CL_SUCCESS)
    fail(Input + ": the build failed");
  return Program;
}

static cl_kernel findKernel(cl_program Program) {
  if (cl_kernel Found =
          Words.empty()
              ? nullptr
              : api().clCreateKernel(Program, Words.front().c_str(), nullptr))
    return Found;
  std::string Message = Words.empty()
                            ? "name a kernel"
                            : "there is no kernel '" + Words.front() + "'";
  const auto &Kernels = Program->Builds.front().Kernels;
  Message += Kernels.empty() ? "; the file has none" : "; the file has:";
  for (auto [Name, K] : Kernels)
    Message += "\n  " + describeSignature(*K);
  failUsage(Message);
}

static bool isObserved() { return Stats || Check || !Trace.empty(); }

/// Returns none for anything but an executable.
static std::vector<const isa::Chip *> findBuiltChips(StringRef Bytes) {
  std::vector<const isa::Chip *> Built;
  if (auto All = expectedToOptional(clover::FatBinary::read(Bytes)))
    for (const clover::FatBinary::Member &M : All->members())
      Built.push_back(llvm::clover::findChip(M.Chip));
  else if (auto File = expectedToOptional(clover::readExecutable(Bytes)))
    Built.push_back(llvm::clover::findChip(File->Chip));
  std::erase(Built, nullptr);
  return Built;
}

static cl_device_id chooseDevice(StringRef Bytes) {
  std::vector<const isa::Chip *> Built = findBuiltChips(Bytes);
  auto Fits = [&](const DeviceInfo &Info) {
    return Built.empty() || any_of(Built, [&](const isa::Chip *Each) {
             return Info.Chip->canRunCodeFor(*Each);
           });
  };
  auto HasFittingRadeon = [&] {
    return any_of(winsys::openRadeons(),
                  [&](const auto &Card) { return Fits(Card->Info); });
  };
  std::string Name = Chip.empty() ? settings::Device.get() : Chip;
  if (!Chip.empty())
    winsys::reasonForSimulator() = "--chip asks for it";
  if (Name.empty() && (isObserved() || !HasFittingRadeon())) {
    winsys::reasonForSimulator() = isObserved()
                                       ? "--stats, --trace and --check need it"
                                       : "that cannot run this program";
    Name = "software";
  }
  if (Name == "software" && !Built.empty())
    Name = Built.front()->Name;
  setenv(settings::Device.Name, Name.c_str(), 1);

  const opencl::DeviceList &All = opencl::allDevices();
  if (All.empty())
    std::exit(1);
  auto Found = find_if(All, [&](cl_device_id D) { return Fits(D->Info); });
  return Found != All.end() ? *Found : All.front();
}

static std::array<uint64_t, 3> padded(ArrayRef<unsigned> Values,
                                      uint64_t Filler) {
  if (Values.size() > std::clamp<size_t>(Global.size(), 1, 3))
    failUsage(
        "there are at most three dimensions, and --global sets their number");
  std::array<uint64_t, 3> All = {Filler, Filler, Filler};
  copy(Values, All.begin());
  return All;
}

/// Returns null for a Radeon.
static card::Options *findCardOptions(cl_device_id Device) {
  auto &Screen = static_cast<driver::Screen &>(*Device->Screen);
  auto *Card = dynamic_cast<card::CardWinsys *>(Screen.Device.get());
  return Card ? &Card->options() : nullptr;
}

static void observe(cl_kernel Kernel, cl_device_id Device) {
  if (!isObserved())
    return;
  card::Options *Card = findCardOptions(Device);
  if (!Card)
    failUsage("--stats, --trace and --check need the software card");
  if (Stats)
    Card->OnLaunch = [Device](const card::Statistics &S) {
      printStatistics(S, Device->chip());
    };
  if (Trace.empty())
    return;
  std::array<uint64_t, 3> Item = padded(Trace, 0);
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Item[Axis] -= padded(Offset, 0)[Axis];
    if (Item[Axis] >= padded(Global, 1)[Axis])
      failUsage("the work-item to trace is not in the range");
  }
  Card->Tracing = makeTrace(Item, Kernel->Source->on(Device).Binary,
                            Kernel->Info->Symbol.CodeOffset);
}

static void launch(cl_command_queue Queue, cl_kernel Kernel) {
  cl_int Status = api().clEnqueueNDRangeKernel(
      Queue, Kernel, std::max<size_t>(Global.size(), 1),
      padded(Offset, 0).data(), padded(Global, 1).data(),
      Local.empty() ? nullptr : padded(Local, 1).data(), 0, nullptr, nullptr);
  if (Status == CL_INVALID_WORK_GROUP_SIZE ||
      Status == CL_INVALID_WORK_ITEM_SIZE)
    std::exit(2);
  if (Status == CL_INVALID_GLOBAL_OFFSET)
    failUsage("the global ids must fit in 32 bits");
  if (Status != CL_SUCCESS || api().clFinish(Queue) != CL_SUCCESS)
    std::exit(1);
}

static void checkNames(ArrayRef<Output> Outputs, cl_kernel Kernel) {
  for (StringRef Wanted : concat<std::string>(Print, Save))
    if (none_of(Outputs, [&](const Output &O) {
          return O.Name == Wanted.split('=').first;
        }))
      failUsage("'" + Wanted.split('=').first +
                "' is not a buffer or an image of\n  " +
                describeSignature(*Kernel->Info));
  if (any_of(Save,
             [](StringRef Spec) { return Spec.split('=').second.empty(); }))
    failUsage("expected --save=NAME=PATH");
}

static void deliver(const Output &O, cl_command_queue Queue) {
  bool WasSaved = false;
  for (StringRef Spec : Save) {
    auto [Name, Path] = Spec.split('=');
    if (Name != O.Name)
      continue;
    if (Error E = saveData(Path, O.read(Queue), O.Type))
      fail(toString(std::move(E)));
    WasSaved = true;
  }
  if (Print.empty() ? O.IsWritable && !WasSaved : is_contained(Print, O.Name)) {
    printData(outs() << O.Name << " =", O.read(Queue), O.Type, Hex);
    outs() << '\n';
  }
}

static cl_kernel Running;

/// A fault of the machine code names its address, and -g gives the line for it.
static void notify(const char *Reason, const void *Cause, size_t, void *) {
  const auto *F = static_cast<const Fault *>(Cause);
  if (F && F->WasPrinted)
    return;
  std::string Message = Reason;
  if (F && F->hasAddress()) {
    const clover::SymbolRecord &Kernel = Running->Info->Symbol;
    SourceLines Lines(Running->Source->Builds.front().Binary);
    if (auto Line = Lines.find(Kernel.CodeOffset + F->address()))
      Message =
          "kernel '" + Kernel.Name + "': " + Line->place() + ": " + F->what();
  }
  printError(Input + ": " + Message);
}

static std::string assemble() {
  std::vector<std::string> Command = {opencl::compilerPath(),
                                      "--target=r600-clover",
                                      "-g",
                                      "-Qunused-arguments",
                                      "-o",
                                      "-"};
  if (clover::findChip(Chip))
    Command.push_back("-mcpu=" + Chip);
  append_range(Command, listPreprocessorOptions());
  Command.insert(Command.end(), {"--", Input});
  auto Done = orFail(clover::runProcess(Command, ""), Input);
  errs() << Done.Errors;
  if (!Done.Succeeded)
    std::exit(1);
  return Done.Output;
}

static std::string readInput() {
  if (sys::path::extension(Input).equals_insensitive(".s"))
    return assemble();
  return orFail(decodeText(orFail(readFile(Input), Input)), Input);
}

int main(int Argc, char **Argv) {
  // LLVM registers a --stats of its own.
  cl::getRegisteredOptions().lookup("stats")->removeArgument();
  cl::opt<bool, true> StatsOption(
      "stats", cl::location(Stats), cl::cat(category()),
      cl::desc("Print what was executed, and an estimate of the time on a real "
               "card"));
  // A negative number is an argument, and not an option.
  std::vector<std::string> Spelled(Argv, Argv + Argc);
  std::vector<const char *> Arguments;
  for (std::string &Word : Spelled) {
    if (Word.starts_with("-inf") || (Word.size() > 1 && Word[0] == '-' &&
                                     (isDigit(Word[1]) || Word[1] == '.')))
      Word.insert(0, " ");
    Arguments.push_back(Word.c_str());
  }
  parseCommandLine(Arguments, Overview);

  std::string Bytes = readInput();
  if (Check)
    setenv(settings::Check.Name, "1", 1);
  cl_device_id Device = chooseDevice(Bytes);
  cl_context Context =
      api().clCreateContext(nullptr, 1, &Device, notify, nullptr, nullptr);
  cl_command_queue Queue =
      api().clCreateCommandQueue(Context, Device, 0, nullptr);
  cl_kernel Kernel = findKernel(buildProgram(Context, Bytes));
  Running = Kernel;
  std::vector<Output> Outputs =
      setArguments(Context, Kernel, ArrayRef<std::string>(Words).drop_front());
  checkNames(Outputs, Kernel);
  observe(Kernel, Device);
  launch(Queue, Kernel);
  for (const Output &O : Outputs)
    deliver(O, Queue);
  return 0;
}
