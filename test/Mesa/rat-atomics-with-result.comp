// RUN: %glsl %s cypress cayman
// GIVEN: noise(128)
// RESULT: ((a := g[i]) + 3 * (b := (a + 77) % 2**32) + 5 * (c := min(b, 2**31 + i)) + 7 * (d := max(c, 2**30))
//   + 11 * (d & 0xFFFF) + 13 * (d & 0xFFFF | 9) + 17 * ((d & 0xFFFF | 9) ^ i) + 19 * i + 23 * (2 if i % 2 else i))
// EXECUTES: RAT_ADD_RTN RAT_MIN_UINT_RTN RAT_MAX_UINT_RTN RAT_AND_RTN RAT_OR_RTN RAT_XOR_RTN
//   RAT_XCHG_RTN RAT_CMPXCHG_INT_RTN WAIT_ACK
void main() {
  uint total = atomicAdd(given[i], 77);
  total += 3 * atomicMin(given[i], 0x80000000u + i);
  total += 5 * atomicMax(given[i], 0x40000000u);
  total += 7 * atomicAnd(given[i], 0xFFFF);
  total += 11 * atomicOr(given[i], 9);
  total += 13 * atomicXor(given[i], i);
  total += 17 * atomicExchange(given[i], i);
  total += 19 * atomicCompSwap(given[i], i | 1u, 2);
  result[i] = total + 23 * atomicAdd(given[i], 1);
}
