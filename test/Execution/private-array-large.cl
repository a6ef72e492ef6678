// RUN: %execute %s --not-on-mesa

kernel void most_common(global const uchar *in, global int *out, int n) {
  int seen[256];
  for (int i = 0; i < 256; i++) seen[i] = 0;
  for (int i = 0; i < n; i++) seen[in[i]]++;
  out[get_global_id(0)] = seen[in[get_global_id(0)]];
}

// LAUNCH: most_common(uchars([i * i for i in range(300)]), zeros(70), Int(300), items=70)
//   == {1: [[i * i % 256 for i in range(300)].count(g * g % 256) for g in range(70)]}
