// RUN: %execute %s

// A returned struct is one value, which holds its vectors across branches.
typedef struct { int a; char4 b[3]; short2 c; } S;

S pick(S x, S y, int first) {
  for (int i = 0; i < first; i++)
    x.b[i % 3] += y.b[1];
  if (first)
    return x;
  return y;
}

kernel void k(global S *s) {
  int n = get_global_id(0);
  s[n + 4] = pick(s[n], pick(s[3], s[2], n & 1), n);
}

// LAUNCH: k(ints(noise(40, 0, 1 << 30)), items=4) == POCL

S load(S *p, S unused) { return *p; }

kernel void into_private(global S *o) {
  int n = get_global_id(0);
  S s[2] = {o[0], o[1]};
  s[0] = load(&s[n & 1], s[n >> 1]);
  o[n + 2] = s[n >> 1];
}

// LAUNCH: into_private(ints(noise(30, 0, 1 << 30)), items=4) == POCL
