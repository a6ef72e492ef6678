// Each of these stops just short of a check.
// RUN: %clover -Werror -c -flto %s -o %t 2>&1 | count 0
// RUN: %clover -Werror -Wno-clover-mesa -DIMAGES -c -flto %s -o %t 2>&1 | count 0

int unused(int n) { return unused(n); }
int shared(int n) { return n + 1; }
int left(int n) { return shared(n); }
int elsewhere(void);
kernel void calls(global int *v) { *v = left(*v) + shared(*v) + elsewhere() + (0 ? unused(1) : 0); }

kernel void tiles(global int *v) { local int a[8192]; constant int b[999] = {1}; *v = a[*v] + b[*v]; }
__attribute__((reqd_work_group_size(16, 16, 1))) kernel void wide() {}
typedef struct { int a[256]; } kilobyte;
kernel void arguments(kilobyte k) {}
kernel void precise(global double *v) { *v += 1; }

#ifdef IMAGES
#define FOUR(type, name) type name##0, type name##1, type name##2, type name##3
kernel void images(FOUR(write_only image2d_t, a), FOUR(write_only image2d_t, b), FOUR(sampler_t, c),
                   FOUR(sampler_t, d), FOUR(sampler_t, e), FOUR(sampler_t, f)) {}
#endif

kernel void fast(global int *v, local int *count) {
  int small[96], large[1000];
  small[*v] = large[5] = atomic_inc(count);
  atomic_inc(v);
  for (size_t i = 0; i < get_local_size(0); i++)
    if (get_group_id(0) == 1)
      barrier(CLK_LOCAL_MEM_FENCE);
}
