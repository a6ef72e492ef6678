// RUN: %execute %s --not-on-mesa

kernel void k(global int *o, int n) {
  int i = o[0];
  if (o[9])
    goto b;
a:
  if (o[i++] > n)
    goto c;
  o[i] = 1;
b:
  if (o[i += 2] < n)
    goto a;
  o[i] = 3;
c:
  if (o[i ^= 5] == n)
    goto b;
}

// LAUNCH: [k(ints([10, *[0] * 8, entry] + noise(150, 0, 8) + [6] * 32), Int(5)) == POCL
//   for entry in (0, 1) for _ in range(8)]

kernel void self_loop(global int *o, int enter, int again) {
  int fuel = 8;
  if (enter && fuel-- > 0)
    goto right;
left:
  if (fuel-- > 0)
    goto left;
right:
  if (again && fuel-- > 0)
    goto left;
  *o = fuel;
}

// LAUNCH: [self_loop(ints([0]), Int(enter), Int(again)) == POCL for enter in (0, 1) for again in (0, 1)]
