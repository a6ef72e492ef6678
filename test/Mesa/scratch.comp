// Mesa's compute shaders use scratch memory and never bind its ring. The card
// gets that far only if the code keeps all other rules.
// RUN: not %glsl %s cypress 2>&1 | FileCheck %s
// RUN: not %glsl %s cayman 2>&1 | FileCheck %s
// CHECK: the scratch ring was never bound [unbound]
// GIVEN: noise(128, 600)
// RESULT: g[g[i] % 128] + i
// EXECUTES: MEM_SCRATCH
void main() {
  uint array[600];
  for (uint n = 0; n < 600; n++)
    array[n] = given[n % 128] + i;
  result[i] = array[given[i]];
}
