kernel void k(global float4 *forces, const global float4 *bodies) {
  float4 own = bodies[get_global_id(0)], force = 0;
  for (int i = 0; i < get_global_size(0); i++) {
    float4 way = bodies[i] - own;
    float inverse = rsqrt(way.x * way.x + way.y * way.y + way.z * way.z + 0.01f);
    force.xyz += way.xyz * (bodies[i].w * inverse * inverse * inverse);
  }
  forces[get_global_id(0)] = force;
}
