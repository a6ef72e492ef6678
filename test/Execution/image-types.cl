// RUN: %execute %s --not-on-mesa
#define COPY(name, type, at)                                                   \
  kernel void name(read_only type from, write_only type to) {                  \
    int4 id = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0); \
    write_imagei(to, at, read_imagei(from, at) * 2 + get_image_width(from));   \
  }
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
COPY(line, image1d_t, id.x)
COPY(buffer, image1d_buffer_t, id.x)
COPY(lines, image1d_array_t, id.xy)
COPY(plane, image2d_t, id.xy)
COPY(planes, image2d_array_t, id)
COPY(volume, image3d_t, id)
// LAUNCH: [k(Image(shape, size, ints(range(4 * prod(size)))), Image(shape, size, zeros(4 * prod(size))),
//   items=list(size)) == {1: range(5, 8 * prod(size) + 5, 2)} for k, shape, size in [
//   (line, "1d", (5, 1, 1)), (buffer, "1d_buffer", (5, 1, 1)), (lines, "1d_array", (5, 3, 1)),
//   (plane, "2d", (5, 3, 1)), (planes, "2d_array", (5, 3, 2)), (volume, "3d", (5, 3, 2))]]
