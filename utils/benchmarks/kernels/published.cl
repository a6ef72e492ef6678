// Kernels that do what those behind the published figures do. T is a type.

kernel void chain(global T *out, global T *in) {
  T x = in[0], y = in[get_local_id(0)];
#pragma unroll
  for (int n = 0; n < 256; n++) {
    x = x * y + y;
    y = y * x + x;
  }
  out[get_global_id(0)] = y;
}

// AMD's compiler cached no buffer without restrict. A write that might come
// first has the same effect here.
#define UNCACHED(buffer) if (get_work_dim() == 3) *buffer = 0

kernel void sum(global float *out, global T *in) {
  UNCACHED(in);
  in += get_group_id(0) * 4096 + get_local_id(0);
  union { T whole; float parts[sizeof(T) / 4]; } total = {0};
#pragma unroll
  for (int n = 0; n < 16; n++)
    total.whole += in[n * 256];
  float result = 0;
  for (int n = 0; n < sizeof(T) / 4; n++)
    result += total.parts[n];
  out[get_global_id(0)] = result;
}

kernel void copy(global T *out, global T *in) {
  out[get_global_id(0)] = in[get_global_id(0)];
}

kernel void copy_rotated(global T *out, global T *in) {
  uint i = (get_global_id(0) & ~15) | ((get_global_id(0) - 1) & 15);
  out[i] = in[i];
}

kernel void copy_interleaved(global T *out, global T *in) {
  uint i = get_global_id(0) ^ (get_global_id(0) & 1 ? 0 : 62);
  out[i] = in[i];
}

kernel void copy_unaligned(global T *out, global T *in) {
  out[get_global_id(0) + 1] = in[get_global_id(0) + 1];
}

// A work-group goes down a column of a matrix that is 1,024 wide.
kernel void copy_columns(global T *out, global T *in) {
  UNCACHED(in);
  uint i = (get_group_id(0) / 1024 * 64 + get_local_id(0)) * 1024 + get_group_id(0) % 1024;
  out[i] = in[i];
}

// On the complete path, AMD's code reads with an atomic too.
kernel void copy_completely(global int *out, global int *in) {
  atomic_xchg(out + get_global_id(0), atomic_or(in + get_global_id(0), get_work_dim() - 1));
}
