// A blur of vectors, whose group also loads a neighbour on each side.
// RUN: %python -m planted %s
// LAUNCH: k(zeros(512, "f"), floats(range(520)), items=128, group=64) == POCL
typedef struct {
  float4 sum;
  char count;
} Mean;

void add(Mean *mean, float4 value) { mean->sum += value, mean->count++; }

kernel void k(global float *out, global float *in) {
  local float4 tile[66];
  int i = get_local_id(0), id = get_global_id(0);
  tile[i] = vload4(id, in); // 4 race
  if (i < (MISTAKE == 1 ? 1 : 2))
    tile[64 + i] = vload4(id + 64 + (MISTAKE == 2), in); // 2 index
  for (int n = 0; n <= (MISTAKE == 3 && i < 32); n++)
    barrier(CLK_LOCAL_MEM_FENCE); // 3 barrier
  Mean mean;
  mean.count = 0, mean.sum.xyz = 0;
  if (MISTAKE != 5)
    mean.sum.w = 0;
  for (int n = 0; n < 3; n++)
    add(&mean, tile[i + n]);
  // A lane without a value is no mistake while nothing uses it.
  float4 spare;
  spare.x = mean.sum.x;
  mean.sum.x = fabs(spare).x;
  vstore4(mean.sum / mean.count, id, MISTAKE == 4 ? in + 4 : out); // 1 uninitialized, 5 uninitialized
}
