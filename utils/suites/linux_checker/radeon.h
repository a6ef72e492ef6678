// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// As much of Linux as its evergreen_cs.c needs, to run as a program.

#ifndef R600_CLOVER_UTILS_LINUX_CHECKER_RADEON_H
#define R600_CLOVER_UTILS_LINUX_CHECKER_RADEON_H

#include <errno.h>
#include <radeon_drm.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

#include "radeon_family.h"
#include "radeon_reg.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#define ALIGN(x, unit) (((x) + (unit) - 1) / (unit) * (unit))
#define BUILD_BUG_ON(condition) _Static_assert(!(condition), #condition)
#define DIV_ROUND_UP(x, unit) (((x) + (unit) - 1) / (unit))
#define DRM_ERROR(...) fprintf(stderr, __VA_ARGS__)
#define GFP_KERNEL 0
#define dev_err(device, ...) DRM_ERROR(__VA_ARGS__)
#define dev_warn dev_err
#define dev_warn_once dev_err
#define dev_warn_ratelimited dev_err
#define fallthrough
#define kfree free
#define kzalloc(bytes, flags) calloc(1, bytes)
#define likely(x) (x)
#define max(x, y) ((x) > (y) ? (x) : (y))
#define pr_err DRM_ERROR
#define printk DRM_ERROR
#define round_up ALIGN
#define roundup ALIGN
#define roundup_pow_of_two(x)                                                  \
  ((x) <= 1 ? 1 : 2U << (31 - __builtin_clz((x) - 1)))
#define unlikely(x) (x)
#define upper_32_bits(x) ((u32)((u64)(x) >> 32))

// Neither a display nor the DMA ring has a part in a launch.
#define r600_cs_common_vline_parse(...) (-EINVAL)
#define r600_dma_cs_next_reloc(...) (-EINVAL)

struct radeon_bo {
  u64 size;
};
#define radeon_bo_size(bo) ((unsigned long)(bo)->size)

struct radeon_bo_list {
  struct radeon_bo *robj;
  u64 gpu_offset;
  u32 tiling_flags;
};

struct radeon_device {
  enum radeon_family family;
  struct {
    struct {
      unsigned tile_config;
    } evergreen, cayman;
  } config;
};

struct radeon_ib {
  u32 *ptr;
  u32 length_dw;
};

struct radeon_cs_chunk {
  u32 *kdata;
  u32 length_dw;
};

struct radeon_cs_packet {
  unsigned idx, type, reg, opcode, one_reg_wr;
  int count;
};

struct radeon_cs_parser {
  void *dev, *track;
  struct radeon_device *rdev;
  struct radeon_cs_chunk *chunk_ib, *chunk_relocs;
  struct radeon_bo_list *relocs;
  struct radeon_ib ib;
  unsigned idx, family, cs_flags;
};
#define radeon_get_ib_value(parser, index) ((parser)->chunk_ib->kdata[index])

int evergreen_cs_parse(struct radeon_cs_parser *parser);
int radeon_cs_packet_parse(struct radeon_cs_parser *parser,
                           struct radeon_cs_packet *packet, unsigned index);
int radeon_cs_packet_next_reloc(struct radeon_cs_parser *parser,
                                struct radeon_bo_list **buffer, int old_style);
bool radeon_cs_packet_next_is_pkt3_nop(struct radeon_cs_parser *parser);
#define radeon_cs_dump_packet(...)
bool r600_fmt_is_valid_color(u32 format);
bool r600_fmt_is_valid_texture(u32 format, enum radeon_family family);
int r600_fmt_get_blocksize(u32 format);
int r600_fmt_get_nblocksx(u32 format, u32 width);
int r600_fmt_get_nblocksy(u32 format, u32 height);
unsigned r600_mip_minify(unsigned size, unsigned level);

#endif // R600_CLOVER_UTILS_LINUX_CHECKER_RADEON_H
