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

// Away from zero, anything tiny is the least half.
kernel void tiny(global half *out, global const float4 *in) {
  vstore_half4_rtp(*in, 0, out);
  vstore_half4_rtn(*in, 1, out);
  vstore_half4_rte(*in, 2, out);
}
// LAUNCH: tiny(zeros(12, "e"), floats([1e-29, -2**-25, 1.5 * 2**-25, 0]))
//   == {0: [2**-24, -0.0, 2**-24, 0, 0, -2**-24, 0, 0, 0, -0.0, 2**-24, 0]}
