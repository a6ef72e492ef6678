// RUN: %execute %s
typedef struct { char tag; global int *to; int value; } order;
__attribute__((noinline)) void carry_out(order *list, int count) {
  for (int i = 0; i < count; i++)
    *list[i].to = list[i].value;
}
kernel void k(global int *a, global int *b, int count) {
  order list[4];
  for (int i = 0; i < count; i++)
    list[i] = (order){i, (i & 1 ? a : b) + i, i + 5};
  list[0] = list[count - 1];
  carry_out(list, count);
}
// LAUNCH: k(zeros(4), zeros(4), Int(4)) == {0: [0, 6, 0, 8], 1: [0, 0, 7, 0]}
