// Each inlined call has an array, and one is live at a time.
float nearest(global const float *scene, float from) {
  float stack[112];
  int top = 0;
  for (stack[top++] = from; top > 0 && top < 111; from += stack[--top])
    for (int i = 0; i < 2 && scene[top + i] > from; i++)
      stack[top++] = scene[top];
  return from;
}

kernel void k(global float *out, global const float *scene) {
  float light = get_global_id(0);
  for (int bounce = 0; bounce < out[0]; bounce++) {
#pragma unroll
    for (int ray = 0; ray < 27; ray++)
      light += nearest(scene, light + ray);
  }
  out[get_global_id(0)] = light;
}
