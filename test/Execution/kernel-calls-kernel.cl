// RUN: %execute %s
typedef struct { int scale; char bias; } line;
kernel void inner(global int *out, line l) { out[get_global_id(0)] = l.scale * get_global_id(0) + l.bias; }
kernel void outer(global int *out) { inner(out + 1, (line){3, -1}); }
// LAUNCH: [inner(zeros(2), pack("ib3x", 5, 1), items=2) == {0: [1, 6]}, outer(zeros(3), items=2) == {0: [0, -1, 2]}]
