// RUN: %glsl %s cypress cayman
// GIVEN: noise(128)
// RESULT: sum(g[(x + y + z) % 128] + (g[z] if g[i] >> z & 1 else -g[y])
//   for x in range(g[i] % 5) if g[i] >> 8 + x & 3
//   for y in range(min(g[x] % 7, g[i] % 11))
//   for z in range(g[(i + y) % 128] % 4) if g[i] >> 20 + z & 1)
// EXECUTES: LOOP_START_DX10 LOOP_END LOOP_BREAK JUMP ELSE POP ALU_PUSH_BEFORE
// EXECUTES-cayman: PUSH
void main() {
  for (uint x = 0; x < given[i] % 5; x++) {
    if ((given[i] >> 8 + x & 3u) == 0)
      continue;
    for (uint y = 0; y < given[x] % 7; y++) {
      if (y == given[i] % 11)
        break;
      for (uint z = 0; z < given[(i + y) % 128] % 4; z++)
        if ((given[i] >> 20 + z & 1u) != 0) {
          if ((given[i] >> z & 1u) != 0)
            result[i] += given[z];
          else
            atomicAdd(result[i], -given[y]);
          memoryBarrier();
          result[i] += given[(x + y + z) % 128];
        }
    }
  }
}
