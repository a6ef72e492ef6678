//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Spawns a process whose files are anonymous memory. sys::ExecuteAndWait
/// passes only three files, and fails in an application that ignores SIGCHLD.
//
//===----------------------------------------------------------------------===//

#include "Subprocess.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::clover;

constexpr size_t StandardStreams = 3;

/// The descriptor is at least \p Lowest, out of the way of the child's.
static Error addMemoryFile(std::vector<int> &Files, StringRef Contents,
                           int Lowest) {
  int First = memfd_create("r600-clover", MFD_CLOEXEC);
  int Fd = First < 0 ? First : fcntl(First, F_DUPFD_CLOEXEC, Lowest);
  std::error_code Failure(Fd < 0 ? errno : 0, std::generic_category());
  close(First);
  if (!Failure) {
    Files.push_back(Fd);
    raw_fd_ostream Stream(Fd, /*shouldClose=*/false);
    Stream << Contents;
    Stream.seek(0);
    Failure = Stream.error();
    Stream.clear_error();
  }
  if (Failure)
    return createStringError("cannot make a file in memory: " +
                             Failure.message());
  return Error::success();
}

static std::string readMemoryFile(int Fd) {
  auto Buffer = MemoryBuffer::getOpenFile(Fd, "", -1);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

static Expected<pid_t> spawn(ArrayRef<std::string> Command,
                             ArrayRef<int> Files) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  scope_exit Destroy([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });
  for (auto [Target, Fd] : enumerate(Files))
    posix_spawn_file_actions_adddup2(&Actions, Fd, Target);
  // The child may have children of its own to wait for.
  sigset_t Defaults;
  sigemptyset(&Defaults);
  sigaddset(&Defaults, SIGCHLD);
  posix_spawnattr_setsigdefault(&Attributes, &Defaults);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<char *> Argv;
  for (const std::string &Word : Command)
    Argv.push_back(const_cast<char *>(Word.c_str()));
  Argv.push_back(nullptr);
  pid_t Child = 0;
  int Failure = posix_spawnp(&Child, Argv[0], &Actions, &Attributes,
                             Argv.data(), environ);
  if (Failure == ENOENT)
    return createStringError(Command[0] + " is not installed");
  if (Failure != 0)
    return createStringError("cannot run " + Command[0] + ": " +
                             sys::StrError(Failure));
  return Child;
}

std::string clover::pathOfPassedFile(size_t Index) {
  return "/proc/self/fd/" + std::to_string(StandardStreams + Index);
}

Expected<ProcessResult> clover::runProcess(ArrayRef<std::string> Command,
                                           StringRef Input,
                                           ArrayRef<StringRef> Files) {
  SmallVector<StringRef> Contents = {Input, "", ""};
  append_range(Contents, Files);
  std::vector<int> Descriptors;
  scope_exit Close([&] { for_each(Descriptors, close); });
  for (StringRef Bytes : Contents)
    if (Error E = addMemoryFile(Descriptors, Bytes, Contents.size()))
      return std::move(E);
  Expected<pid_t> Child = spawn(Command, Descriptors);
  if (!Child)
    return Child.takeError();

  // If the application ignores SIGCHLD, the wait ends with no status, and only
  // the output tells.
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, *Child, &Status, 0);
  ProcessResult Result{Status == 0, readMemoryFile(Descriptors[STDOUT_FILENO]),
                       readMemoryFile(Descriptors[STDERR_FILENO])};
  if (WIFSIGNALED(Status))
    Result.Errors += "error: " + Command[0] +
                     " was ended by a signal: " + strsignal(WTERMSIG(Status)) +
                     "\n";
  return Result;
}
