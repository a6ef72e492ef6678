// RUN: %execute %s --not-on-mesa

kernel void area(read_only image2d_t im, global int *out) {
  out[0] = get_image_width(im) * get_image_height(im);
}

// LAUNCH: area(Image("2d", (5, 3, 1), zeros(60, "f")), zeros(1)) == {1: [15]}
