// The compiler's macro and the device's name spell a chip as AMD's driver does.
// RUN: for pair in cedar:Cedar cypress:Cypress hemlock:Cypress cayman:Cayman palm:Loveland \
// RUN:     sumo:BeaverCreek sumo2:WinterPark aruba:Devastator; do \
// RUN:   %clover -mcpu=${pair%%:*} -E -dM %s | grep -E "^#define __(${pair#*:}|GPU)__ 1" | count 2 && \
// RUN:   env R600_CLOVER_DEVICE=${pair%%:*} clinfo -l | grep -w ${pair#*:} || exit; done

// Each extension that the device lists has its macro and its pragma.
// RUN: for chip in cypress barts; do \
// RUN:   env R600_CLOVER_DEVICE=$chip clinfo --raw --prop CL_DEVICE_EXTENSIONS | grep -ow 'cl_amd_[a-z0-9_]*' \
// RUN:     | grep -v attribute_query | sort -u > %t.$chip; \
// RUN:   %clover -mcpu=$chip -E -dM %s | grep -o 'cl_amd_[a-z0-9_]*' | sort | diff - %t.$chip && \
// RUN:   sed 's/.*/#pragma OPENCL EXTENSION & : enable/' %t.$chip \
// RUN:     | %clover -mcpu=$chip -Werror -fsyntax-only -x cl - || exit; done
// RUN: count 6 < %t.cypress && count 5 < %t.barts

// RUN: clover-run %s old --options='-cl-std=CL1.1 -DOLD -Werror' 1,2,3 | FileCheck --check-prefix=OLD %s
// OLD: 3 0.1000000000 1.0,2.0,3.0
#ifdef OLD
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
#pragma OPENCL EXTENSION cl_amd_printf : enable
kernel void old(global const float3 *v) {
  printf("%d %.10f %.1v3f\n", popcnt(7), 0.1, *v);
}
#endif

// The names are still free for a program's own use.
// RUN: clover-run %s own zeros:1 | grep -x 'v = 12'
int popcnt_of(int popcnt) { return popcnt; }
uint amd_bfm(uint a, uint b) { return a + b; }
kernel void own(global uint *v) { *v = amd_bfm(popcnt_of(5), 7); }

// RUN: not %clover -DFORGED %s -o %t 2>&1 | FileCheck --check-prefix=FORGED %s
// FORGED: error: {{.*}}undefined function '__clover_alu_sad'
#ifdef FORGED
uint forged(uint) __asm__("__clover_alu_sad");
kernel void forge(global uint *v) { *v = forged(*v); }
#endif
