// A histogram, by way of one in local memory.
// RUN: %python -m planted %s
// LAUNCH: k(zeros(64), uchars(noise(256, 0, 255)), items=256, group=128) == POCL
kernel void k(global int *counts, global uchar *in) {
  local int bins[64];
  int i = get_local_id(0);
  if (i < (MISTAKE == 1 ? 32 : 64))
    bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int bin = in[get_global_id(0)] / (MISTAKE == 2 ? 3 : 4);
  if (MISTAKE == 3)
    bins[bin]++; // 3 race
  else
    atomic_inc(&bins[bin]); // 2 index, 4 race
  if (MISTAKE == 5 && i >= 64)
    return;
  if (MISTAKE != 4)
    barrier(CLK_LOCAL_MEM_FENCE); // 5 barrier
  if (i < 64 && MISTAKE == 6)
    counts[i] += bins[i]; // 6 race
  else if (i < 64)
    atomic_add(&counts[i], bins[i]); // 1 uninitialized
}
