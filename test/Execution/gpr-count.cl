// RUN: %execute %s --chips=cypress,barts,cayman,caicos

kernel void k(global int *o, int n) {
  int a[48];
  int g = get_global_id(0);
  for (int i = 0; i < n; i++)
    a[i] = i * g;
  o[g] = a[g % 48];
}

// LAUNCH: k(zeros(200), Int(48), items=200, group=100) == {0: [g % 48 * g for g in range(200)]}
