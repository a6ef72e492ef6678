// Runs a kernel on the host. Each work-item is a coroutine, which yields at a
// barrier.

#include <stdbool.h>
#include <ucontext.h>

enum { MaxItems = 256, StackBytes = 1 << 18 };
typedef void Kernel(void *, void *, void *);

static ucontext_t Scheduler, Items[MaxItems];
static char Stacks[MaxItems][StackBytes];
static unsigned Group, GroupSize, Item;
static bool HasEnded[MaxItems];
static Kernel *Current;
static void **Arguments;

unsigned host_local_id(void) { return Item; }
unsigned host_group_id(void) { return Group; }
unsigned host_global_id(void) { return (Group * GroupSize) + Item; }
void host_barrier(void) { swapcontext(&Items[Item], &Scheduler); }

static void runItem(void) {
  Current(Arguments[0], Arguments[1], Arguments[2]);
  HasEnded[Item] = true;
}

void run_groups(Kernel *Code, void **Buffers, unsigned Groups, unsigned Size) {
  Current = Code;
  Arguments = Buffers;
  GroupSize = Size;
  for (Group = 0; Group != Groups; ++Group) {
    for (Item = 0; Item != Size; ++Item) {
      getcontext(&Items[Item]);
      Items[Item].uc_stack =
          (stack_t){.ss_sp = Stacks[Item], .ss_size = StackBytes};
      Items[Item].uc_link = &Scheduler;
      makecontext(&Items[Item], runItem, 0);
      HasEnded[Item] = false;
    }
    // All items pass the same barriers, so they end in the same round.
    while (!HasEnded[0])
      for (Item = 0; Item != Size; ++Item)
        swapcontext(&Scheduler, &Items[Item]);
  }
}
