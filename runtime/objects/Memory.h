// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Buffers, images and samplers.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_MEMORY_H
#define R600_CLOVER_RUNTIME_OBJECTS_MEMORY_H

#include "objects/Store.h"

namespace r600::opencl {

using Memory = _cl_mem;
using Sampler = _cl_sampler;

using pipe::Extent;
using pipe::Place;

/// Part of an object that the host has mapped.
struct Mapping {
  Place Host;
  /// From the start of the store.
  Place Start;
  Extent Size;
  bool IsWritable;
};

class MappingList {
public:
  void add(const Mapping &Made);
  /// Removes the oldest at \p Pointer. Throws CL_INVALID_VALUE.
  Mapping take(const void *Pointer);
  size_t size() const { return Count; }
  bool hasWritable() const { return Writable != 0; }

private:
  std::mutex Lock;
  std::multimap<const void *, Mapping> ByPointer;
  std::atomic<size_t> Count = 0, Writable = 0;
};

} // namespace r600::opencl

struct _cl_mem : r600::opencl::Object<_cl_mem, CL_INVALID_MEM_OBJECT> {
  ~_cl_mem();

  /// Gives it a store of its own.
  void allocate(size_t Size);
  /// Makes it a view of part of its parent.
  void share(size_t Origin, size_t Size);
  /// Its start in the store, with the card's pitches.
  r600::opencl::Place place() const;

  r600::opencl::Ref<_cl_context> Owner;
  /// The buffer whose storage this shares.
  r600::opencl::Ref<_cl_mem> Parent;
  cl_mem_object_type Type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags Flags = 0;
  std::vector<cl_mem_properties> Properties;
  std::shared_ptr<r600::opencl::Store> Contents;
  size_t Offset = 0, Bytes = 0;
  /// With CL_MEM_USE_HOST_PTR: the application's memory.
  std::optional<r600::opencl::Place> Host;

  /// For an image only.
  r600::pipe::Image Image = {};
  cl_image_format Format = {};

  r600::opencl::MappingList Mappings;
  r600::opencl::DestructorCallbacks OnDestroy;
};

struct _cl_sampler : r600::opencl::Object<_cl_sampler, CL_INVALID_SAMPLER> {
  r600::opencl::Ref<_cl_context> Owner;
  std::vector<cl_sampler_properties> Properties;
  cl_bool Normalized = CL_TRUE;
  cl_addressing_mode Addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode Filter = CL_FILTER_NEAREST;
};

#endif // R600_CLOVER_RUNTIME_OBJECTS_MEMORY_H
