// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clover %s -o k.clover -fplugin-arg-clover-header=my-kernels.h
// DEFINE: %{host} = -Wall -Wextra -pedantic -Werror -DCL_TARGET_OPENCL_VERSION=120 -I . %S/Inputs/host.c -lOpenCL
// RUN: for compiler in "gcc -std=c11" "g++ -x c++" "%stock_clang -std=c11" "%stock_clang -x c++"; do \
// RUN:   $compiler %{host} -o host && ./host && not $compiler -DWRONG_TYPE -Wno-error %{host} -o wrong || exit; done
// RUN: %mesa ./host

// The layouts are asserted.
// RUN: not gcc -fpack-struct %{host} 2>&1 | grep 'the device has another layout'
// RUN: not %clover -S %s -fplugin-arg-clover-header=other.h 2>&1 | grep 'cannot write the host header'

typedef struct { char tag; float4 weights; short pair[2]; } settings;
struct __attribute__((packed)) tight { char first; int class; };

kernel void mix_in(global float *out, settings s, struct tight t, local float *room, int3 offset) {
  *room = s.weights.w + s.pair[1] + s.tag;
  *out = *room + t.first + offset.z;
}

// None of these names can break the header.
kernel void load(int queue, int new, int NULL_, int errno, int $cost, int größe) {}
kernel void renamed(void) __asm__("\"); */ evil(\n");
kernel void renamed(void) {}
