// RUN: %glsl %s cypress cayman
// GIVEN: [x >> n % 32 | 2 for n, x in enumerate(noise(128))]
// RESULT: ((a := g[i]).bit_count() + 64 * (a.bit_length() - 1) + 4096 * ((a & -a).bit_length() - 1)
//   ^ int(f"{a:032b}"[::-1], 2) ^ (a >> i % 16) % 2**(i % 9) << 3
//   ^ signed(a >> i % 16 << 26) >> 26 ^ (a & ~(31 << i % 20) | i % 32 << i % 20))
// EXECUTES: BCNT_INT FFBH_UINT FFBL_INT BFREV_INT BFE_UINT BFE_INT BFI_INT
void main() {
  uint a = given[i];
  int n = int(i);
  result[i] = bitCount(a) + 64 * findMSB(a) + 4096 * findLSB(a) ^ bitfieldReverse(a)
      ^ bitfieldExtract(a, n % 16, n % 9) << 3 ^ bitfieldExtract(int(a), n % 16, 6)
      ^ bitfieldInsert(a, i, n % 20, 5);
}
