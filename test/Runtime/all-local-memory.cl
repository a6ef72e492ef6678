// A local argument can take all that the device reports, also on Cayman.
// DEFINE: %{launch} = reverse --global=8 --local=4 --print=v 1,2,3,4,5,6,7,8
// RUN: for chip in cypress cayman; do for count in 16 8160 8192; do \
// RUN:   clover-run --chip=$chip %s %{launch} local:$count $count | grep -x 'v = 4 3 2 1 8 7 6 5' || exit; done; done
// RUN: not clover-run --chip=cayman %s %{launch} local:8193 4 2>&1 | grep 'needs 32772 bytes of local memory'

// So can one that was compiled offline.
// RUN: %clover -mcpu=cayman %s -o %t
// RUN: clover-run %t %{launch} local:8192 8192 | grep -x 'v = 4 3 2 1 8 7 6 5'

kernel void reverse(global int *v, local int *tile, int count) {
  tile[count - 1 - get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[count - 4 + get_local_id(0)];
}
