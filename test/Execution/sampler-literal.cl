// RUN: %execute %s --not-on-mesa

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void first_row(read_only image2d_t src, global float4 *out) {
  int x = get_global_id(0);
  out[x] = read_imagef(src, nearest, (int2)(x, 0));
}

// LAUNCH: first_row(Image("2d", (2, 2, 1), floats(range(1, 17))), zeros(12, "f"), items=3)
//   == {1: [*range(1, 9), 0, 0, 0, 0]}
