// RUN: %glsl %s cypress cayman
// TEXTURE
// GIVEN: noise(64)
// RESULT: ((g[i % 64] >> 8 & 255) + ((g[i % 64] & 255) + 3 * (g[i % 64 & 56 | (i + 1) % 8] & 255)) / 4) / 255
// WITHIN: 0.003
// EXECUTES: LD SAMPLE_L
layout(binding = 0) uniform sampler2D source;
void main() {
  ivec2 at = ivec2(i % 8, i / 8 % 8);
  result[i] = floatBitsToUint(texelFetch(source, at, 0).g
                              + textureLod(source, (at + vec2(1.25, 0.5)) / 8, 0).r);
}
