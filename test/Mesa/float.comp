// RUN: %glsl %s cypress cayman
// GIVEN: [bits(random.uniform(-50, 50)) for _ in range(256)]
// RESULT: ((a := real(g[i])) * (b := real(g[i + 128])) + floor(a) - ceil(b) + round(a * 2) + trunc(b)
//   + a % 1 + max(a, -b) + min(abs(a), b) + (7 if a < b else 0) + (3 if a >= 9 else b)
//   + int(a) // 2 + int(abs(b)) // 2)
// WITHIN: 1e-3
// EXECUTES: ADD MULADD_IEEE FLOOR CEIL RNDNE TRUNC FRACT MAX_DX10 MIN_DX10
//   SETGT_DX10 SETGE_DX10 CNDE_INT FLT_TO_INT FLT_TO_UINT INT_TO_FLT UINT_TO_FLT
void main() {
  float a = uintBitsToFloat(given[i]), b = uintBitsToFloat(given[i + 128]);
  result[i] = floatBitsToUint(a * b + floor(a) - ceil(b) + roundEven(a * 2) + trunc(b)
      + fract(a) + max(a, -b) + min(abs(a), b) + (a < b ? 7 : 0) + (a >= 9 ? 3 : b)
      + float(int(a) >> 1) + float(uint(abs(b)) >> 1));
}
