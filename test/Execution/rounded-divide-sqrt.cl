// RUN: %execute %s --flags=-cl-fp32-correctly-rounded-divide-sqrt --roundings --no-spir

// The option also holds for an object that is linked later, and for IR.
// DEFINE: %{check} = clover-run %t exact --global=3 --print=v 9,21,49 3,7,7 | grep -x 'v = 3 3 7'
// RUN: %clover -cl-fp32-correctly-rounded-divide-sqrt -c -flto %s -o %t.o
// RUN: %clover %t.o -o %t && %{check}
// RUN: clover-spirv %s -o %t.spv
// RUN: %clover -cl-fp32-correctly-rounded-divide-sqrt %t.spv -o %t && %{check}
// RUN: %clover -cl-fp32-correctly-rounded-divide-sqrt -r %t.spv -o %t.o
// RUN: %clover %t.o -o %t && %{check}

kernel void exact(global float *v, global const float *by) {
  v[get_global_id(0)] /= by[get_global_id(0)];
}
kernel void invert(global float2 *v) { v[get_global_id(0)] = 1 / v[get_global_id(0)]; }
kernel void third(global float *v) { v[get_global_id(0)] /= 3; }
kernel void root(global float4 *v) { v[get_global_id(0)] = sqrt(v[get_global_id(0)]); }

// A double has so many bits that rounding it again gives the nearest float.
// LAUNCH: [case for x, y in [[floats(
//     [ldexp(random.choice([-1, 1]) * random.choice([random.uniform(1, 2), 2 - random.randint(1, 9) * 2**-23,
//                                                    1 + random.randint(0, 9) * 2**-23]), random.randint(-60, 60))
//      for _ in range(4096)]).values() for _ in "xy"]]
//   for case in (exact(floats(x), floats(y), items=4096) == {0: [a / b for a, b in zip(x, y)]},
//                invert(floats(x), items=2048) == {0: [1 / a for a in x]},
//                third(floats(x), items=4096) == {0: [a / 3 for a in x]},
//                root(floats(map(abs, x)), items=1024) == {0: [sqrt(abs(a)) for a in x]})]
// LAUNCH: exact(floats([0, -1, inf, inf, 0, nan, 2**127, 2**127, 2**-126, 2**-100, -3, 1.5 * 2**127]),
//               floats([-2, 0, -3, inf, 0, 1, 0.5, 2**127, 1, -2**100, inf, 0.875]), items=12)
//   == {0: [-0.0, -inf, -inf, nan, nan, nan, inf, 1, 2**-126, -0.0, -0.0, 1.5 * 2**127 / 0.875]}
// LAUNCH: root(floats([0, -0.0, -1, inf, nan, 2**-126, 2**127, -inf]), items=2)
//   == {0: [0, -0.0, nan, inf, nan, 2**-63, 2**63.5, nan]}
