// Arrays that are never live together share their storage, and others do not.
// RUN: %execute %s --not-on-mesa
// RUN: %clover -Wno-clover-mesa -Wno-clover-scratch %s -o %t -Rpass-analysis=kernel-resource-usage 2>&1 | FileCheck %s
// RUN: %clover -O0 -Wno-clover-mesa -Wno-clover-scratch %s -o %t -Rpass-analysis=kernel-resource-usage 2>&1 | FileCheck %s

#define PICK(name, size)                                                       \
  uint name(uint seed) {                                                       \
    uint table[size];                                                          \
    for (uint j = 0; j < size; j++) table[(j * 5 + seed) % size] = seed * j + 1; \
    return table[(seed >> 7) % size] + 977;                                    \
  }
PICK(large, 1024)
PICK(small, 32)

// CHECK: remark: in_turn: {{.*}} 4096 bytes of scratch
kernel void in_turn(global uint *p) {
  uint s = p[get_global_id(0)];
#define SIX(f) s = f(f(f(f(f(f(s))))));
  SIX(large) SIX(large) SIX(large)
  p[get_global_id(0)] = s;
}

// CHECK: remark: in_registers: {{3[4-9]}} GPRs, {{.*}} 0 bytes of scratch
kernel void in_registers(global uint *p) {
  uint s = p[get_global_id(0)];
  SIX(small) SIX(small)
  p[get_global_id(0)] = s;
}

// CHECK: remark: nested: {{.*}} 4896 bytes of scratch
kernel void nested(global uint *p) {
  uint s = p[get_global_id(0)], outer[200];
  for (uint i = 0; i < 200; i++) outer[i] = s + i;
  for (uint i = 0; i < 3; i++) {
    s = large(large(s));
    outer[s % 200] += s;
  }
  p[get_global_id(0)] = outer[s % 200] ^ outer[s % 199];
}

// LAUNCH: [k(uints(noise(4, 0, 2**32 - 1)), items=4) == POCL for k in (in_turn, in_registers, nested)]

typedef struct { uint2 pair; short half_word; uchar bytes[2]; uint word; } record;

// Each width of access, at places that are known and that are not.
kernel void widths(global uint *p) {
  union { uint4 quads[60]; uint2 pairs[120]; uint words[240]; ushort halves[480];
          uchar bytes[960]; record records[60]; } u = {};
  uint x = p[get_global_id(0)];
  for (uint i = 0; i < 40; i++, x = x * 1664525 + 1013904223) {
    uint at = x >> 8;
    u.quads[at % 60] += (uint4)(x, i, 1, 2);
    u.pairs[at % 119] ^= (uint2)(i, x);
    u.words[at % 239] += u.words[5];
    u.halves[at % 479] += x;
    u.bytes[at % 959] ^= x;
    u.records[at % 59].bytes[1] += u.records[at % 53].pair.y;
    u.words[5] = u.records[at % 47].word + i;
  }
  for (uint i = 0; i < 240; i++) x = x * 31 + u.words[i];
  p[get_global_id(0)] = x;
}

// LAUNCH: widths(uints(noise(70, 0, 2**32 - 1)), items=70) == POCL
