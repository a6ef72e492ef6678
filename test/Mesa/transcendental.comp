// RUN: %glsl %s cypress cayman
// GIVEN: [bits(random.uniform(0.25, 6)) for _ in range(128)]
// RESULT: sin(a := real(g[i])) + cos(a * 3) + 2**a + log2(a) + sqrt(a) + 1 / (a + 1) + (a + 2)**-0.5
// WITHIN: 1e-4
// EXECUTES: SIN COS EXP_IEEE LOG_CLAMPED SQRT_IEEE RECIP_IEEE RECIPSQRT_IEEE
void main() {
  float a = uintBitsToFloat(given[i]);
  result[i] = floatBitsToUint(sin(a) + cos(a * 3) + exp2(a) + log2(a) + sqrt(a)
                              + 1 / (a + 1) + inversesqrt(a + 2));
}
