// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The experiments that need more than one instruction.

kernel void keep_in_scratch(global uint *lost, uint step) {
  uint i = get_global_id(0), array[128], differences = 0;
#pragma nounroll
  for (uint n = 0; n < 128; n++)
    array[n * step % 128] = i + n;
  // Other wavefronts get their turn.
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
  for (uint n = 0; n < 128; n++)
    differences += array[n * step % 128] != i + n;
  lost[i] = differences;
}

kernel void read_at(global uint *out, read_only image1d_buffer_t image, int at) {
  *out = read_imageui(image, at).x;
}

kernel void write_at(write_only image1d_buffer_t image, int at, uint value) {
  write_imageui(image, at, value);
}
