// Runs the kernel of a sweep on the host: program ITEMS OUTPUT-BYTES. It reads
// the file "in", and writes "out".

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void sweep(char *out, char *in);

static size_t item;

__attribute__((overloadable)) size_t get_global_id(unsigned axis) {
  return item;
}

bool __clover_is_cayman(void) { return true; }

static char *map(int file) {
  char *bytes = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE,
                     MAP_SHARED, file, 0);
  if (bytes == MAP_FAILED)
    abort();
  return bytes;
}

int main(int argc, char **argv) {
  int output = open("out", O_RDWR | O_CREAT, 0600);
  if (argc != 3 || ftruncate(output, atol(argv[2])) != 0)
    return EXIT_FAILURE;
  char *out = map(output);
  char *in = map(open("in", O_RDWR));
  for (size_t items = atol(argv[1]); item != items; ++item)
    sweep(out, in);
}
