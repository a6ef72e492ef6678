// A launch that is cut into several dispatches gives each work-item its own ids.
// On a Radeon time cuts it too, into planes, rows and parts of rows.

// RUN: unset R600_CLOVER_TIMEOUT
// RUN: for chip in cypress cayman cedar; do for size in 66000,2,1 1,66000,2 2,1,66000 37,11,23; do \
// RUN:   for run in "clover-run --chip=$chip" "clover-vgpu --chip=$chip clover-run --chip=drm"; do \
// RUN:     $run %s ids --global=$size --local=1,1,1 --offset=5,6,7 --print=wrong \
// RUN:       zeros:132000 zeros:2 5,6,7 | grep -x "wrong = 0 $((${size//,/*}))" || exit; done; done; done

// The driver needs no help from the compiler, so Mesa's binaries and older ones are cut as well.

// RUN: clover-run %golden/multi.cypress.bin zeta --global=132000 --local=2 zeros:132000 \
// RUN:   | tr " " "\n" | grep -c -x 2 | grep -x 132000
// RUN: clover-run %S/../Inputs/format-2/uses.bin early --global=132000 --local=2 --print=out \
// RUN:   zeros:132000 7 | tr ' ' '\n' | grep -c -x 7 | grep -x 132000

// RUN: not clover-run %s ids --global=4294967295,4294967295,2 --local=1,1,1 1 1 0,0,0 2>&1 \
// RUN:   | grep 'too many work-groups'

constant uint weights[] = {1, 1, 1};

// Counts the work-items that find something wrong, and all of them.
kernel void ids(global uint *seen, global uint *wrong, uint3 offset) {
  uint offsets[] = {offset.x, offset.y, offset.z}, place = 0;
  bool is_right = true;
#pragma nounroll
  for (int axis = get_work_dim() - 1; axis >= 0; axis--) {
    uint group = get_group_id(axis) * weights[axis];
    is_right &= group < get_num_groups(axis) && get_global_offset(axis) == offsets[axis] &&
                get_global_id(axis) == group + offsets[axis];
    place = place * get_global_size(axis) + group;
  }
  if (!is_right || seen[place]++ != 0)
    atomic_inc(&wrong[0]);
  atomic_inc(&wrong[1]);
}
