#include "start.h"

kernel void fill(global int *out, int factor) {
  int i = get_global_id(0);
  out[i] = factor * (START + i) * (START + i);
}
