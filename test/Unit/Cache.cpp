// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The program cache.

#include "Host.h"
#include "compiler/ProgramCache.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>

using namespace r600::test;
using r600::opencl::ProgramCache;
namespace fs = std::filesystem;

namespace {

class Cache : public Host {
protected:
  Cache() { setenv("R600_CLOVER_CACHE", Entries.c_str(), 1); }
  ~Cache() override { setenv("R600_CLOVER_CACHE", "off", 1); }

  std::vector<fs::path> entries() const {
    return {fs::directory_iterator(Entries), fs::directory_iterator()};
  }
  static std::string key(unsigned N) {
    return ProgramCache::makeKey(
        std::array<std::string_view, 1>{std::to_string(N)});
  }

  fs::path Entries = Folder / "cache";
};

constexpr const char *StoreN = "kernel void k(global int *v) { *v = N; }";

} // namespace

TEST_F(Cache, ASecondBuildTakesTheEntry) {
  cl_program Other = fromSource(StoreN);
  build(Other, "-DN=2");
  fs::remove_all(Entries);
  EXPECT_EQ(resultOf(fromSource(StoreN), "-DN=1"), 1);
  ASSERT_EQ(entries().size(), 1U);
  ProgramCache(Entries).store(entries()[0].filename(), {binaryOf(Other), ""});
  EXPECT_EQ(resultOf(fromSource(StoreN), "-DN=1"), 2);
  EXPECT_EQ(resultOf(fromSource(StoreN), "-DN=3"), 3);
}

TEST_F(Cache, AnEditedHeaderIsSeen) {
  for (int N : {1, 2, 1}) {
    std::ofstream(Folder / "n.h") << "#define N " << N;
    EXPECT_EQ(resultOf(fromSource(std::string("#include \"n.h\"\n") + StoreN),
                       "-I '" + Folder.string() + "'"),
              N);
  }
  EXPECT_EQ(entries().size(), 2U);
}

TEST_F(Cache, DamageCostsARebuild) {
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
  uintmax_t Size = fs::file_size(entries().at(0));
  for (uintmax_t Left : {Size - 1, Size / 2, uintmax_t(0)}) {
    fs::resize_file(entries()[0], Left);
    EXPECT_EQ(resultOf(fromSource(Increment)), 1);
    EXPECT_EQ(fs::file_size(entries()[0]), Size);
  }
}

TEST_F(Cache, AFolderThatCannotBeMadeCostsNothing) {
  std::ofstream(Entries) << "a file";
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
}

TEST_F(Cache, AWriteThatFailsLeavesNothing) {
  rlimit Limit = {1000, 1000};
  EXPECT_EXIT(
      {
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &Limit);
        ProgramCache(Entries).store(key(0), {std::string(5000, 'x'), ""});
        std::_Exit(entries().size());
      },
      testing::ExitedWithCode(0), "");
}

TEST_F(Cache, SizeIsBoundedAndOtherFilesStay) {
  ProgramCache Small(Entries, 4 << 16);
  fs::create_directories(Entries);
  std::ofstream(Entries / "notes.txt") << "mine";
  for (unsigned N = 0; N != 20; ++N)
    Small.store(key(N), {"binary", "log"});
  EXPECT_EQ(entries().size(), 5U);
  EXPECT_TRUE(fs::exists(Entries / "notes.txt"));
}

TEST_F(Cache, ProcessesSeeOnlyWholeEntries) {
  ProgramCache Shared(Entries);
  for (char Letter : {'a', 'b', 'c'}) {
    if (fork() != 0)
      continue;
    for (unsigned N = 0; N != 100; ++N) {
      Shared.store(key(0), {std::string(100000, Letter), ""});
      auto Found = Shared.load(key(0));
      if (!Found || Found->Binary != std::string(100000, Found->Binary[0]))
        std::_Exit(1);
    }
    std::_Exit(0);
  }
  for (int Result = 0; wait(&Result) > 0;)
    EXPECT_EQ(Result, 0);
  EXPECT_EQ(entries().size(), 1U);
}
