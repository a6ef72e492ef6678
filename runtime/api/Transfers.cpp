// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reading, writing, copying, filling and mapping. Each of these moves a box of
/// bytes.

#include "api/Entry.h"
#include "llvm/Support/MathExtras.h"

namespace r600::opencl {

enum Direction : bool { FromHost, ToHost };

static Extent toExtent(const size_t *Values) {
  requireGiven(Values, "an origin or a region");
  return {Values[0], Values[1], Values[2]};
}

/// Zero for a pitch means that the rows or slices touch.
static Box rectangle(Place Start, size_t Limit, Extent Origin, Extent Size,
                     size_t RowPitch, size_t SlicePitch) {
  using llvm::SaturatingAdd, llvm::SaturatingMultiply;
  require(Size[0] != 0 && Size[1] != 0 && Size[2] != 0, CL_INVALID_VALUE,
          "the region of %zu by %zu by %zu is empty", Size[0], Size[1],
          Size[2]);
  RowPitch = RowPitch != 0 ? RowPitch : Size[0];
  SlicePitch =
      SlicePitch != 0 ? SlicePitch : SaturatingMultiply(RowPitch, Size[1]);
  require(RowPitch >= Size[0] && SlicePitch / RowPitch >= Size[1],
          CL_INVALID_VALUE,
          "the pitches %zu and %zu are too small for %zu rows of %zu bytes",
          RowPitch, SlicePitch, Size[1], Size[0]);
  size_t End = SaturatingAdd(
      Origin[0], Size[0],
      SaturatingMultiply(SaturatingAdd(Origin[1], Size[1] - 1), RowPitch),
      SaturatingMultiply(SaturatingAdd(Origin[2], Size[2] - 1), SlicePitch));
  require(End <= Limit, CL_INVALID_VALUE,
          "the access ends at byte %zu, and the buffer has %zu", End, Limit);
  Start.RowPitch = RowPitch;
  Start.SlicePitch = SlicePitch;
  return {nullptr, Start.at(Origin), Size, Origin};
}

static Box hostBox(const void *Data, Extent Origin, Extent Size,
                   size_t RowPitch = 0, size_t SlicePitch = 0) {
  requireGiven(Data, "the host pointer");
  return rectangle(Place::onHost(Data), PTRDIFF_MAX, Origin, Size, RowPitch,
                   SlicePitch);
}

static Box bufferBox(cl_command_queue Q, cl_mem Handle, Extent Origin,
                     Extent Size, size_t RowPitch = 0, size_t SlicePitch = 0) {
  const Ref<Context> &Owner = valid(Q).Owner;
  Memory &M = validBuffer(Handle);
  require(M.Owner == Owner, CL_INVALID_CONTEXT,
          "the memory object belongs to another context than the queue");
  Box B = rectangle(M.place(), M.Bytes, Origin, Size, RowPitch, SlicePitch);
  require(B.Start.SlicePitch % B.Start.RowPitch == 0, CL_INVALID_VALUE,
          "the slice pitch %zu is no multiple of the row pitch %zu",
          B.Start.SlicePitch, B.Start.RowPitch);
  B.Object = &M;
  return B;
}

/// A range of a buffer, unlike a rectangle, may be empty.
static Box rangeBox(cl_command_queue Q, cl_mem Handle, size_t Offset,
                    size_t Size) {
  if (Size != 0)
    return bufferBox(Q, Handle, {Offset}, {Size, 1, 1});
  Box Empty = bufferBox(Q, Handle, {}, {1, 1, 1});
  require(Offset <= Handle->Bytes, CL_INVALID_VALUE,
          "the offset is %zu, and the buffer has %zu bytes", Offset,
          Handle->Bytes);
  Empty.Size[0] = 0;
  return Empty;
}

static Box imageBox(cl_command_queue Q, cl_mem Handle, const size_t *Corner,
                    const size_t *Region) {
  const Ref<Context> &Owner = valid(Q).Owner;
  Memory &M = validImage(Handle);
  require(M.Owner == Owner, CL_INVALID_CONTEXT,
          "the memory object belongs to another context than the queue");
  Extent Origin = toExtent(Corner);
  Extent Size = toExtent(Region);
  if (M.Type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    std::swap(Origin[1], Origin[2]);
    std::swap(Size[1], Size[2]);
  }
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    require(Size[Axis] != 0 && Origin[Axis] < M.Image.Size[Axis] &&
                Size[Axis] <= M.Image.Size[Axis] - Origin[Axis],
            CL_INVALID_VALUE,
            "on axis %u the region has %zu pixels from %zu on, and the image "
            "has %u",
            Axis, Size[Axis], Origin[Axis], M.Image.Size[Axis]);
  Origin[0] *= M.Image.Format.bytes();
  Size[0] *= M.Image.Format.bytes();
  return {&M, M.place().at(Origin), Size, Origin};
}

static void requireHostAccess(const Memory &M, Direction Way) {
  require(!(M.Flags &
            (CL_MEM_HOST_NO_ACCESS |
             (Way == ToHost ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY))),
          CL_INVALID_OPERATION,
          "the object's flags 0x%lx forbid the host to %s it", M.Flags,
          Way == ToHost ? "read" : "write");
}

/// Walks the rows of both boxes, which ascend, side by side.
static bool overlap(const Box &A, const Box &B) {
  size_t Rows = A.Size[1] * A.Size[2];
  auto Row = [](const Box &Of, size_t N) {
    return Of.Start.at({0, N % Of.Size[1], N / Of.Size[1]}).Address;
  };
  if (A.Object->Contents != B.Object->Contents ||
      A.Start.end(A.Size) <= B.Start.Address ||
      B.Start.end(B.Size) <= A.Start.Address)
    return false;
  for (size_t I = 0, J = 0; I != Rows && J != Rows;
       ++(Row(A, I) < Row(B, J) ? I : J))
    if (llvm::AbsoluteDifference(Row(A, I), Row(B, J)) < A.Size[0])
      return true;
  return false;
}

static void enqueueCopy(cl_command_queue Q, cl_command_type Type, const Box &To,
                        const Box &From, WaitList Wait, bool Blocking = false) {
  if (To.Size[0] == 0)
    return Q->enqueue(Type, Wait, {}, Blocking);
  require(!To.Object || !From.Object || !overlap(To, From), CL_MEM_COPY_OVERLAP,
          "the source at byte %zu overlaps the target at byte %zu",
          From.Start.Address, To.Start.Address);
  Q->enqueue(Type, Wait, Copy{To, From}, Blocking);
}

static void enqueueTransfer(cl_command_queue Q, cl_command_type Type,
                            Direction Way, const Box &Device, const Box &Host,
                            WaitList Wait, bool Blocking) {
  requireHostAccess(*Device.Object, Way);
  enqueueCopy(Q, Type, Way == ToHost ? Host : Device,
              Way == ToHost ? Device : Host, Wait, Blocking);
}

template <Direction Way>
using HostPointer = std::conditional_t<Way == ToHost, void *, const void *>;

template <Direction Way, cl_command_type Type>
static void transferBuffer(WaitList Wait, cl_command_queue Q, cl_mem M,
                           cl_bool Blocking, size_t Offset, size_t Size,
                           HostPointer<Way> Host) {
  Box Device = rangeBox(Q, M, Offset, Size);
  requireGiven(Host, "the host pointer");
  enqueueTransfer(Q, Type, Way, Device,
                  {nullptr, Place::onHost(Host), Device.Size}, Wait, Blocking);
}

template <Direction Way, cl_command_type Type>
static void transferRectangle(WaitList Wait, cl_command_queue Q, cl_mem M,
                              cl_bool Blocking, const size_t *Origin,
                              const size_t *HostOrigin, const size_t *Region,
                              size_t RowPitch, size_t SlicePitch,
                              size_t HostRowPitch, size_t HostSlicePitch,
                              HostPointer<Way> Host) {
  Box Device =
      bufferBox(Q, M, toExtent(Origin), toExtent(Region), RowPitch, SlicePitch);
  enqueueTransfer(Q, Type, Way, Device,
                  hostBox(Host, toExtent(HostOrigin), Device.Size, HostRowPitch,
                          HostSlicePitch),
                  Wait, Blocking);
}

template <Direction Way, cl_command_type Type>
static void transferImage(WaitList Wait, cl_command_queue Q, cl_mem M,
                          cl_bool Blocking, const size_t *Origin,
                          const size_t *Region, size_t RowPitch,
                          size_t SlicePitch, HostPointer<Way> Host) {
  Box Device = imageBox(Q, M, Origin, Region);
  enqueueTransfer(Q, Type, Way, Device,
                  hostBox(Host, {}, Device.Size, RowPitch, SlicePitch), Wait,
                  Blocking);
}

static void copyBuffer(WaitList Wait, cl_command_queue Q, cl_mem From,
                       cl_mem To, size_t FromOffset, size_t ToOffset,
                       size_t Size) {
  Box Source = rangeBox(Q, From, FromOffset, Size);
  enqueueCopy(Q, CL_COMMAND_COPY_BUFFER, rangeBox(Q, To, ToOffset, Size),
              Source, Wait);
}

static void copyRectangle(WaitList Wait, cl_command_queue Q, cl_mem From,
                          cl_mem To, const size_t *FromOrigin,
                          const size_t *ToOrigin, const size_t *Region,
                          size_t FromRowPitch, size_t FromSlicePitch,
                          size_t ToRowPitch, size_t ToSlicePitch) {
  Box Source = bufferBox(Q, From, toExtent(FromOrigin), toExtent(Region),
                         FromRowPitch, FromSlicePitch);
  Box Target = bufferBox(Q, To, toExtent(ToOrigin), Source.Size, ToRowPitch,
                         ToSlicePitch);
  require(
      From != To || Source.Start.RowPitch == Target.Start.RowPitch ||
          Source.Start.SlicePitch == Target.Start.SlicePitch,
      CL_INVALID_VALUE,
      "a copy within one buffer must have one row pitch or one slice pitch");
  enqueueCopy(Q, CL_COMMAND_COPY_BUFFER_RECT, Target, Source, Wait);
}

static void copyImage(WaitList Wait, cl_command_queue Q, cl_mem From, cl_mem To,
                      const size_t *FromOrigin, const size_t *ToOrigin,
                      const size_t *Region) {
  Box Source = imageBox(Q, From, FromOrigin, Region);
  Box Target = imageBox(Q, To, ToOrigin, Region);
  require(From->Format.image_channel_order == To->Format.image_channel_order &&
              From->Format.image_channel_data_type ==
                  To->Format.image_channel_data_type,
          CL_IMAGE_FORMAT_MISMATCH, "the two images have different formats");
  // A one-dimensional array's layers meet the other image's rows.
  for (Box *B : {&Source, &Target})
    if (B->Object->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
      std::swap(B->Size[1], B->Size[2]);
  enqueueCopy(Q, CL_COMMAND_COPY_IMAGE, Target, Source, Wait);
}

static void copyImageToBuffer(WaitList Wait, cl_command_queue Q, cl_mem From,
                              cl_mem To, const size_t *Origin,
                              const size_t *Region, size_t Offset) {
  Box Source = imageBox(Q, From, Origin, Region);
  enqueueCopy(Q, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
              bufferBox(Q, To, {Offset}, Source.Size), Source, Wait);
}

static void copyBufferToImage(WaitList Wait, cl_command_queue Q, cl_mem From,
                              cl_mem To, size_t Offset, const size_t *Origin,
                              const size_t *Region) {
  Box Target = imageBox(Q, To, Origin, Region);
  enqueueCopy(Q, CL_COMMAND_COPY_BUFFER_TO_IMAGE, Target,
              bufferBox(Q, From, {Offset}, Target.Size), Wait);
}

static void fillBuffer(WaitList Wait, cl_command_queue Q, cl_mem M,
                       const void *Pattern, size_t PatternSize, size_t Offset,
                       size_t Size) {
  Box Target = rangeBox(Q, M, Offset, Size);
  require(Pattern && std::has_single_bit(PatternSize) &&
              PatternSize <= sizeof(cl_long16) && Offset % PatternSize == 0 &&
              Size % PatternSize == 0,
          CL_INVALID_VALUE,
          "a pattern has a power of two up to 128 bytes that divides the "
          "offset %zu and the size %zu; this has %zu at %p",
          Offset, Size, PatternSize, Pattern);
  const auto *Bytes = static_cast<const uint8_t *>(Pattern);
  Q->enqueue(CL_COMMAND_FILL_BUFFER, Wait,
             Size != 0 ? Command(Fill{Target, {Bytes, Bytes + PatternSize}})
                       : Command());
}

static void fillImage(WaitList Wait, cl_command_queue Q, cl_mem M,
                      const void *Colour, const size_t *Origin,
                      const size_t *Region) {
  Box Target = imageBox(Q, M, Origin, Region);
  requireGiven(Colour, "the colour");
  Q->enqueue(CL_COMMAND_FILL_IMAGE, Wait,
             Fill{Target, M->Image.Format.pack(Colour)});
}

/// Whether it is a buffer, or an image that shares one's bytes.
static bool isLinear(const Memory &M) {
  return M.Type == CL_MEM_OBJECT_BUFFER ||
         M.Type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static Place map(cl_command_queue Q, cl_command_type Type, const Box &Part,
                 cl_map_flags Flags, WaitList Wait, bool Blocking) {
  Memory &M = *Part.Object;
  bool Discards = Flags == CL_MAP_WRITE_INVALIDATE_REGION;
  require(Discards || !(Flags & ~(CL_MAP_READ | CL_MAP_WRITE)),
          CL_INVALID_VALUE,
          "the map's flags 0x%lx are unknown, or contradict each other", Flags);
  if (Flags & CL_MAP_READ)
    requireHostAccess(M, ToHost);
  if (Flags & ~CL_MAP_READ)
    requireHostAccess(M, FromHost);

  Place Host = M.Host
                   ? M.Host->at(Part.Origin)
                   : Place::onHost(M.Contents->expose() + Part.Start.Address,
                                   Part.Start.RowPitch, Part.Start.SlicePitch);
  Mapping Made{Host, Part.Start, Part.Size, Flags != CL_MAP_READ};
  // A buffer's range changes hands. An image's box has gaps, which must not.
  Command Work;
  if (isLinear(M))
    Work = Migration{{Part},
                     /*ToHost=*/true,
                     Discards          ? Store::Replace
                     : Made.IsWritable ? Store::Modify
                                       : Store::Read};
  else if (!Discards)
    Work = Copy{{nullptr, Host, Part.Size}, Part};
  Q->enqueue(Type, Wait, std::move(Work), Blocking);
  M.Mappings.add(Made);
  return Made.Host;
}

static void *mapBuffer(cl_command_queue Q, cl_mem M, cl_bool Blocking,
                       cl_map_flags Flags, size_t Offset, size_t Size,
                       cl_uint Count, const cl_event *Events,
                       cl_event *Result) {
  return map(Q, CL_COMMAND_MAP_BUFFER, bufferBox(Q, M, {Offset}, {Size, 1, 1}),
             Flags, {Count, Events, Result}, Blocking)
      .data();
}

static void *mapImage(cl_command_queue Q, cl_mem M, cl_bool Blocking,
                      cl_map_flags Flags, const size_t *Origin,
                      const size_t *Region, size_t *RowPitch,
                      size_t *SlicePitch, cl_uint Count, const cl_event *Events,
                      cl_event *Result) {
  Box Part = imageBox(Q, M, Origin, Region);
  bool HasSlices = M->Type == CL_MEM_OBJECT_IMAGE3D ||
                   M->Type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
                   M->Type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  require(RowPitch && (SlicePitch || !HasSlices), CL_INVALID_VALUE,
          "the place for a pitch is null");
  Place Host = map(Q, CL_COMMAND_MAP_IMAGE, Part, Flags,
                   {Count, Events, Result}, Blocking);
  *RowPitch = Host.RowPitch;
  if (SlicePitch)
    *SlicePitch = HasSlices ? Host.SlicePitch : 0;
  return Host.data();
}

static void unmap(WaitList Wait, cl_command_queue Q, cl_mem Handle,
                  void *Pointer) {
  const Ref<Context> &Owner = valid(Q).Owner;
  Ref<Memory> M = &valid(Handle);
  require(M->Owner == Owner, CL_INVALID_CONTEXT,
          "the memory object belongs to another context than the queue");
  Mapping Made = M->Mappings.take(Pointer);
  Box Part{M, Made.Start, Made.Size};
  Command Work;
  if (Made.IsWritable && isLinear(*M))
    Work = Migration{{Part}, /*ToHost=*/true, Store::Replace};
  else if (Made.IsWritable)
    Work = Copy{Part, {nullptr, Made.Host, Made.Size}};
  try {
    Q->enqueue(CL_COMMAND_UNMAP_MEM_OBJECT, Wait, std::move(Work));
  } catch (const Error &) {
    M->Mappings.add(Made);
    throw;
  }
}

static void migrate(WaitList Wait, cl_command_queue Q, cl_uint Size,
                    const cl_mem *Objects, cl_mem_migration_flags Flags) {
  Queue &Target = valid(Q);
  require(Size != 0 && Objects &&
              !(Flags & ~(CL_MIGRATE_MEM_OBJECT_HOST |
                          CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)),
          CL_INVALID_VALUE,
          "there is nothing to migrate, or the flags 0x%lx are unknown", Flags);
  Migration Work{{},
                 bool(Flags & CL_MIGRATE_MEM_OBJECT_HOST),
                 Flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED
                     ? Store::Replace
                     : Store::Read};
  for (cl_mem M : std::span(Objects, Size)) {
    require(valid(M).Owner == Target.Owner, CL_INVALID_CONTEXT,
            "a memory object belongs to another context than the queue");
    // It is only a hint, and what the host has written there must stay.
    if (Work.ToHost && M->Mappings.hasWritable())
      continue;
    Work.Parts.push_back({M, {nullptr, M->Offset}, {M->Bytes, 1, 1}});
  }
  Target.enqueue(CL_COMMAND_MIGRATE_MEM_OBJECTS, Wait, std::move(Work));
}

void addTransferApi(cl_icd_dispatch &Table) {
  Table.clEnqueueReadBuffer =
      Entry<transferBuffer<ToHost, CL_COMMAND_READ_BUFFER>>;
  Table.clEnqueueWriteBuffer =
      Entry<transferBuffer<FromHost, CL_COMMAND_WRITE_BUFFER>>;
  Table.clEnqueueReadBufferRect =
      Entry<transferRectangle<ToHost, CL_COMMAND_READ_BUFFER_RECT>>;
  Table.clEnqueueWriteBufferRect =
      Entry<transferRectangle<FromHost, CL_COMMAND_WRITE_BUFFER_RECT>>;
  Table.clEnqueueReadImage =
      Entry<transferImage<ToHost, CL_COMMAND_READ_IMAGE>>;
  Table.clEnqueueWriteImage =
      Entry<transferImage<FromHost, CL_COMMAND_WRITE_IMAGE>>;
  Table.clEnqueueCopyBuffer = Entry<copyBuffer>;
  Table.clEnqueueCopyBufferRect = Entry<copyRectangle>;
  Table.clEnqueueCopyImage = Entry<copyImage>;
  Table.clEnqueueCopyImageToBuffer = Entry<copyImageToBuffer>;
  Table.clEnqueueCopyBufferToImage = Entry<copyBufferToImage>;
  Table.clEnqueueFillBuffer = Entry<fillBuffer>;
  Table.clEnqueueFillImage = Entry<fillImage>;
  Table.clEnqueueMapBuffer = Entry<mapBuffer>;
  Table.clEnqueueMapImage = Entry<mapImage>;
  Table.clEnqueueUnmapMemObject = Entry<unmap>;
  Table.clEnqueueMigrateMemObjects = Entry<migrate>;
}

} // namespace r600::opencl
