// RUN: %execute %s --not-on-mesa
kernel void plane(global float4 *out, global const float2 *at, read_only image2d_t image, sampler_t sampler) {
  out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]);
}
kernel void volume(global float4 *out, global const float4 *at, read_only image3d_t image, sampler_t sampler) {
  out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]);
}
// The card's filter weights have eight bits, so the places are on a coarse grid.
// LAUNCH: [k(zeros(256, "f"), floats((n + 0.5) / (16 if normalized else 4) for n in noise(256, -12, 30)),
//   Image(shape, size, pixels(noise(4 * prod(size), 0, 255))), Sampler(mode, linear, normalized),
//   items=64, within=2e-3) == POCL
//   for k, shape, size in [(plane, "2d", (4, 8, 1)), (volume, "3d", (4, 2, 4))] for pixels in (uchars, floats)
//   for linear in (False, True) for mode, normalized in [("edge", False), ("edge", True), ("clamp", False),
//   ("clamp", True), ("repeat", True), ("mirror", True)]]
