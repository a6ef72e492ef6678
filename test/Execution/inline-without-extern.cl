// RUN: %execute %s

inline float wave(float x) { return sin(x) * cos(3.0f * x) + tan(x); }
kernel void sample(global float *v) {
  size_t i = get_global_id(0);
  v[i] = wave(v[i]) + wave(v[i] + 1.0f);
}

// LAUNCH: sample(floats([0.25]), ulps=16)
//   == {0: [fsum(sin(x) * cos(3 * x) + tan(x) for x in (0.25, 1.25))]}
