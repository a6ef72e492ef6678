// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The storage of memory objects.

#include "objects/Memory.h"

using namespace r600::opencl;

void MappingList::add(const Mapping &Made) {
  std::lock_guard Guard(Lock);
  ByPointer.emplace(Made.Host.data(), Made);
  ++Count;
  Writable += Made.IsWritable;
}

Mapping MappingList::take(const void *Pointer) {
  std::lock_guard Guard(Lock);
  auto Found = ByPointer.lower_bound(Pointer);
  require(Found != ByPointer.end() && Found->first == Pointer, CL_INVALID_VALUE,
          "%p is not a mapping of this object", Pointer);
  --Count;
  Writable -= Found->second.IsWritable;
  return ByPointer.extract(Found).mapped();
}

_cl_mem::~_cl_mem() { OnDestroy.run(); }

void _cl_mem::allocate(size_t Size) {
  Bytes = Size;
  Contents = std::make_shared<Store>(*Owner, Size);
  Device &First = *Owner->Devices.front();
  // With several cards, it is not known yet which of them will need it.
  if (Flags & CL_MEM_ALLOC_HOST_PTR)
    Contents->pinHostCopy(First);
  else if (Owner->Devices.size() == 1)
    Contents->copyOn(First);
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
    return {nullptr, Offset};
  return {nullptr, Offset, Image.rowBytes(), Image.sliceBytes()};
}
