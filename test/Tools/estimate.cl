// What the timing model makes of the guide's patterns, and where reads are cached.

// RUN: %clover -w %s -o %t
// DEFINE: %{stats} = clover-run %t --stats --save=out=/dev/null --local=256 --global=65536

// RUN: %{stats} strided zeros:1048576 zeros:1048576 1 | FileCheck --check-prefix=STREAM %s
// RUN: %{stats} strided zeros:1048576 zeros:1048576 1024 | FileCheck --check-prefix=CHANNEL %s
// STREAM: us on cypress, bound by bandwidth
// CHANNEL: bound by channel conflicts
kernel void strided(global float4 *out, const global float4 *in, uint stride) {
  uint i = get_global_id(0) * stride % (1 << 20);
  out[i] = in[i];
}

// RUN: %{stats} banks zeros:65536 1 | FileCheck --check-prefix=SPREAD %s
// RUN: %{stats} banks zeros:65536 0 | FileCheck --check-prefix=SPREAD %s
// RUN: %{stats} banks zeros:65536 32 | FileCheck --check-prefix=BANKS %s
// SPREAD: bound by the ALUs
// SPREAD: occupancy 8.0 wavefronts a SIMD, limited by LDS
// SPREAD: busy, 0% stalled
// BANKS: bound by LDS bank conflicts
kernel void banks(global int *out, uint stride) {
  volatile local int shared[4096];
  int sum = 0;
  for (int n = 0; n < 64; n++)
    sum += shared[get_local_id(0) % 64 * stride + n];
  out[get_global_id(0)] = sum;
}

// RUN: %{stats} bytes zeros:65536 | grep 'bound by the complete path'
kernel void bytes(global char *out) { out[get_global_id(0)] = 1; }

// A table is read through the cache, unless the kernel may have written it.
// RUN: %{stats} lookup zeros:65536 zeros:64 | grep -E '(9[0-9]|100)% hit L1'
// RUN: %{stats} update zeros:65536 | grep ' 0% hit L1 and 0% L2'
kernel void lookup(global int *out, const global int *table) {
  out[get_global_id(0)] = table[get_global_id(0) % 64];
}
kernel void update(global int *out) {
  out[get_global_id(0)] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] += out[get_global_id(0) ^ 64];
}

// The estimate does not depend on the host's threads.
// RUN: rm -f %t.1 %t.3 && for n in 1 3; do env R600_CLOVER_THREADS=$n R600_CLOVER_COUNTERS=%t.$n \
// RUN:   clover-run %t strided --global=1048576 --save=out=/dev/null zeros:1048576 zeros:1048576 3 || exit; done
// RUN: grep -x 'estimated_ns [1-9][0-9]*' %t.1 && cmp %t.1 %t.3
