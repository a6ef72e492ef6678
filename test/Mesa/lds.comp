// RUN: %glsl %s cypress cayman
// GIVEN: noise(128)
// RESULT: (g[127 - i] + sum(g) + min(g) + 3 * max(g) + min(map(signed, g)) + 5 * max(map(signed, g))
//   + g[i] + 7 * (g[i] & 0xFF0 | 1) + 9 * (2 if i % 2 else i))
// EXECUTES: LDS_WRITE LDS_READ_RET GROUP_BARRIER LDS_ADD_RET LDS_MIN_UINT LDS_MAX_UINT LDS_MIN_INT
//   LDS_MAX_INT LDS_AND LDS_OR LDS_XOR_RET LDS_XCHG_RET LDS_CMP_XCHG_RET
// The conditions keep newer releases of Mesa from hoisting the barriers.
shared uint cells[128], own[128], sum, least, most;
shared int signed_least, signed_most;
void main() {
  uint a = given[i];
  cells[i] = own[i] = a;
  sum = most = 0;
  least = ~0u;
  signed_least = signed_most = 0;
  if (given[0] != given[1])
    barrier();
  uint total = cells[127 - i];
  atomicAdd(sum, a);
  atomicMin(least, a);
  atomicMax(most, a);
  atomicMin(signed_least, int(a));
  atomicMax(signed_most, int(a));
  total += atomicAdd(own[i], 0x1000);
  atomicAnd(own[i], 0xFF0);
  atomicOr(own[i], 1);
  total += 7 * atomicExchange(own[i], i);
  total += atomicCompSwap(own[i], i | 1u, 2) - i;
  total += 9 * atomicXor(own[i], 5);
  if (given[0] != given[1])
    barrier();
  result[i] = total + sum + least + 3 * most + signed_least + 5 * signed_most;
}
