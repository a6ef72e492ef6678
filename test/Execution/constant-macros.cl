// RUN: %execute %s --no-spir
// OpenCL C says that these are constant expressions.
constant float table[] = {NAN, INFINITY, HUGE_VALF, MAXFLOAT, FLT_MIN, FLT_EPSILON};

kernel void k(global float *p) { p[get_global_id(0)] = table[get_global_id(0)]; }

// LAUNCH: k(zeros(6, "f"), items=6) == {0: [nan, inf, inf, (2 - 2**-23) * 2**127, 2**-126, 2**-23]}
