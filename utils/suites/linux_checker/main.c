// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives Linux's checker each stream that the card has recorded.

#include "radeon.h"
#include <string.h>

enum { MaxBuffers = 4096, MaxDwords = 1 << 16 };

static bool isAccepted(char *Line) {
  static struct radeon_bo Buffers[MaxBuffers];
  static struct radeon_bo_list List[MaxBuffers];
  static u32 Given[MaxDwords], Patched[MaxDwords];

  // The tiling that clover-vgpu reports.
  struct radeon_device Device = {.config = {{0x12}, {0x12}}};
  Device.family = strtoul(Line, &Line, 16) ? CHIP_CAYMAN : CHIP_CYPRESS;
  u32 NumBuffers = strtoul(Line, &Line, 16), Length = 0;
  if (NumBuffers > MaxBuffers)
    return false;
  for (u32 I = 0; I != NumBuffers; ++I) {
    Buffers[I].size = strtoull(Line, &Line, 16);
    List[I].robj = &Buffers[I];
  }
  while (*Line == ' ' && Length != MaxDwords)
    Given[Length++] = strtoul(Line, &Line, 16);
  memcpy(Patched, Given, Length * sizeof(u32));

  struct radeon_cs_chunk Stream = {Given, Length};
  struct radeon_cs_chunk Relocations = {NULL, NumBuffers * 4};
  struct radeon_cs_parser Parser = {.rdev = &Device,
                                    .chunk_ib = &Stream,
                                    .chunk_relocs = &Relocations,
                                    .relocs = List,
                                    .ib = {Patched, Length},
                                    .family = Device.family,
                                    .cs_flags = RADEON_CS_KEEP_TILING_FLAGS};
  return *Line == '\n' && evergreen_cs_parse(&Parser) == 0;
}

int main(void) {
  unsigned Accepted = 0, Refused = 0;
  char *Line = NULL;
  for (size_t Room = 0; getline(&Line, &Room, stdin) > 0;)
    ++*(isAccepted(Line) ? &Accepted : &Refused);
  printf("Linux accepts %u different streams, and refuses %u\n", Accepted,
         Refused);
  return Refused != 0 || Accepted == 0;
}
