// RUN: %execute %s --not-on-mesa

kernel void invert(read_only image2d_t src, sampler_t smp, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, 1.0f - read_imagef(src, smp, at));
}

// LAUNCH: invert(Image("2d", (5, 3, 1), uchars(range(60))), Sampler(),
//   Image("2d", (5, 3, 1), zeros(60, "B")), items=[5, 3]) == {2: range(255, 195, -1)}
