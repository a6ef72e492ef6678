// A median filter, which sorts a private array.
// RUN: %python -m planted %s
// LAUNCH: k(zeros(64), ints(noise(68, 0, 99)), ints(range(100)), Int(5),
//           items=64, group=32) == POCL
kernel void k(global int *out, global int *in, constant int *curve, int width) {
  int window[5], id = get_global_id(0);
  for (int i = MISTAKE == 1; i < width + (MISTAKE == 2); i++)
    window[i] = in[id + i - (MISTAKE == 3)]; // 2 index, 3 index
  for (int i = 1; i < width; i++)
    for (int j = i; j > -(MISTAKE == 4); j--)
      if (window[j - 1] > window[j]) { // 1 uninitialized, 4 index
        int larger = window[j - 1];
        window[j - 1] = window[j];
        window[j] = larger;
      }
  int middle;
  if (MISTAKE != 5 || id % 2)
    middle = width / 2;
  int median = window[middle];                     // 5 uninitialized
  out[id] = curve[median * (MISTAKE == 6 ? 2 : 1)]; // 6 index
}
