// RUN: %execute %s

kernel void reorder(global uchar8 *v, global const uchar8 *order) {
  v[0] = shuffle(v[1], order[0]);
}

// LAUNCH: reorder(uchars(range(16)), uchars([7, 0, 9, 3, 3, 2, 6, 255]))
//   == {0: [15, 8, 9, 11, 11, 10, 14, 15, *range(8, 16)]}
