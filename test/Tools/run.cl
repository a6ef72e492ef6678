kernel void scale(global float2 *out, const global short *in, float by) {
  size_t i = get_global_id(0);
  if (i % 4 == 1)
    out[i] = (float2)(in[i] * by, i);
}
kernel void other(local int *room) {}

// RUN: %clover -g %s -o %t
// RUN: clover-run %t scale --global=2 zeros:2 range:2:3:2 -1.5 | FileCheck --match-full-lines %s
// RUN: clover-run %s scale --offset=1 fill:2:0 0,5 -1.5 --chip=cayman | FileCheck --match-full-lines %s
// RUN: printf '\0\0\5\0' > "%t raw" && clover-run %t scale --global=2 0,0,0,0 "file:%t raw" -1.5 | FileCheck --match-full-lines %s
// CHECK: out = (0,0) (-7.5,1)

// NumPy reads what it saves, and it reads what NumPy saves.
// RUN: /usr/bin/python3 -c 'import numpy, sys; numpy.save(sys.argv[1], numpy.array([0, 5], "i2"))' %t.in.npy
// RUN: clover-run %t scale --global=2 zeros:2 %t.in.npy 2 --save=out=%t.npy | count 0
// RUN: /usr/bin/python3 -c 'import numpy, sys; assert numpy.load(sys.argv[1]).tolist() == [[0, 0], [10, 1]]' %t.npy

// RUN: not clover-run %t scale zeros:2 2>&1 | FileCheck --check-prefixes=NUMBER,SIGNATURE %s
// RUN: not clover-run %t scale zeros:2 1.5 1 2>&1 | FileCheck --check-prefixes=TYPE,SIGNATURE %s
// RUN: not clover-run %t scale %t.in.npy 1 1 2>&1 | FileCheck --check-prefixes=ARRAY,SIGNATURE %s
// RUN: not clover-run %t scal 2>&1 | FileCheck --check-prefixes=NAME,SIGNATURE %s
// NUMBER: the kernel takes 3 arguments, not 1
// TYPE: argument 'in': '1.5' is not a signed integer of 16 bits
// ARRAY: the array's type is '<i2', and the argument needs '<f4'
// NAME: there is no kernel 'scal'; the file has:
// SIGNATURE-NEXT: scale(global float2* out, global short* in, float by)
// NAME-NEXT: other(local int* room)

// RUN: not clover-run %t scale --check --global=2 zeros:1 0,5 1 2>&1 | grep -F '[bounds]'

// RUN: clover-run %t scale --global=128 zeros:128 zeros:128 1 --stats | FileCheck --check-prefix=STATS %s
// STATS:      wavefronts 2
// STATS-NEXT: bundles {{[1-9][0-9]*}}
// STATS-NEXT: slot use {{[1-5]\.[0-9]+}} of 5
// STATS-NEXT: fetches 2
// STATS-NEXT: writes 2
// STATS-NEXT: divergence {{[1-7][0-9]\.[0-9]}}% of lanes idle

// RUN: clover-run %t scale --global=2 zeros:2 0,5 2 --trace=1 | FileCheck --check-prefix=TRACE %s
// TRACE: ; run.cl:4
// TRACE: VFETCH {{.*}} = 0x00000005
// TRACE: MUL_IEEE {{.*}} = 0x41200000
