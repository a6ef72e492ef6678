// Source, SPIR and SPIR-V pass structs to each other, whichever of them is the library.

// RUN: for part in LIBRARY KERNEL; do \
// RUN:   %clover -c -flto -D$part %s -o %t.$part.o && clover-spirv -O0 -D$part %s -o %t.$part.spv && \
// RUN:   %stock_clang -target spir64 -cl-std=CL1.2 -O1 -c -emit-llvm -D$part %s -o %t.$part.bc || exit; done
// RUN: for library in o bc spv; do for kernel in o bc spv; do \
// RUN:   %clover %t.LIBRARY.$library %t.KERNEL.$kernel -o %t && clover-run %t k zeros:7 5 | FileCheck %s || exit; done; done
// CHECK: = 8 11 17 23 15 7 43{{$}}

// RUN: echo 'int tiny(int a, int b, int c); kernel void k(global int *p) { *p = tiny(1, 2, 3); }' > %t.cl
// RUN: not %clover %t.LIBRARY.spv %t.cl -o %t 2>&1 | grep "'tiny' is called with other types than its definition has"

typedef struct { char a, b, c; } Tiny;
typedef struct { float only; } Single;
typedef struct { int a; short b; } Pair;
typedef struct { char a; long b; int c[2]; } Mixed;
typedef struct { int many[20]; } Large;
typedef union { int whole; char bytes[6]; } Either;

Tiny tiny(Tiny t, int add);
Single single(Single s);
Pair pair(int add, Pair p);
Mixed mixed(Mixed m, Pair p);
Large large(Large l);
int either(Either e, Large l);

#ifdef LIBRARY
Tiny tiny(Tiny t, int add) { return (Tiny){t.c + add, t.b, t.a}; }
Single single(Single s) { return (Single){s.only * 2 + 1}; }
Pair pair(int add, Pair p) { return (Pair){p.b + add, p.a}; }
Mixed mixed(Mixed m, Pair p) { m.b += m.a + m.c[1] + p.b; return m; }
Large large(Large l) { l.many[19] += l.many[0]; return l; }
int either(Either e, Large l) { return e.bytes[5] + l.many[19]; }
#else
kernel void k(global int *out, int x) {
  out[0] = tiny((Tiny){1, 2, 3}, x).a;
  out[1] = single((Single){x}).only;
  Pair p = pair(x, (Pair){x, 7});
  out[2] = p.a + p.b;
  out[3] = mixed((Mixed){2, x, {0, 11}}, p).b;
  Large l = {{8}};
  l.many[19] = 7;
  out[4] = large(l).many[19];
  out[5] = l.many[19];
  Either e = {.bytes = {0, 0, 0, 0, 0, 36}};
  out[6] = either(e, l);
}
#endif
