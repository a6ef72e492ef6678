// RUN: %clover -Xclang -verify=expected,linked %s -o %t
// RUN: %stock_clang -target r600 -mcpu=cypress -fplugin=%debian_plugin -Xclang -cl-ext=+__opencl_c_images -fsyntax-only -Xclang -verify %s

int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; }
// expected-error@+1 {{recursion is not supported, since the GPU has no call stack: even -> odd -> even; use a loop}}
int odd(int n) { return n ? even(n - 1) : 0; }
int elsewhere(void);
// linked-error@+1 {{'elsewhere' is called and never defined}}
kernel void calls(global int *v) { *v = even(*v) + elsewhere(); }

// expected-error@+1 {{kernel 'tiles' has 32772 bytes of local memory, and cypress has 32768}}
kernel void tiles(global int *v) {
  local int a[8192]; // expected-note {{'a' takes 32768 bytes}}
  local int b;       // expected-note {{'b' takes 4 bytes}}
  *v = a[0] + b;
}

// expected-error@+1 {{requires work-groups of 272 items, and the limit is 256}}
__attribute__((reqd_work_group_size(16, 17, 1))) kernel void wide() {}

typedef struct { int a[256]; } kilobyte;
// expected-error@+1 {{take 1028 bytes, and the limit is 1024}}
kernel void arguments(kilobyte k, int more) {}

#define FOUR(type, name) type name##0, type name##1, type name##2, type name##3
#define SIXTEEN(type, name) FOUR(type, name##0), FOUR(type, name##1), FOUR(type, name##2), FOUR(type, name##3)
// expected-warning@+1 {{kernel 'outputs' needs images, so Mesa will not list it}}
kernel void outputs(FOUR(write_only image2d_t, a), FOUR(write_only image2d_t, b),
                    write_only image2d_t c) {} // expected-error {{more than 8 images to write}}
// expected-warning@+1 {{needs images}}
kernel void samplers(SIXTEEN(sampler_t, a),
                     sampler_t b) {} // expected-error {{more than 16 samplers}}

kernel void slow(global int *v) {
  int table[97]; // expected-warning {{private array 'table' takes 388 bytes and goes to slow scratch memory}}
  table[*v] = atomic_inc(v); // expected-note {{this index is not a constant}} \
                                expected-warning {{needs results of global atomics}}
  size_t id = get_local_id(0);
  if (id < 32) // expected-note {{the condition depends on the work-item's id}}
    barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{all items of a work-group must reach a barrier}}
}
