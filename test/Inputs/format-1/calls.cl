// Kernels that call each other, with a struct of each size that Clang passes in
// another way. The binaries beside it are never rebuilt.
typedef struct { char a, b, c; } tiny;
typedef struct { int a; short b; float c; } middle;
typedef struct { int a[20]; } large;

kernel void callee(global int *out, tiny t, middle m, large l, int last)
#ifdef CALLEE
{ *out = t.a + t.c + m.a + m.b + m.c + l.a[19] + last; }
#else
;
#endif

#ifdef CALLER
kernel void caller(global int *out) {
  large l;
  l.a[19] = 100000;
  callee(out, (tiny){1, 0, 10}, (middle){100, 1000, 10000}, l, 1000000);
}
#endif
