// RUN: %glsl %s cypress cayman
// GIVEN: noise(128, 12)
// RESULT: (1000 if g[i] == g[127 - i] else g[g[127 - i]] + i)
// EXECUTES: MOVA_INT relative
void main() {
  uint array[12];
  for (uint n = 0; n < 12; n++)
    array[n] = given[n] + i;
  array[given[i]] = 1000;
  result[i] = array[given[127 - i]];
}
