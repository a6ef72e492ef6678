// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Spawns a process whose files are anonymous memory.

#include "opencl/Subprocess.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <deque>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace r600::opencl {

namespace {

class MemoryFile {
public:
  /// The descriptor is at least \p Lowest, out of the way of the child's.
  MemoryFile(std::string_view Contents, int Lowest) {
    int First = memfd_create("r600-clover", MFD_CLOEXEC);
    Fd = First < 0 ? First : fcntl(First, F_DUPFD_CLOEXEC, Lowest);
    std::error_code Failure(Fd < 0 ? errno : 0, std::generic_category());
    close(First);
    if (!Failure) {
      llvm::raw_fd_ostream Stream(Fd, /*shouldClose=*/false);
      Stream << Contents;
      Stream.seek(0);
      Failure = Stream.error();
      Stream.clear_error();
    }
    if (Failure) {
      close(Fd);
      throw std::system_error(Failure, "cannot make a file in memory");
    }
  }
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(Fd); }

  std::string contents() const {
    auto Buffer = llvm::MemoryBuffer::getOpenFile(Fd, "", -1);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

  int Fd;
};

} // namespace

constexpr size_t StandardStreams = 3;

std::string pathOfPassedFile(size_t Index) {
  return "/proc/self/fd/" + std::to_string(StandardStreams + Index);
}

static pid_t spawn(std::span<const std::string> Arguments,
                   const std::deque<MemoryFile> &Files) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  llvm::scope_exit Destroy([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });
  for (int Target = 0; const MemoryFile &File : Files)
    posix_spawn_file_actions_adddup2(&Actions, File.Fd, Target++);
  // The child may have children of its own to wait for.
  sigset_t Defaults;
  sigemptyset(&Defaults);
  sigaddset(&Defaults, SIGCHLD);
  posix_spawnattr_setsigdefault(&Attributes, &Defaults);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<char *> Argv;
  for (const std::string &Argument : Arguments)
    Argv.push_back(const_cast<char *>(Argument.c_str()));
  Argv.push_back(nullptr);
  pid_t Child = 0;
  if (int Failure = posix_spawn(&Child, Argv[0], &Actions, &Attributes,
                                Argv.data(), environ))
    throw std::system_error(Failure, std::generic_category(),
                            "cannot run " + Arguments[0]);
  return Child;
}

ProcessResult runProcess(std::span<const std::string> Arguments,
                         std::string_view Input,
                         std::span<const std::string_view> Files) {
  std::vector<std::string_view> Contents = {Input, "", ""};
  Contents.insert(Contents.end(), Files.begin(), Files.end());
  std::deque<MemoryFile> Descriptors;
  for (std::string_view Bytes : Contents)
    Descriptors.emplace_back(Bytes, Contents.size());

  // If the application ignores SIGCHLD, the wait ends with no status, and only
  // the output tells.
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, spawn(Arguments, Descriptors),
                              &Status, 0);
  ProcessResult Result{Status == 0, Descriptors[1].contents(),
                       Descriptors[2].contents()};
  if (WIFSIGNALED(Status))
    Result.Errors += "error: " + Arguments[0] +
                     " was ended by a signal: " + strsignal(WTERMSIG(Status)) +
                     "\n";
  return Result;
}

} // namespace r600::opencl
