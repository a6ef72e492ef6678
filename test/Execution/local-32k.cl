// These use all 32,768 bytes of local memory. On Cayman, Mesa grants only 32,640.
// RUN: %execute %s --chips=cypress,cayman --not-on-mesa --no-spir
// RUN: %clover -mcpu=cayman %s -o %t 2>&1 | FileCheck %s
// RUN: clover-objdump --verify %t && clover-objdump --no-disassembly %t | grep -c 'hidden from Mesa' | grep -x 2
// RUN: %clover -w -mcpu=cayman -S %s -o - | grep -v '\.needs' > %t.s && %clover -w -mcpu=cayman %t.s -o %t
// RUN: clover-objdump --no-disassembly %t | grep -c 'hidden from Mesa' | grep -x 2
// CHECK: warning: kernel 'mirror' needs the last 128 bytes of local memory, so Mesa will not list it

uint group(void) {
  return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
}

// Each round reads what another wavefront wrote.
kernel void mirror(global uint2 *out) {
  local uint2 tile[4096];
  uint id = get_local_id(0);
  uint2 sum = 0;
  for (uint round = 0; round != 2; ++round) {
    for (uint n = id; n < 4096; n += 128)
      tile[n] = (uint2)(n + round, group()) + sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += tile[4095 - id];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[group() * 128 + id] = sum;
}
// LAUNCH: mirror(zeros(12 * 256, "I"), items=[256, 3, 2], group=[128, 1, 1]) == POCL

// Accesses of each size and kind, also across Mesa's limit.
kernel void border(global uint *out, int at) {
  local uint words[8192];
  local uchar *bytes = (local uchar *)words;
  uint id = get_local_id(0);
  words[8128 + id] = id * 0x01030507;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0) {
    vstore4(vload4(0, words + at - 1) * 3, 0, words + at - 2);
    vstore8(vload8(0, bytes + 4 * at - 3) + (uchar)1, 0, bytes + 4 * at - 5);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  bytes[4 * at - 32 + id] ^= id;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&words[at - 2 + id % 4], id);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint old = atomic_xchg(&words[8128 + id], id);
  words[8128 + id] += old;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = words[8191 - id];
}
// LAUNCH: border(zeros(64, "I"), Int(8160), items=64, group=64) == POCL
