// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Loading binaries: damaged ones, foreign ones and large ones.

#include "Host.h"
#include <cstring>
#include <elf.h>
#include <malloc.h>

using namespace r600::test;
using Binaries = Host;

static size_t heapInUse() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

TEST_F(Binaries, EachTruncationAndEachChangedBitIsRefused) {
  cl_program Executable = fromSource(Increment);
  cl_program Object = fromSource(Increment);
  build(Executable);
  CL.clCompileProgram(Object, 0, nullptr, "", 0, nullptr, nullptr, nullptr,
                      nullptr);
  for (const std::string &Whole : {binaryOf(Executable), binaryOf(Object)}) {
    ASSERT_TRUE(fromBinary(Whole));
    auto IsRefused = [&](const std::string &Damaged) {
      Reason.clear();
      return !fromBinary(Damaged) && Status == CL_INVALID_BINARY &&
             !Reason.empty();
    };
    for (size_t Size = 1; Size != Whole.size(); ++Size)
      ASSERT_TRUE(IsRefused(Whole.substr(0, Size))) << Size;
    for (size_t Bit = 0; Bit != Whole.size() * 8; ++Bit) {
      std::string Damaged = Whole;
      Damaged[Bit / 8] ^= 1 << (Bit % 8);
      ASSERT_TRUE(IsRefused(Damaged)) << Bit;
    }
    EXPECT_TRUE(IsRefused(Whole + '\0'));
  }
}

TEST_F(Binaries, OverlappingSectionsAreRefused) {
  cl_program Built = fromSource(Increment);
  ASSERT_EQ(build(Built), CL_SUCCESS);
  std::string File = binaryOf(Built);
  size_t Start = File.find("\177ELF");
  Elf32_Ehdr Header;
  std::memcpy(&Header, &File[Start], sizeof(Header));
  size_t Last = Header.e_shoff + ((Header.e_shnum - 1) * sizeof(Elf32_Shdr));
  std::memcpy(&File[Start + Last + offsetof(Elf32_Shdr, sh_offset)],
              &Header.e_shoff, sizeof(Header.e_shoff));
  EXPECT_FALSE(fromBinary(File));
  EXPECT_PRED2(mentions, Reason, "sections overlap");
}

TEST_F(Binaries, ForeignFilesAreNamed) {
  for (const auto &[File, Name] :
       {std::pair<std::string, const char *>{Increment, "this is text"},
        {"\177ELF\1\1", "bare ELF"},
        {"\x03\x02\x23\x07", "SPIR-V"},
        {std::string((256 << 20) + 1, '\0'), "limit of 256 MiB"}}) {
    EXPECT_FALSE(fromBinary(File));
    EXPECT_EQ(Status, CL_INVALID_BINARY);
    EXPECT_PRED2(mentions, Reason, Name);
  }
}

TEST_F(Binaries, KernelsAreFoundByNameAfterAReload) {
  std::vector<size_t> BytesPerKernel;
  for (int Count : {0, 1, 100, 1000}) {
    std::string Source = "\n";
    for (int N = 0; N != Count; ++N)
      Source += "kernel void k" + std::to_string(N) +
                "(global int *v) { *v = " + std::to_string(N + 1) + "; }\n";
    cl_program Built = fromSource(Source);
    ASSERT_EQ(build(Built), CL_SUCCESS);
    std::string Binary = binaryOf(Built);

    size_t Before = heapInUse();
    cl_program P = fromBinary(Binary);
    ASSERT_EQ(build(P), CL_SUCCESS);
    BytesPerKernel.push_back((heapInUse() - Before) / std::max(Count, 1));
    EXPECT_EQ(askFor<size_t>(CL.clGetProgramInfo, P, CL_PROGRAM_NUM_KERNELS),
              size_t(Count));
    cl_mem Out = buffer({0});
    for (int N = 0; N != Count; ++N) {
      launch(Queue,
             CL.clCreateKernel(P, ("k" + std::to_string(N)).c_str(), nullptr),
             Out);
      ASSERT_EQ(read(Out), Ints{N + 1});
    }
  }
  EXPECT_LT(BytesPerKernel[3], BytesPerKernel[2] * 5 / 4);
}

TEST_F(Binaries, LaunchesLeakNothing) {
  cl_kernel K = kernelOf(fromSource(Increment));
  cl_mem Total = buffer({0});
  size_t Settled = 0;
  for (int N = 0; N != 100100; ++N) {
    cl_event Done = nullptr;
    launch(Queue, K, Total, 1, nullptr, &Done);
    CL.clReleaseEvent(Done);
    if (N % 100 == 99)
      CL.clFinish(Queue);
    if (N == 9999)
      Settled = heapInUse();
  }
  EXPECT_LE(heapInUse(), Settled + 65536) << "less than a byte for each launch";
  EXPECT_EQ(read(Total), Ints{100100});
}
