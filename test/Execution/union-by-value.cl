// RUN: %execute %s
// The bytes that one member leaves as padding belong to the other.
typedef union { struct { char c; int i; } padded; short words[4]; } either;
kernel void k(global short *out, either value) {
  for (int i = 0; i < 4; i++)
    out[i] = value.words[i];
}
// LAUNCH: k(zeros(4, "h"), Short(0x102, 0x304, 5, 6)) == {0: [0x102, 0x304, 5, 6]}
