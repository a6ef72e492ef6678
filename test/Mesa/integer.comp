// RUN: %glsl %s cypress cayman
// GIVEN: noise(256)
// RESULT: ((a := g[i]) + (b := g[i + 128]) ^ a - b ^ (a & ~b | b >> 3) ^ a << (b & 31)
//   ^ signed(a) >> (b >> 27) ^ min(a, b) + 3 * max(signed(a), signed(b))
//   ^ max(a, b) - min(signed(a), signed(b)) ^ a * b >> 32 ^ signed(a) * signed(b) >> 32
//   ^ a * b ^ (a + b >> 32) + 2 * (a < b) ^ a // (b >> 20 | 1))
// EXECUTES: ADD_INT SUB_INT AND_INT OR_INT XOR_INT NOT_INT LSHL_INT LSHR_INT
//   ASHR_INT MIN_UINT MAX_UINT MIN_INT MAX_INT MULLO_INT MULHI_UINT MULHI_INT
void main() {
  uint a = given[i], b = given[i + 128], high, low, carry, borrow;
  int signed_high, signed_low;
  umulExtended(a, b, high, low);
  imulExtended(int(a), int(b), signed_high, signed_low);
  result[i] = uaddCarry(a, b, carry) ^ usubBorrow(a, b, borrow) ^ (a & ~b | b >> 3) ^ a << (b & 31u)
      ^ int(a) >> (b >> 27) ^ min(a, b) + 3 * max(int(a), int(b))
      ^ max(a, b) - min(int(a), int(b)) ^ high ^ signed_high
      ^ low ^ carry + 2 * borrow ^ a / (b >> 20 | 1u);
}
