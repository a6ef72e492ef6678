// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Images and samplers.

#include "api/Entry.h"
#include <utility>

namespace r600::opencl {

using enum pipe::Channel;
using enum pipe::Target;

namespace {

struct ChannelType {
  cl_channel_type Name;
  uint8_t Bytes;
  pipe::Channel Number;
};

constexpr ChannelType ChannelTypes[] = {
    {CL_UNORM_INT8, 1, Unorm},    {CL_UNORM_INT16, 2, Unorm},
    {CL_SNORM_INT8, 1, Snorm},    {CL_SNORM_INT16, 2, Snorm},
    {CL_SIGNED_INT8, 1, Sint},    {CL_SIGNED_INT16, 2, Sint},
    {CL_SIGNED_INT32, 4, Sint},   {CL_UNSIGNED_INT8, 1, Uint},
    {CL_UNSIGNED_INT16, 2, Uint}, {CL_UNSIGNED_INT32, 4, Uint},
    {CL_HALF_FLOAT, 2, Float},    {CL_FLOAT, 4, Float}};

constexpr std::pair<cl_channel_order, std::string_view> ChannelOrders[] = {
    {CL_R, "R"},        {CL_A, "A"},       {CL_RG, "RG"},
    {CL_RA, "RA"},      {CL_RGBA, "RGBA"}, {CL_BGRA, "BGRA"},
    {CL_ARGB, "ARGB"},  {CL_ABGR, "ABGR"}, {CL_INTENSITY, "I"},
    {CL_LUMINANCE, "L"}};

} // namespace

/// Whether OpenCL has that format.
static bool isDefined(cl_channel_order Order, const ChannelType &T) {
  if (Order == CL_INTENSITY || Order == CL_LUMINANCE)
    return T.Number != Sint && T.Number != Uint;
  return T.Bytes == 1 ||
         (Order != CL_BGRA && Order != CL_ARGB && Order != CL_ABGR);
}

static void forEachFormat(auto Visit) {
  for (auto [Order, Letters] : ChannelOrders)
    for (const ChannelType &T : ChannelTypes)
      if (isDefined(Order, T))
        Visit(cl_image_format{Order, T.Name},
              pipe::ImageFormat{Letters, T.Bytes, T.Number});
}

static pipe::ImageFormat findFormat(const cl_image_format *Wanted) {
  require(Wanted && Wanted->image_channel_order >= CL_R &&
              Wanted->image_channel_order <= CL_ABGR &&
              Wanted->image_channel_data_type >= CL_SNORM_INT8 &&
              Wanted->image_channel_data_type <= CL_UNORM_INT_101010_2,
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "the format is null, or its order or its type is unknown");
  std::optional<pipe::ImageFormat> Found;
  forEachFormat([&](cl_image_format Name, pipe::ImageFormat Format) {
    if (Name.image_channel_order == Wanted->image_channel_order &&
        Name.image_channel_data_type == Wanted->image_channel_data_type)
      Found = Format;
  });
  if (!Found)
    fail(CL_IMAGE_FORMAT_NOT_SUPPORTED,
         format("no format has the order 0x%x with the type 0x%x",
                Wanted->image_channel_order, Wanted->image_channel_data_type));
  return *Found;
}

static pipe::Image describeImage(const cl_image_desc &D,
                                 pipe::ImageFormat Format) {
  auto Make = [&](pipe::Target Type, Extent Size, Extent Limit) {
    for (unsigned Axis = 0; Axis != 3; ++Axis)
      require(Size[Axis] != 0 && Size[Axis] <= Limit[Axis],
              CL_INVALID_IMAGE_SIZE,
              "on axis %u such an image has 1 to %zu pixels, not %zu", Axis,
              Limit[Axis], Size[Axis]);
    return pipe::Image{
        Type,
        Format,
        {uint32_t(Size[0]), uint32_t(Size[1]), uint32_t(Size[2])}};
  };
  constexpr Extent Flat = {MaxImageSide, MaxImageSide, MaxImageLayers};
  switch (D.image_type) {
  case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    return Make(Buffer, {D.image_width, 1, 1}, {MaxImageBufferElements, 1, 1});
  case CL_MEM_OBJECT_IMAGE1D:
    return Make(D1, {D.image_width, 1, 1}, Flat);
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return Make(D1Array, {D.image_width, 1, D.image_array_size}, Flat);
  case CL_MEM_OBJECT_IMAGE2D:
    return Make(D2, {D.image_width, D.image_height, 1}, Flat);
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    return Make(D2Array, {D.image_width, D.image_height, D.image_array_size},
                Flat);
  case CL_MEM_OBJECT_IMAGE3D:
    return Make(D3, {D.image_width, D.image_height, D.image_depth},
                {MaxVolumeSide, MaxVolumeSide, MaxVolumeSide});
  default:
    fail(CL_INVALID_IMAGE_DESCRIPTOR,
         format("0x%x is no type of image", D.image_type));
  }
}

static void fillFromHost(Memory &M, const cl_image_desc &D, void *HostPointer) {
  const pipe::Image &I = M.Image;
  Extent Size = {size_t(I.Size[0]) * I.Format.bytes(), I.Size[1], I.Size[2]};
  Place Host = Place::onHost(HostPointer,
                             D.image_row_pitch ? D.image_row_pitch : Size[0]);
  bool HasSlices = I.Type != D1 && I.Type != D2;
  Host.SlicePitch = HasSlices && D.image_slice_pitch ? D.image_slice_pitch
                                                     : Host.RowPitch * Size[1];
  require(Host.RowPitch >= Size[0] && Host.RowPitch % I.Format.bytes() == 0 &&
              Host.SlicePitch / Size[1] >= Host.RowPitch,
          CL_INVALID_IMAGE_DESCRIPTOR,
          "the pitches %zu and %zu do not suit %zu rows of %zu bytes",
          Host.RowPitch, Host.SlicePitch, Size[1], Size[0]);
  if (M.Host) {
    M.Host = Host;
    return M.Contents->setHostLayout(Host, M.place(), Size);
  }
  uint8_t *First = M.Contents->initialize();
  forEachRun(M.place(), Host, Size, Size[0] * Size[1] * Size[2],
             [&](Place To, Place From, size_t Bytes) {
               std::memcpy(First + To.Address, From.data(), Bytes);
             });
}

static cl_mem
createImageWithProperties(cl_context C, const cl_mem_properties *Properties,
                          cl_mem_flags Flags, const cl_image_format *Format,
                          const cl_image_desc *D, void *HostPointer) {
  bool IsView = D && D->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  Memory *Parent =
      IsView ? &Memory::from(D->buffer, CL_INVALID_IMAGE_DESCRIPTOR) : nullptr;
  Ref<Memory> M = makeMemory(C, Properties, Flags, HostPointer, Parent);
  pipe::ImageFormat Layout = findFormat(Format);
  require(D && D->num_mip_levels == 0 && D->num_samples == 0 &&
              (HostPointer || IsView ||
               (D->image_row_pitch == 0 && D->image_slice_pitch == 0)),
          CL_INVALID_IMAGE_DESCRIPTOR,
          "the description is null, or has levels, samples, or pitches without "
          "a host pointer");
  require(IsView || !D->buffer,
          D->image_type == CL_MEM_OBJECT_IMAGE2D ? CL_INVALID_OPERATION
                                                 : CL_INVALID_IMAGE_DESCRIPTOR,
          "only CL_MEM_OBJECT_IMAGE1D_BUFFER takes a buffer");
  M->Image = describeImage(*D, Layout);
  M->Type = D->image_type;
  M->Format = *Format;

  size_t Bytes = M->Image.sliceBytes() * M->Image.Size[2];
  if (Parent) {
    require(Parent->Type == CL_MEM_OBJECT_BUFFER && Bytes <= Parent->Bytes,
            CL_INVALID_IMAGE_DESCRIPTOR,
            "the image needs a buffer of %zu bytes, not %zu", Bytes,
            Parent->Bytes);
    M->share(0, Bytes);
  } else {
    require(Bytes <= MaxPoolBytes, CL_MEM_OBJECT_ALLOCATION_FAILURE,
            "the image needs %zu bytes, and the limit is %zu", Bytes,
            MaxPoolBytes);
    M->allocate(Bytes);
  }
  if (HostPointer)
    fillFromHost(*M, *D, HostPointer);
  return handOver(M);
}

static cl_mem createImage(cl_context C, cl_mem_flags Flags,
                          const cl_image_format *Format, const cl_image_desc *D,
                          void *HostPointer) {
  return createImageWithProperties(C, nullptr, Flags, Format, D, HostPointer);
}

static cl_mem createImage2D(cl_context C, cl_mem_flags Flags,
                            const cl_image_format *Format, size_t W, size_t H,
                            size_t RowPitch, void *HostPointer) {
  cl_image_desc D{CL_MEM_OBJECT_IMAGE2D, W, H, 1, 1, RowPitch, 0, 0, 0, {}};
  return createImage(C, Flags, Format, &D, HostPointer);
}

static cl_mem createImage3D(cl_context C, cl_mem_flags Flags,
                            const cl_image_format *Format, size_t W, size_t H,
                            size_t Depth, size_t RowPitch, size_t SlicePitch,
                            void *HostPointer) {
  cl_image_desc D{
      CL_MEM_OBJECT_IMAGE3D, W, H, Depth, 1, RowPitch, SlicePitch, 0, 0, {}};
  return createImage(C, Flags, Format, &D, HostPointer);
}

static void getSupportedFormats(cl_context C, cl_mem_flags Flags,
                                cl_mem_object_type Type, cl_uint Capacity,
                                cl_image_format *List, cl_uint *Count) {
  valid(C);
  require(
      Type >= CL_MEM_OBJECT_IMAGE2D && Type <= CL_MEM_OBJECT_IMAGE1D_BUFFER &&
          (Capacity != 0 || !List) &&
          Flags < (CL_MEM_KERNEL_READ_AND_WRITE << 1),
      CL_INVALID_VALUE,
      "the type 0x%x or the flags 0x%lx are unknown, or the list has no room",
      Type, Flags);
  cl_uint Found = 0;
  if (!(Flags & CL_MEM_KERNEL_READ_AND_WRITE))
    forEachFormat([&](cl_image_format Name, pipe::ImageFormat) {
      if (List && Found < Capacity)
        List[Found] = Name;
      ++Found;
    });
  if (Count)
    *Count = Found;
}

static void getImageInfo(Memory &M, Query &Ask) {
  const pipe::Image &I = validImage(&M).Image;
  // The card's padding shows only in a mapping, which has pitches of its own.
  size_t Row = size_t(I.Size[0]) * I.Format.bytes();
  Place Seen = M.Host.value_or(Place{nullptr, 0, Row, Row * I.Size[1]});
  Ask.on(CL_IMAGE_FORMAT).as<cl_image_format>(M.Format);
  Ask.on(CL_IMAGE_ELEMENT_SIZE).as<size_t>(I.Format.bytes());
  Ask.on(CL_IMAGE_ROW_PITCH).as<size_t>(Seen.RowPitch);
  Ask.on(CL_IMAGE_SLICE_PITCH)
      .as<size_t>(I.isArray() || I.Type == D3 ? Seen.SlicePitch : 0);
  Ask.on(CL_IMAGE_WIDTH).as<size_t>(I.Size[0]);
  Ask.on(CL_IMAGE_HEIGHT).as<size_t>(I.Type >= D2 ? I.Size[1] : 0);
  Ask.on(CL_IMAGE_DEPTH).as<size_t>(I.Type == D3 ? I.Size[2] : 0);
  Ask.on(CL_IMAGE_ARRAY_SIZE).as<size_t>(I.isArray() ? I.Size[2] : 0);
  Ask.on(CL_IMAGE_BUFFER).as<cl_mem>(M.Parent.get());
  Ask.on(CL_IMAGE_NUM_MIP_LEVELS).as<cl_uint>(0);
  Ask.on(CL_IMAGE_NUM_SAMPLES).as<cl_uint>(0);
}

static cl_sampler createSampler(cl_context C, cl_bool Normalized,
                                cl_addressing_mode Addressing,
                                cl_filter_mode Filter) {
  Ref<Sampler> S = new Sampler;
  S->Owner = &valid(C);
  require(
      Normalized <= CL_TRUE && Addressing >= CL_ADDRESS_NONE &&
          Addressing <= CL_ADDRESS_MIRRORED_REPEAT &&
          (Filter == CL_FILTER_NEAREST || Filter == CL_FILTER_LINEAR),
      CL_INVALID_VALUE,
      "a sampler's normalization %u, addressing 0x%x or filter 0x%x is unknown",
      Normalized, Addressing, Filter);
  S->Normalized = Normalized;
  S->Addressing = Addressing;
  S->Filter = Filter;
  return handOver(S);
}

static cl_sampler
createSamplerWithProperties(cl_context C,
                            const cl_sampler_properties *Properties) {
  std::array<cl_uint, 3> Values = {CL_TRUE, CL_ADDRESS_CLAMP,
                                   CL_FILTER_NEAREST};
  std::array<bool, 3> Given = {};
  for (const cl_sampler_properties *P = Properties; P && *P != 0; P += 2) {
    size_t Index = *P - CL_SAMPLER_NORMALIZED_COORDS;
    require(Index < Values.size() && !std::exchange(Given[Index], true),
            CL_INVALID_VALUE,
            "the sampler's property 0x%lx is unknown, or is given twice", *P);
    Values[Index] = P[1];
  }
  cl_sampler S = createSampler(C, Values[0], Values[1], Values[2]);
  S->Properties = copyProperties(Properties);
  return S;
}

static void getSamplerInfo(Sampler &S, Query &Ask) {
  Ask.on(CL_SAMPLER_REFERENCE_COUNT).as<cl_uint>(S.references());
  Ask.on(CL_SAMPLER_CONTEXT).as<cl_context>(S.Owner.get());
  Ask.on(CL_SAMPLER_NORMALIZED_COORDS).as<cl_bool>(S.Normalized);
  Ask.on(CL_SAMPLER_ADDRESSING_MODE).as<cl_addressing_mode>(S.Addressing);
  Ask.on(CL_SAMPLER_FILTER_MODE).as<cl_filter_mode>(S.Filter);
  Ask.on(CL_SAMPLER_PROPERTIES).list(S.Properties);
}

void addImageApi(cl_icd_dispatch &Table) {
  Table.clCreateImage = Entry<createImage>;
  Table.clCreateImageWithProperties = Entry<createImageWithProperties>;
  Table.clCreateImage2D = Entry<createImage2D>;
  Table.clCreateImage3D = Entry<createImage3D>;
  Table.clGetSupportedImageFormats = Entry<getSupportedFormats>;
  Table.clGetImageInfo = query<getImageInfo>;
  Table.clCreateSampler = Entry<createSampler>;
  Table.clCreateSamplerWithProperties = Entry<createSamplerWithProperties>;
  Table.clRetainSampler = retain;
  Table.clReleaseSampler = release;
  Table.clGetSamplerInfo = query<getSamplerInfo>;
}

} // namespace r600::opencl
