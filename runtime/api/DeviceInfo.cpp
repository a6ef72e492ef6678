// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the platform and the device say about themselves.

#include "AMDGPUClover/Format/Container.h"
#include "api/Entry.h"
#include "compiler/Compiler.h"

namespace r600::opencl {

using namespace llvm::clover;
using Names = std::vector<cl_name_version>;

constexpr cl_version Version10 = CL_MAKE_VERSION(1, 0, 0);
constexpr cl_version Version30 = CL_MAKE_VERSION(3, 0, 0);
constexpr const char *VersionText =
    "OpenCL 3.0 r600-clover " R600_CLOVER_VERSION;

static std::string joinNames(const Names &List) {
  std::string Text;
  for (const cl_name_version &Item : List)
    Text += (Text.empty() ? "" : " ") + std::string(Item.name);
  return Text;
}

void getPlatformInfo(Platform &, Query &Ask) {
  const Names Extensions = {{Version10, "cl_khr_icd"}};
  Ask.on(CL_PLATFORM_PROFILE).text("FULL_PROFILE");
  Ask.on(CL_PLATFORM_VERSION).text(VersionText);
  Ask.on(CL_PLATFORM_NUMERIC_VERSION).as<cl_version>(Version30);
  Ask.on(CL_PLATFORM_NAME).text("r600-clover");
  Ask.on(CL_PLATFORM_VENDOR).text("The r600-clover project");
  Ask.on(CL_PLATFORM_EXTENSIONS).text(joinNames(Extensions));
  Ask.on(CL_PLATFORM_EXTENSIONS_WITH_VERSION).list(Extensions);
  Ask.on(CL_PLATFORM_HOST_TIMER_RESOLUTION).as<cl_ulong>(0);
  Ask.on(CL_PLATFORM_ICD_SUFFIX_KHR).text("R600");
}

static bool hasDoubles(const Device &D) {
  return D.chip().has(isa::Chip::Fp64);
}

static Names extensions(const Device &D) {
  Names List = {{Version10, "cl_khr_icd"},
                {Version10, "cl_khr_3d_image_writes"},
                {Version10, "cl_khr_byte_addressable_store"},
                {Version10, "cl_khr_global_int32_base_atomics"},
                {Version10, "cl_khr_global_int32_extended_atomics"},
                {Version10, "cl_khr_local_int32_base_atomics"},
                {Version10, "cl_khr_local_int32_extended_atomics"},
                {Version10, "cl_amd_device_attribute_query"},
                {Version10, "cl_amd_media_ops"},
                {Version10, "cl_amd_media_ops2"},
                {Version10, "cl_amd_popcnt"},
                {Version10, "cl_amd_printf"},
                {Version10, "cl_amd_vec3"}};
  if (hasDoubles(D))
    List.insert(List.end(),
                {{Version10, "cl_khr_fp64"}, {Version10, "cl_amd_fp64"}});
  if (hasCompiler())
    List.insert(List.end(),
                {{Version10, "cl_khr_il_program"}, {Version10, "cl_khr_spir"}});
  return List;
}

static Names languageFeatures(const Device &D) {
  Names List = {{Version30, "__opencl_c_int64"},
                {Version30, "__opencl_c_images"},
                {Version30, "__opencl_c_3d_image_writes"}};
  if (hasDoubles(D))
    List.push_back({Version30, "__opencl_c_fp64"});
  return List;
}

/// Lists the versions from 1.0 to 1.\p Last.
static Names listVersions(const cl_name_version &Named, unsigned Last) {
  Names List(Last + 1, Named);
  for (unsigned Minor = 0; Minor != List.size(); ++Minor)
    List[Minor].version = CL_MAKE_VERSION(1, Minor, 0);
  return List;
}

static void describeLanguages(const Device &D, Query &Ask) {
  Names Extensions = extensions(D);
  Ask.on(CL_DEVICE_EXTENSIONS).text(joinNames(Extensions));
  Ask.on(CL_DEVICE_EXTENSIONS_WITH_VERSION).list(Extensions);
  Names Versions = listVersions({0, "OpenCL C"}, 2);
  Versions.push_back({Version30, "OpenCL C"});
  Ask.on(CL_DEVICE_OPENCL_C_ALL_VERSIONS).list(Versions);
  Ask.on(CL_DEVICE_OPENCL_C_VERSION).text("OpenCL C 1.2 r600-clover");
  Ask.on(CL_DEVICE_OPENCL_C_FEATURES).list(languageFeatures(D));
  bool TakesIL = hasCompiler();
  Ask.on(CL_DEVICE_SPIR_VERSIONS).text(TakesIL ? "1.2" : "");
  Ask.on(CL_DEVICE_IL_VERSION)
      .text(TakesIL ? "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4 "
                      "SPIR-V_1.5 SPIR-V_1.6"
                    : "");
  Ask.on(CL_DEVICE_ILS_WITH_VERSION)
      .list(TakesIL ? listVersions({0, "SPIR-V"}, 6) : Names());
}

static std::optional<cl_uint> findUint(const Device &D, cl_uint Name) {
  switch (Name) {
  case CL_DEVICE_VENDOR_ID:
    return 0x1002;
  case CL_DEVICE_NUMERIC_VERSION:
    return Version30;
  case CL_DEVICE_MAX_COMPUTE_UNITS:
    return D.Info.ComputeUnits;
  case CL_DEVICE_MAX_CLOCK_FREQUENCY:
    return D.Info.Megahertz;
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
    return 3;
  case CL_DEVICE_ADDRESS_BITS:
    return 32;
  case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    return MaxReadImages;
  case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
    return MaxWriteImages;
  case CL_DEVICE_MAX_SAMPLERS:
    return MaxSamplers;
  case CL_DEVICE_MAX_CONSTANT_ARGS:
    return MaxArgumentBytes / 8;
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
    return pipe::BaseAlignment * 8;
  case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE:
    return sizeof(cl_long16);
  case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE:
    return CL_READ_ONLY_CACHE;
  case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE:
    return LineBytes;
  case CL_DEVICE_LOCAL_MEM_TYPE:
    return CL_LOCAL;
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
    return hasCompiler();
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    return hasDoubles(D);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
    return 4;
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
    return 2;
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_ENDIAN_LITTLE:
  case CL_DEVICE_IMAGE_SUPPORT:
  case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC:
  case CL_DEVICE_REFERENCE_COUNT:
    return 1;
  case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
  case CL_DEVICE_HOST_UNIFIED_MEMORY:
  case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
  case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
  case CL_DEVICE_MAX_NUM_SUB_GROUPS:
  case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
  case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
  case CL_DEVICE_MAX_PIPE_ARGS:
  case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
  case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
  case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
  case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
  case CL_DEVICE_PIPE_SUPPORT:
  case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
  case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
  case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
  case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
  case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
  case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
    return 0;
  default:
    return std::nullopt;
  }
}

/// Sizes, bit fields and handles, which all have 64 bits.
static std::optional<cl_ulong> findUlong(const Device &D, cl_uint Name) {
  static_assert(sizeof(size_t) == sizeof(cl_ulong));
  constexpr cl_ulong BasicFloats = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  switch (Name) {
  case CL_DEVICE_TYPE:
    return CL_DEVICE_TYPE_GPU;
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return MaxWorkGroupSize;
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return D.chip().waveSize();
  case CL_DEVICE_MAX_PARAMETER_SIZE:
    return MaxArgumentBytes;
  case CL_DEVICE_GLOBAL_MEM_SIZE:
    return D.Info.PoolBytes;
  case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
    return L2BytesOfChannel * D.chip().Typical.MemoryChannels;
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    return D.maxAllocation();
  case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
    return 1 << 20;
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return MaxLocalBytes;
  case CL_DEVICE_IMAGE2D_MAX_WIDTH:
  case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
    return MaxImageSide;
  case CL_DEVICE_IMAGE3D_MAX_WIDTH:
  case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
  case CL_DEVICE_IMAGE3D_MAX_DEPTH:
    return MaxVolumeSide;
  case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
    return MaxImageLayers;
  case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
    return MaxImageBufferElements;
  case CL_DEVICE_PRINTF_BUFFER_SIZE:
    return PrintfBufferBytes;
  case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
    return divideUp(1000000, D.Info.TimerKilohertz);
  case CL_DEVICE_SINGLE_FP_CONFIG:
    return BasicFloats | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT |
           (hasDoubles(D) ? CL_FP_FMA : 0);
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    // A kernel can ask for a directed rounding only in a conversion.
    return hasDoubles(D) ? BasicFloats | CL_FP_FMA | CL_FP_DENORM |
                               CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF
                         : 0;
  case CL_DEVICE_EXECUTION_CAPABILITIES:
    return CL_EXEC_KERNEL;
  case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
    return QueueProperties;
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
           CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
  case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
  case CL_DEVICE_HALF_FP_CONFIG:
  case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
  case CL_DEVICE_PARENT_DEVICE:
  case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
  case CL_DEVICE_PARTITION_PROPERTIES:
  case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
  case CL_DEVICE_SVM_CAPABILITIES:
    return 0;
  default:
    return std::nullopt;
  }
}

void getDeviceInfo(Device &D, Query &Ask) {
  cl_uint Name = Ask.Name;
  if (std::optional<cl_uint> Value = findUint(D, Name))
    return Ask.on(Name).as<cl_uint>(*Value);
  if (std::optional<cl_ulong> Value = findUlong(D, Name))
    return Ask.on(Name).as<cl_ulong>(*Value);

  Ask.on(CL_DEVICE_PLATFORM).as<cl_platform_id>(&platform());
  Ask.on(CL_DEVICE_NAME)
      .text(format("r600-clover %s%s", D.chip().AMDName, D.Info.Remark));
  Ask.on(CL_DEVICE_VENDOR).text("AMD");
  // Programs keep their binaries under this, and those with probes differ.
  Ask.on(CL_DRIVER_VERSION)
      .text(D.Screen->debugging().WantsProbes ? R600_CLOVER_VERSION
                " (checking)"
                                              : R600_CLOVER_VERSION);
  Ask.on(CL_DEVICE_PROFILE).text("FULL_PROFILE");
  Ask.on(CL_DEVICE_VERSION).text(VersionText);
  // The form is prescribed; this one says that none was passed.
  Ask.on(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED).text("v0000-01-01-00");
  Ask.on(CL_DEVICE_MAX_WORK_ITEM_SIZES)
      .list(std::vector<size_t>(3, MaxWorkGroupSize));
  Ask.on(CL_DEVICE_BUILT_IN_KERNELS).text("");
  Ask.on(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION).empty();
  Ask.on(CL_DEVICE_PARTITION_TYPE).empty();
  getAmdAttribute(D, Ask);
  if (!Ask.IsAnswered)
    describeLanguages(D, Ask);
}

} // namespace r600::opencl
