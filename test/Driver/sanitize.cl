// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{run} = k --global=2 zeros:1 2>&1
// RUN: for names in address memory thread address,thread; do \
// RUN:   %clover -w -fsanitize=$names %s -o checked && not clover-run --check checked %{run} | FileCheck %s || exit; done
// CHECK: [race]

// It stays with an object, and at a link it applies to all inputs.
// RUN: %clover -w -c -flto -fsanitize=thread %s -o asks.o && %clover -w asks.o -o checked
// RUN: not clover-run --check checked %{run} | FileCheck %s
// RUN: %clover -c -flto %s -o plain.o && %clover -w -fsanitize=thread plain.o -o checked
// RUN: not clover-run --check checked %{run} | FileCheck %s

// RUN: %clover %s -o plain
// RUN: %clover -fsanitize=address -fno-sanitize=address %s -o off && cmp plain off
// RUN: %clover -fsanitize=memory,thread -fno-sanitize=all %s -o off && cmp plain off
// RUN: not %clover -fsanitize=undefined %s 2>&1 | grep "no sanitizer 'undefined'"

// No option needs -mllvm on its way to the backend.
// RUN: %clover -### -fsanitize=address -flto-jobs=2 -mabi=mesa-20.3 -mcpu=cedar,cayman \
// RUN:   -Wno-clover-mesa -Wno-error=clover-limits %s plain.o 2>&1 | not grep -e -amdgpu-clover

kernel void k(global int *v) { *v = get_global_id(0); }
