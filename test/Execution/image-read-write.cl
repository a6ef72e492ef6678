// RUN: %execute %s --not-on-mesa

kernel void invert(read_only image2d_t src, sampler_t smp, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, 1.0f - read_imagef(src, smp, at));
}

// LAUNCH: invert(Image("2d", (5, 3, 1), uchars(range(60))), Sampler(),
//   Image("2d", (5, 3, 1), zeros(60, "B")), items=[5, 3]) == {2: range(255, 195, -1)}

kernel void shift(read_only image2d_t src, sampler_t smp, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, read_imagef(src, smp, at - 1) + read_imagef(src, at));
}

// LAUNCH: [shift(Image("2d", (48, 4, 1), floats(range(768))), Sampler(mode),
//   Image("2d", (48, 4, 1), zeros(768, "f")), items=[48, 4], group=[16, 4]) == POCL for mode in ("edge", "clamp")]
