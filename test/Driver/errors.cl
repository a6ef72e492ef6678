// The backend refuses these without the plugin, and leaves no file.
// DEFINE: %{refuses} = rm -f %t && not %clover -fplugin-arg-clover-no-checks %s -o %t 2>%t.log
// DEFINE: %{says} = && test ! -e %t && FileCheck %s --input-file %t.log --implicit-check-not=crash --check-prefix
// RUN: %{refuses} -DRECURSION %{says}=RECURSION
// RUN: %{refuses} -DUNDEFINED %{says}=UNDEFINED
// RUN: %{refuses} -DLOCAL %{says}=LOCAL
// RUN: %{refuses} -DGROUP %{says}=GROUP
// RUN: %{refuses} -DARGUMENTS %{says}=ARGUMENTS
// RUN: %{refuses} -DIMAGES %{says}=IMAGES
// RUN: %{refuses} -DPRIVATE %{says}=PRIVATE
// RUN: %{refuses} -DDOUBLE -mcpu=barts %{says}=DOUBLE
// RUN: %{refuses} -mabi=mesa-16.0 %{says}=LAYOUT
// LAYOUT: unknown Clover layout 'mesa-16.0'; name a release from mesa-17.0

#if defined(RECURSION)
// RECURSION: cannot inline 'f': recursion
int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }
kernel void k(global int *v) { *v = f(*v); }
#elif defined(UNDEFINED)
// UNDEFINED: undefined function 'f(float4, int global*)' in kernel 'k'
// UNDEFINED-NOT: error:
int __attribute__((overloadable)) f(float4, global int *);
kernel void k(global int *v) { *v = f((float4)1, v); }
#elif defined(LOCAL)
// LOCAL: kernel 'k' has 36000 bytes of local memory; cypress has 32768
kernel void k(global int *v) { volatile local int a[9000]; *v = a[*v]; }
#elif defined(GROUP)
// GROUP: work-groups of 512 items; the limit is 256
__attribute__((reqd_work_group_size(32, 16, 1))) kernel void k() {}
#elif defined(ARGUMENTS)
// ARGUMENTS: take 1028 bytes; the limit is 1024
typedef struct { int a[256], b; } big;
kernel void k(big b) {}
#elif defined(IMAGES)
// IMAGES: error: {{.*}}images
#define W(name) write_only image2d_t name
kernel void k(W(a), W(b), W(c), W(d), W(e), W(f), W(g), W(h), W(i)) {}
#elif defined(PRIVATE)
// PRIVATE: error: {{.*}}private
kernel void k(global int *v) { int a[1 << 20]; a[v[0]] = 1; *v = a[v[1]]; }
#elif defined(DOUBLE)
// DOUBLE: error: {{.*}}double
kernel void k(global double *v) { *v += 1; }
#endif
