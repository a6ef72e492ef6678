// RUN: %glsl %s cypress cayman
// GIVEN: noise(128)
// RESULT: [sum(g), max(g), sum(1 << n for n in {x % 32 for x in g[:9]})][i] if i < 3 else 0
// EXECUTES: RAT_ADD RAT_MAX_UINT RAT_OR
void main() {
  atomicAdd(result[0], given[i]);
  atomicMax(result[1], given[i]);
  if (i < 9)
    atomicOr(result[2], 1u << given[i] % 32);
}
