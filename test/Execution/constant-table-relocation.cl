// RUN: %execute %s

constant int days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
kernel void month_length(global int *v) {
  v[get_global_id(0)] = days[v[get_global_id(0)]];
}

// LAUNCH: month_length(ints([0, 1, 3, 11]), items=4) == {0: [31, 28, 30, 31]}
