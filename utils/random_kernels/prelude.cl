// The built-ins that random kernels call, for the host, from their definitions
// in the OpenCL C specification.

#define BUILTIN static __attribute__((overloadable))

#define INTEGER(T, U, Wide, Bits, Least, Most)                                 \
  BUILTIN T host_min(T a, T b) { return a < b ? a : b; }                       \
  BUILTIN T host_max(T a, T b) { return a > b ? a : b; }                       \
  BUILTIN T host_popcount(T a) { return __builtin_popcountl((U)a); }           \
  BUILTIN T host_clz(T a) { return __builtin_clzg((U)a, Bits); }               \
  BUILTIN T host_mul_hi(T a, T b) { return (Wide)a * b >> Bits; }              \
  BUILTIN T host_rotate(T a, T b) {                                            \
    return (U)a << (b & (Bits - 1)) | (U)a >> (-(U)b & (Bits - 1));            \
  }                                                                            \
  BUILTIN T host_add_sat(T a, T b) {                                           \
    Wide sum = (Wide)a + b;                                                    \
    return sum < Least ? Least : sum > Most ? Most : sum;                      \
  }

INTEGER(char, uchar, long, 8, CHAR_MIN, CHAR_MAX)
INTEGER(uchar, uchar, ulong, 8, 0, UCHAR_MAX)
INTEGER(short, ushort, long, 16, SHRT_MIN, SHRT_MAX)
INTEGER(ushort, ushort, ulong, 16, 0, USHRT_MAX)
INTEGER(int, uint, long, 32, INT_MIN, INT_MAX)
INTEGER(uint, uint, ulong, 32, 0, UINT_MAX)
INTEGER(long, ulong, __int128, 64, LONG_MIN, LONG_MAX)
INTEGER(ulong, ulong, unsigned __int128, 64, 0, ULONG_MAX)

#define min host_min
#define max host_max
#define popcount host_popcount
#define clz host_clz
#define mul_hi host_mul_hi
#define rotate host_rotate
#define add_sat host_add_sat

uint host_local_id(void), host_group_id(void), host_global_id(void);
void host_barrier(void);
#define get_local_id(axis) host_local_id()
#define get_group_id(axis) host_group_id()
#define get_global_id(axis) host_global_id()
#define barrier(flags) host_barrier()
