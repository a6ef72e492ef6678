// Nested as they stand, these would overflow the control-flow stack.
// RUN: %execute %s --chips=cypress,cayman,cedar --not-on-mesa

#define X4(s) s s s s
#define X1280(s) X4(X4(X4(X4(X4(s) s))))

kernel void returns(global uint *p) {
  uint id = get_global_id(0), x = id;
  X1280(x = x * 5 + 1; if (x % 701 == 0) return; p[id] = x;)
}

// LAUNCH: returns(zeros(70, "I"), items=70) == POCL

kernel void in_a_loop(global uint *p, uint n) {
  uint id = get_global_id(0), x = id;
  for (uint i = 0; i < n; i++) {
    X4(X4(X4(x = x * 5 + 1; if (x % 61 == 0) continue; if (x % 997 == 0) break;
             if (x % 1999 == 0) return; p[id] += x;)))
  }
  p[id] ^= 0x55;
}

// LAUNCH: in_a_loop(zeros(200, "I"), Uint(9), items=200, group=50) == POCL
