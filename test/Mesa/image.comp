// RUN: %glsl %s cypress cayman
// TEXTURE
// GIVEN: noise(64)
// RESULT: ~g[63 - i % 64]
// EXECUTES: RAT_STORE_TYPED RAT_NOP_RTN
layout(binding = 0, rgba8) coherent uniform image2D target;
void main() {
  if (i < 64)
    imageStore(target, ivec2(i % 8, i / 8), unpackUnorm4x8(~given[i]));
  memoryBarrier();
  barrier();
  result[i] = packUnorm4x8(imageLoad(target, 7 - ivec2(i % 8, i / 8 % 8)));
}
