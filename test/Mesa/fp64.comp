// RUN: %glsl %s cayman
// Mesa emulates doubles on Cypress.
// GIVEN: [bits(random.uniform(1, 2)) for _ in range(256)]
// RESULT: bits(((a := real(g[i])) * (b := real(g[i + 128])) + 2**-40 * b) % 2**-24 * 2**24
//   + (a * b + 2**-40 * b < 2) + 2 * (a >= 1.5) + 4 * (floor(a * 2) == floor(b * 2)))
// EXECUTES: ADD_64 MUL_64 FMA_64 SETGT_64 SETGE_64 SETE_64 FLT32_TO_FLT64 FLT64_TO_FLT32
void main() {
  precise double a = uintBitsToFloat(given[i]), b = uintBitsToFloat(given[i + 128]);
  precise double sum = fma(a, b, b * (1.0lf / 1099511627776.0lf));
  precise double total = fract(sum * 16777216) + (sum < 2 ? 1 : 0) + (a >= 1.5 ? 2 : 0)
      + (floor(a * 2) == floor(b * 2) ? 4 : 0);
  result[i] = floatBitsToUint(float(total));
}
