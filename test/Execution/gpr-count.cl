// RUN: %execute %s --flags=-Wno-clover-group-size

kernel void k(global int *o, int n) {
  int a[60];
  int g = get_global_id(0);
  for (int i = 0; i < n; i++)
    a[i] = i * g;
  o[g] = a[g % 60];
}

// LAUNCH: k(zeros(200), Int(60), items=200, group=100) == {0: [g % 60 * g for g in range(200)]}
