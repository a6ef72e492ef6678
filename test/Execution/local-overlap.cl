// RUN: %execute %s

kernel void k(global int *o, local int *l) {
  local int s[16];
  s[o[0]] = 1;
  l[o[1]] = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  o[2] = s[o[3]] + l[o[4]];
}

// LAUNCH: k(zeros(5), Local(64)) == {0: [0, 0, 3, 0, 0]}
