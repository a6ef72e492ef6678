// Uses each field of the metadata. The binaries beside it are never rebuilt.
constant int squares[] = {0, 1, 4, 9};
constant sampler_t wrap = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void plain(global int *restrict out, volatile local int *given, int3 v) {
  volatile local int own[2];
  own[0] = squares[v.x];
  given[0] = v.z;
  *out = own[0] + given[0];
}

kernel void hidden(global int *out, read_only image2d_t picture, int n) {
  int spilled[1000];
  for (int i = 0; i < n; i++)
    spilled[i] = atomic_add(out, 2);
  printf("%s %d %g\n", "read", spilled[*out / 2 - 1], read_imagef(picture, wrap, (float2)(1.75f, 0)).x);
}
