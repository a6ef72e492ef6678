// RUN: %execute %s
kernel void narrow(global half *out, global const float4 *in) {
  vstorea_half4(in[0], 0, out);
  vstore_half(in[1].x, 4, out);
  vstore_half_rtz(in[1].y, 5, out);
}
kernel void widen(global float *out, global const half *in, int pick) {
  out[0] = vload_half(pick ? 1 : 2, in);
  vstore3(vload_half3(0, in), 0, out + 1);
}
// LAUNCH: narrow(zeros(6, "e"), floats([1, -2.5, 65504, 0.1, 2049.5, 2049.5, 0, 0]))
//   == {0: [1, -2.5, 65504, 0.1, 2050, 2048]}
// LAUNCH: widen(zeros(4, "f"), halfs([0.5, -3, 2**-24, 0]), Int(1)) == {0: [-3, 0.5, -3, 2**-24]}
