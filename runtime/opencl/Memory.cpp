// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The storage and the flags of memory objects.

#include "opencl/Memory.h"
#include <bit>

using namespace r600::opencl;

_cl_mem::~_cl_mem() { OnDestroy.run(); }

void _cl_mem::allocate(size_t Size) {
  Bytes = Size;
  Contents = std::make_shared<Store>(*Owner, Size);
  Device &First = *Owner->Devices.front();
  // With several cards, it is not known yet which of them will need it.
  if (Flags & CL_MEM_ALLOC_HOST_PTR)
    Contents->pinHostCopy(First);
  else if (Owner->Devices.size() == 1)
    Contents->addressOn(First);
  if (Host)
    Contents->useHostMemory(Host->data());
}

void _cl_mem::share(size_t Origin, size_t Size) {
  Contents = Parent->Contents;
  Offset = Parent->Offset + Origin;
  Bytes = Size;
  if (Parent->Host)
    Host = Place::onHost(Parent->Host->data() + Origin, Size, Size);
}

Place _cl_mem::place() const {
  if (Type == CL_MEM_OBJECT_BUFFER)
    return {Offset};
  return {Offset, Image.rowBytes(), Image.sliceBytes()};
}

namespace r600::opencl {

cl_mem_flags checkMemoryFlags(cl_mem_flags Flags, const void *HostPointer,
                              const Memory *Parent) {
  constexpr cl_mem_flags Access =
      CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  constexpr cl_mem_flags HostAccess =
      CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
  constexpr cl_mem_flags Origin =
      CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  // This one is valid, but only means something in a query for image formats.
  constexpr cl_mem_flags Ignored = CL_MEM_KERNEL_READ_AND_WRITE;
  require(!(Flags & ~(Access | HostAccess | Ignored | (Parent ? 0 : Origin))) &&
              std::popcount(Flags & Access) <= 1 &&
              std::popcount(Flags & HostAccess) <= 1 &&
              (!(Flags & CL_MEM_USE_HOST_PTR) ||
               (Flags & Origin) == CL_MEM_USE_HOST_PTR),
          CL_INVALID_VALUE);
  require(!HostPointer ==
              !(Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)),
          CL_INVALID_HOST_PTR);
  if (!Parent)
    return Flags;

  // A view may take away access, but not add any.
  for (cl_mem_flags Group : {Access, HostAccess}) {
    cl_mem_flags Own = Flags & Group;
    cl_mem_flags Inherited = Parent->Flags & Group;
    require(!Own || !Inherited || Own == Inherited ||
                Inherited == CL_MEM_READ_WRITE || Own == CL_MEM_HOST_NO_ACCESS,
            CL_INVALID_VALUE);
    Flags |= Own ? 0 : Inherited;
  }
  return Flags | (Parent->Flags & Origin);
}

Ref<Memory> makeMemory(cl_context C, const cl_mem_properties *Properties,
                       cl_mem_flags Flags, void *HostPointer, Memory *Parent) {
  Ref<Memory> M = new Memory;
  M->Owner = &valid(C);
  require(!Properties || *Properties == 0, CL_INVALID_PROPERTY);
  M->Properties = copyProperties(Properties);
  M->Flags = checkMemoryFlags(Flags, HostPointer, Parent);
  M->Parent = Parent;
  if (Flags & CL_MEM_USE_HOST_PTR)
    M->Host = Place::onHost(HostPointer);
  return M;
}

Memory &validBuffer(cl_mem Handle) {
  require(valid(Handle).Type == CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
  return *Handle;
}

Memory &validImage(cl_mem Handle) {
  require(valid(Handle).Type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
  return *Handle;
}

} // namespace r600::opencl
