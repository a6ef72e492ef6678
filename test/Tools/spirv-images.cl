// SPIR-V has instructions for both queries, and counts their answers from 0.
// RUN: clover-spirv %s -o %t.spv && spirv-dis %t.spv | FileCheck --implicit-check-not=Import %s
// CHECK: OpExtInstImport
// CHECK-DAG: OpImageQueryOrder
// CHECK-DAG: OpImageQueryFormat
// RUN: clover-run %t.spv k zeros:1 1x1:range:4 | grep -x 'out = 3'

// It needs no tool on the path.
// RUN: env PATH=/absent %build/bin/clover-spirv %s -o - | cmp - %t.spv
// RUN: env PATH=/absent %build/bin/clang -target r600-clover -w %t.spv -o %t

kernel void k(global int *out, image2d_t image) {
  *out = (get_image_channel_order(image) == CLK_RGBA) + 2 * (get_image_channel_data_type(image) == CLK_FLOAT);
}
