// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Buffers, and what they share with images.

#include "api/Entry.h"
#include <bit>

namespace r600::opencl {

/// Checks a new object's flags, and adds those that it inherits.
static cl_mem_flags checkMemoryFlags(cl_mem_flags Flags,
                                     const void *HostPointer,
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
          CL_INVALID_VALUE,
          "the flags 0x%lx are unknown here, or contradict each other", Flags);
  require(
      !HostPointer == !(Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)),
      CL_INVALID_HOST_PTR, "the host pointer is %p, but the flags 0x%lx %s one",
      HostPointer, Flags, HostPointer ? "do not ask for" : "need");
  if (!Parent)
    return Flags;

  // A view may take away access, but not add any.
  for (cl_mem_flags Group : {Access, HostAccess}) {
    cl_mem_flags Own = Flags & Group;
    cl_mem_flags Inherited = Parent->Flags & Group;
    require(!Own || !Inherited || Own == Inherited ||
                Inherited == CL_MEM_READ_WRITE || Own == CL_MEM_HOST_NO_ACCESS,
            CL_INVALID_VALUE,
            "the flags 0x%lx allow more than the 0x%lx of the buffer below",
            Own, Inherited);
    Flags |= Own ? 0 : Inherited;
  }
  return Flags | (Parent->Flags & Origin);
}

Ref<Memory> makeMemory(cl_context C, const cl_mem_properties *Properties,
                       cl_mem_flags Flags, void *HostPointer, Memory *Parent) {
  Ref<Memory> M = new Memory;
  M->Owner = &valid(C);
  require(!Properties || *Properties == 0, CL_INVALID_PROPERTY,
          "no property of a memory object is supported");
  M->Properties = copyProperties(Properties);
  M->Flags = checkMemoryFlags(Flags, HostPointer, Parent);
  M->Parent = Parent;
  if (Flags & CL_MEM_USE_HOST_PTR)
    M->Host = Place::onHost(HostPointer);
  return M;
}

Memory &validBuffer(cl_mem Handle) {
  require(valid(Handle).Type == CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT,
          "an image is given for a buffer");
  return *Handle;
}

Memory &validImage(cl_mem Handle) {
  require(valid(Handle).Type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT,
          "a buffer is given for an image");
  return *Handle;
}

static cl_mem createBufferWithProperties(cl_context C,
                                         const cl_mem_properties *Properties,
                                         cl_mem_flags Flags, size_t Size,
                                         void *HostPointer) {
  Ref<Memory> M = makeMemory(C, Properties, Flags, HostPointer, nullptr);
  auto Takes = [&](const Device *D) { return Size <= D->maxAllocation(); };
  require(Size != 0 && std::ranges::any_of(C->Devices, Takes),
          CL_INVALID_BUFFER_SIZE, "a buffer has from 1 to %zu bytes, not %zu",
          size_t(C->Devices.front()->maxAllocation()), Size);
  M->allocate(Size);
  if (Flags & CL_MEM_COPY_HOST_PTR)
    std::memcpy(M->Contents->initialize(), HostPointer, Size);
  return handOver(M);
}

static cl_mem createBuffer(cl_context C, cl_mem_flags Flags, size_t Size,
                           void *HostPointer) {
  return createBufferWithProperties(C, nullptr, Flags, Size, HostPointer);
}

static cl_mem createSubBuffer(cl_mem Handle, cl_mem_flags Flags,
                              cl_buffer_create_type Type, const void *Info) {
  Memory &Parent = validBuffer(Handle);
  require(!Parent.Parent, CL_INVALID_MEM_OBJECT,
          "a sub-buffer cannot have sub-buffers");
  Ref<Memory> M =
      makeMemory(Parent.Owner.get(), nullptr, Flags, nullptr, &Parent);
  require(Type == CL_BUFFER_CREATE_TYPE_REGION && Info, CL_INVALID_VALUE,
          "a sub-buffer needs a region");
  auto [Origin, Size] = *static_cast<const cl_buffer_region *>(Info);
  require(Size != 0, CL_INVALID_BUFFER_SIZE, "the sub-buffer is empty");
  require(Origin <= Parent.Bytes && Size <= Parent.Bytes - Origin,
          CL_INVALID_VALUE,
          "%zu bytes at offset %zu do not fit a buffer of %zu", Size, Origin,
          Parent.Bytes);
  require(Origin % pipe::BaseAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
          "a sub-buffer starts at a multiple of %u, not at %zu",
          pipe::BaseAlignment, Origin);
  M->share(Origin, Size);
  return handOver(M);
}

static void getMemoryInfo(Memory &M, Query &Ask) {
  Ask.on(CL_MEM_TYPE).as<cl_mem_object_type>(M.Type);
  Ask.on(CL_MEM_FLAGS).as<cl_mem_flags>(M.Flags);
  Ask.on(CL_MEM_SIZE).as<size_t>(M.Bytes);
  Ask.on(CL_MEM_HOST_PTR).as<void *>(M.Host ? M.Host->data() : nullptr);
  Ask.on(CL_MEM_MAP_COUNT).as<cl_uint>(M.Mappings.size());
  Ask.on(CL_MEM_REFERENCE_COUNT).as<cl_uint>(M.references());
  Ask.on(CL_MEM_CONTEXT).as<cl_context>(M.Owner.get());
  Ask.on(CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>(M.Parent.get());
  Ask.on(CL_MEM_OFFSET).as<size_t>(M.Parent ? M.Offset - M.Parent->Offset : 0);
  Ask.on(CL_MEM_USES_SVM_POINTER).as<cl_bool>(CL_FALSE);
  Ask.on(CL_MEM_PROPERTIES).list(M.Properties);
}

void addBufferApi(cl_icd_dispatch &Table) {
  Table.clCreateBuffer = Entry<createBuffer>;
  Table.clCreateBufferWithProperties = Entry<createBufferWithProperties>;
  Table.clCreateSubBuffer = Entry<createSubBuffer>;
  Table.clRetainMemObject = retain;
  Table.clReleaseMemObject = release;
  Table.clGetMemObjectInfo = query<getMemoryInfo>;
  Table.clSetMemObjectDestructorCallback = Entry<setDestructorCallback<Memory>>;
}

} // namespace r600::opencl
