// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The OpenCL API, where piglit's tests do not look.

#include "Host.h"

using namespace r600::test;
using Api = Host;

TEST_F(Api, DeviceSaysThatItIsSimulated) {
  EXPECT_PRED2(mentions, ask(CL.clGetDeviceInfo, Device, CL_DEVICE_NAME),
               "(simulated)");
}

TEST_F(Api, DeviceAnswersAsARadeonHd5870) {
  for (auto [Name, Value] : {std::pair(CL_DEVICE_VENDOR_ID, 0x1002),
                             {CL_DEVICE_MAX_COMPUTE_UNITS, 20},
                             {CL_DEVICE_MAX_CLOCK_FREQUENCY, 850},
                             {CL_DEVICE_HOST_UNIFIED_MEMORY, CL_FALSE}})
    EXPECT_EQ(askFor<cl_int>(CL.clGetDeviceInfo, Device, Name), Value);
  EXPECT_EQ(
      askFor<cl_ulong>(CL.clGetDeviceInfo, Device, CL_DEVICE_GLOBAL_MEM_SIZE),
      2UL << 30);
}

TEST_F(Api, SourceAsPeopleSaveIt) {
  for (const char *Source :
       {"\xEF\xBB\xBFkernel void k(global int *v) { *v = 7; }",
        "#define N \\\r\n7\r\nkernel void k(global int *v) { *v = N; }\r\n",
        "// caf\xC3\xA9 \xE9\nkernel void k(global int *v) { *v = 7; } // end"})
    EXPECT_EQ(resultOf(fromSource(Source)), 7);
}

TEST_F(Api, OptionsWithSpaces) {
  std::ofstream(Folder / "n.h") << "#define N 5\n";
  EXPECT_EQ(
      resultOf(
          fromSource(
              "#include <n.h>\nkernel void k(global int *v) { *v = N * SUM; }"),
          "-I \"" + Folder.string() + "\" -D SUM=\"(1 + 2)\""),
      15);
}

TEST_F(Api, DefinitionsKeepTheirCharacters) {
  for (auto [Options, Value] : {std::pair("-D N='0'", int('0')),
                                {"-DN=' ' -DM", ' '},
                                {R"(-DN='\n')", '\n'},
                                {R"(-DN='\'')", '\''},
                                {R"(-DN='\x41'+'"')", 'A' + '"'},
                                {R"(-D "N='a' + 1")", 'b'},
                                {R"(-DN=\'0\')", '0'},
                                {R"-(-DN=sizeof(\"ab\"))-", 3},
                                {"-DN='1 + 2'", 3},
                                {"'-DN=4'", 4}})
    EXPECT_EQ(resultOf(fromSource("kernel void k(global int *v) { *v = N; }"),
                       Options),
              Value)
        << Options;
}

TEST_F(Api, OptionsOfOtherCompilers) {
  const char *Source = "kernel void k(global int *v) { int idle; *v = 3; }";
  for (auto [Options, Said] :
       {std::pair("-O0", ""),
        {"-O1", ""},
        {"-O2", ""},
        {"-O3", ""},
        {"-fno-bin-source -fno-bin-llvmir -fno-bin-amdil -fbin-exe", ""},
        {"-fbin-source", "note: -fbin-source has no effect"},
        {"-Wall", "unused variable 'idle'"},
        {"-Wall -Werror -Wno-unused-variable", ""},
        {"-Rpass-analysis=kernel-resource-usage", " GPRs, "}}) {
    cl_program P = fromSource(Source);
    EXPECT_EQ(resultOf(P, Options), 3) << Options;
    EXPECT_PRED2(mentions, logOf(P), Said);
    EXPECT_EQ(logOf(P)[0] == 0, *Said == 0) << Options;
  }
  const char *Level = "kernel void k(global int *v) {\n#ifdef __OPTIMIZE__\n*v "
                      "= 1;\n#else\n*v = 2;\n#endif\n}";
  EXPECT_EQ(resultOf(fromSource(Level), "-O3"), 1);
  EXPECT_EQ(resultOf(fromSource(Level), "-O0"), 2);
}

TEST_F(Api, CorrectlyRoundedDivision) {
  EXPECT_TRUE(askFor<cl_device_fp_config>(CL.clGetDeviceInfo, Device,
                                          CL_DEVICE_SINGLE_FP_CONFIG) &
              CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  EXPECT_EQ(resultOf(fromSource("kernel void k(global int *v) { float n = "
                                "get_global_size(0); *v = 9 * n / (3 * n); }"),
                     "-cl-fp32-correctly-rounded-divide-sqrt"),
            3);
}

TEST_F(Api, ImagePitchesHaveNoPadding) {
  cl_image_format Format{CL_RGBA, CL_UNORM_INT8};
  cl_image_desc Shape{CL_MEM_OBJECT_IMAGE3D, 5, 3, 2, 1, 0, 0, 0, 0, {}};
  cl_mem Image =
      CL.clCreateImage(Context, 0, &Format, &Shape, nullptr, &Status);
  ASSERT_EQ(Status, CL_SUCCESS);
  EXPECT_EQ(askFor<size_t>(CL.clGetImageInfo, Image, CL_IMAGE_ROW_PITCH), 20U);
  EXPECT_EQ(askFor<size_t>(CL.clGetImageInfo, Image, CL_IMAGE_SLICE_PITCH),
            60U);
  CL.clReleaseMemObject(Image);
}

/// The specification says where each order keeps a colour's channels, what a
/// read gives for those that it lacks, and what the border is.
TEST_F(Api, OrdersOfChannels) {
  struct Case {
    cl_channel_order Order;
    std::vector<uint8_t> Stored;
    Ints ReadAndBorder;
  };
  const Case Cases[] = {{CL_R, {1}, {1, 0, 0, 255, 255}},
                        {CL_A, {4}, {0, 0, 0, 4, 0}},
                        {CL_RG, {1, 2}, {1, 2, 0, 255, 255}},
                        {CL_RA, {1, 4}, {1, 0, 0, 4, 0}},
                        {CL_RGBA, {1, 2, 3, 4}, {1, 2, 3, 4, 0}},
                        {CL_BGRA, {3, 2, 1, 4}, {1, 2, 3, 4, 0}},
                        {CL_ARGB, {4, 1, 2, 3}, {1, 2, 3, 4, 0}},
                        {CL_ABGR, {4, 3, 2, 1}, {1, 2, 3, 4, 0}},
                        {CL_INTENSITY, {1}, {1, 1, 1, 1, 0}},
                        {CL_LUMINANCE, {1}, {1, 1, 1, 255, 255}}};
  cl_kernel Writer = kernelOf(fromSource(R"(
    kernel void k(write_only image2d_t to) {
      write_imagef(to, (int2)0, (float4)(1, 2, 3, 4) / 255);
    })"));
  cl_kernel Reader = kernelOf(fromSource(R"(
    kernel void k(global int *out, read_only image2d_t from) {
      sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
      vstore4(convert_int4_rte(read_imagef(from, (int2)0) * 255), 0, out);
      out[4] = read_imagef(from, border, (int2)-1).w * 255;
    })"));
  const float Colour[] = {1.F / 255, 2.F / 255, 3.F / 255, 4.F / 255};
  const size_t Origin[] = {0, 0, 0}, Second[] = {1, 0, 0}, Pixel[] = {1, 1, 1};
  for (const Case &C : Cases) {
    SCOPED_TRACE(C.Order);
    cl_image_format Format{C.Order, CL_UNORM_INT8};
    cl_mem Image =
        CL.clCreateImage2D(Context, 0, &Format, 2, 1, 0, nullptr, &Status);
    ASSERT_EQ(launch(Queue, Writer, Image), CL_SUCCESS);
    CL.clEnqueueFillImage(Queue, Image, Colour, Second, Pixel, 0, nullptr,
                          nullptr);
    for (const size_t *At : {Origin, Second}) {
      std::vector<uint8_t> Stored(C.Stored.size());
      CL.clEnqueueReadImage(Queue, Image, CL_TRUE, At, Pixel, 0, 0,
                            Stored.data(), 0, nullptr, nullptr);
      EXPECT_EQ(Stored, C.Stored);
    }
    cl_mem Out = buffer(Ints(5));
    CL.clSetKernelArg(Reader, 1, sizeof(cl_mem), static_cast<void *>(&Image));
    launch(Queue, Reader, Out);
    EXPECT_EQ(read(Out), C.ReadAndBorder);
  }
}

TEST_F(Api, AmdAttributes) {
  // From AMD's guide, for the HD 5870.
  for (auto [Name, Value] : {std::pair(CL_DEVICE_WAVEFRONT_WIDTH_AMD, 64),
                             {CL_DEVICE_SIMD_WIDTH_AMD, 16},
                             {CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, 5},
                             {CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD, 8},
                             {CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD, 16},
                             {CL_DEVICE_LOCAL_MEM_BANKS_AMD, 32}})
    EXPECT_EQ(askFor<cl_int>(CL.clGetDeviceInfo, Device, Name), Value);

  auto FreeKilobytes = [&] {
    return askFor<std::array<size_t, 2>>(CL.clGetDeviceInfo, Device,
                                         CL_DEVICE_GLOBAL_FREE_MEMORY_AMD)[0];
  };
  size_t Before = FreeKilobytes();
  cl_mem Buffer = CL.clCreateBuffer(Context, 0, 8 << 20, nullptr, nullptr);
  EXPECT_NEAR(Before - FreeKilobytes(), 8 << 10, 1);
  CL.clReleaseMemObject(Buffer);
}

TEST_F(Api, OptionsAreData) {
  std::string File = (Folder / "written").string();
  std::ofstream(Folder / "more") << "-MD -MF '" << File << "'";
  for (const std::string &Options :
       {"-o '" + File + "'", "-MD -MF '" + File + "'",
        "-fplugin='" + File + "'", "'@" + (Folder / "more").string() + "'",
        "-D '@" + (Folder / "more").string() + "'", "; touch '" + File + "'",
        "-Wp,-MD,'" + File + "'", "-Wl,-o,'" + File + "'",
        std::string("-x c++"), std::string("-save-temps"),
        std::string("-Xclang -load"), std::string("-I")})
    EXPECT_EQ(build(fromSource(Increment), Options), CL_INVALID_BUILD_OPTIONS)
        << Options;
  EXPECT_FALSE(std::filesystem::exists(File));
}

TEST_F(Api, BuildLogHasThePluginsMessages) {
  cl_program P = fromSource("int f(int x) { return x ? f(x - 1) : 0; }\n"
                            "kernel void k(global int *v) { *v = f(*v); }");
  EXPECT_EQ(build(P), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_PRED2(mentions, logOf(P), ":1:27: error: recursion is not supported");
}

TEST_F(Api, KernelsThatMesaCannotRunGiveNoWarning) {
  cl_program P =
      fromSource("kernel void k(global int *v) { *v = atomic_inc(v) + 9; }");
  EXPECT_EQ(resultOf(P, "-Werror"), 9);
  EXPECT_STREQ(logOf(P).c_str(), "");
}

TEST_F(Api, CompileAndLink) {
  auto TypeOf = [&](cl_program P) {
    return askFor<cl_program_binary_type>(CL.clGetProgramBuildInfo, P, Device,
                                          CL_PROGRAM_BINARY_TYPE);
  };
  auto Link = [&](std::vector<cl_program> Inputs, const char *Options) {
    return CL.clLinkProgram(Context, 0, nullptr, Options, Inputs.size(),
                            Inputs.data(), nullptr, nullptr, &Status);
  };
  cl_program Header = fromSource("int twice(int x);");
  const char *Name = "sub/twice.h";
  cl_program Main = fromSource("#include <sub/twice.h>\nkernel void k(global "
                               "int *v) { *v = twice(21); }");
  cl_program Helper = fromSource("int twice(int x) { return 2 * x; }");
  for (cl_program P : {Main, Helper})
    ASSERT_EQ(CL.clCompileProgram(P, 0, nullptr, "", 1, &Header, &Name, nullptr,
                                  nullptr),
              CL_SUCCESS)
        << logOf(P);
  EXPECT_EQ(TypeOf(Main), cl_uint(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT));

  cl_program Library = fromBinary(binaryOf(Link({Helper}, "-create-library")));
  EXPECT_EQ(TypeOf(Library), cl_uint(CL_PROGRAM_BINARY_TYPE_LIBRARY));
  cl_program Whole = Link({fromBinary(binaryOf(Main)), Library}, "");
  EXPECT_EQ(TypeOf(Whole), cl_uint(CL_PROGRAM_BINARY_TYPE_EXECUTABLE));
  EXPECT_EQ(resultOf(fromBinary(binaryOf(Whole))), 42);

  EXPECT_PRED2(mentions, logOf(Link({Main}, "")), "undefined function 'twice'");
  EXPECT_EQ(Status, CL_LINK_PROGRAM_FAILURE);
}

TEST_F(Api, ArgumentInfoSurvivesABinary) {
  cl_program P =
      fromSource("kernel void k(constant float4 *restrict weights) {}");
  ASSERT_EQ(build(P), CL_SUCCESS);
  cl_kernel K = kernelOf(fromBinary(binaryOf(P)));
  EXPECT_STREQ(ask(CL.clGetKernelArgInfo, K, 0, CL_KERNEL_ARG_NAME).c_str(),
               "weights");
  EXPECT_STREQ(
      ask(CL.clGetKernelArgInfo, K, 0, CL_KERNEL_ARG_TYPE_NAME).c_str(),
      "float4*");
  EXPECT_EQ(askFor<cl_int>(CL.clGetKernelArgInfo, K, 0,
                           CL_KERNEL_ARG_ADDRESS_QUALIFIER),
            CL_KERNEL_ARG_ADDRESS_CONSTANT);
}

TEST_F(Api, NoBufferHasTheNullAddress) {
  EXPECT_EQ(
      resultOf(
          fromSource("kernel void k(global int *v) { *v = (size_t)v != 0; }"),
          "-cl-opt-disable"),
      1);
}

TEST_F(Api, SubBufferAndFill) {
  cl_mem Whole = buffer(Ints(66));
  cl_int Five = 5;
  CL.clEnqueueFillBuffer(Queue, Whole, &Five, 4, 252, 8, 0, nullptr, nullptr);
  cl_buffer_region Region{256, 8};
  launch(Queue, kernelOf(fromSource(Increment)),
         CL.clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region,
                              nullptr),
         2);
  Ints All = read(Whole);
  EXPECT_EQ(Ints(All.begin() + 62, All.end()), Ints({0, 5, 6, 1}));
}

TEST_F(Api, MappingUpdatesTheHostsCopy) {
  Ints Own = {1, 2};
  cl_mem M =
      CL.clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, 8, Own.data(), nullptr);
  launch(Queue, kernelOf(fromSource(Increment)), M, 2);
  EXPECT_EQ(CL.clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                  4, 4, 0, nullptr, nullptr, nullptr),
            &Own[1]);
  Own[1] *= 10;
  CL.clEnqueueUnmapMemObject(Queue, M, &Own[1], 0, nullptr, nullptr);
  EXPECT_EQ(read(M), Ints({2, 30}));
}

TEST_F(Api, LimitsAreEnforced) {
  cl_kernel K =
      kernelOf(fromSource("__attribute__((reqd_work_group_size(2, 1, 1)))\n"
                          "kernel void k(local int *a) { local int b[4096]; "
                          "a[0] = b[a[1]]; b[a[2]] = 1; }"));
  auto Run = [&](size_t Bytes, size_t Items) {
    CL.clSetKernelArg(K, 0, Bytes, nullptr);
    return CL.clEnqueueNDRangeKernel(Queue, K, 1, nullptr, &Items, &Items, 0,
                                     nullptr, nullptr);
  };
  EXPECT_EQ(Run(16384, 2), CL_SUCCESS);
  EXPECT_EQ(Run(16384, 4), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(Run(16388, 2), CL_OUT_OF_RESOURCES);
  EXPECT_FALSE(
      CL.clCreateBuffer(Context, 0, (1UL << 30) + 1, nullptr, &Status));
  EXPECT_EQ(Status, CL_INVALID_BUFFER_SIZE);
}

TEST_F(Api, AFaultEndsItsEventAndNothingElse) {
  cl_kernel K = kernelOf(fromSource(
      "kernel void k(global int *v) { volatile local int a[4]; a[*v] = 1; }"));
  cl_event Done = nullptr;
  EXPECT_EQ(launch(Queue, K, buffer({4}), 1, nullptr, &Done), CL_SUCCESS);
  EXPECT_EQ(CL.clWaitForEvents(1, &Done),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_LT(statusOf(Done), 0);
  EXPECT_PRED2(mentions, Reason, "kernel 'k': at 0x");
  EXPECT_PRED2(mentions, Reason, "[lds-size]");
  EXPECT_EQ(CL.clFinish(Queue), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
}

TEST_F(Api, AContextPropertyIsGivenOnce) {
  auto Platform = cl_context_properties(&r600::opencl::platform());
  const cl_context_properties Twice[] = {CL_CONTEXT_PLATFORM, Platform,
                                         CL_CONTEXT_PLATFORM, Platform, 0};
  EXPECT_FALSE(
      CL.clCreateContext(Twice, 1, &Device, nullptr, nullptr, &Status));
  EXPECT_EQ(Status, CL_INVALID_PROPERTY);
  EXPECT_FALSE(CL.clCreateContextFromType(Twice, CL_DEVICE_TYPE_GPU, nullptr,
                                          nullptr, &Status));
  EXPECT_EQ(Status, CL_INVALID_PROPERTY);
  EXPECT_TRUE(
      CL.clCreateContext(Twice + 2, 1, &Device, nullptr, nullptr, &Status));
}

/// AMD's guide gives a Radeon HD 5870 512 KiB.
TEST_F(Api, TheCacheIsForReads) {
  EXPECT_EQ(askFor<cl_uint>(CL.clGetDeviceInfo, Device,
                            CL_DEVICE_GLOBAL_MEM_CACHE_TYPE),
            cl_uint(CL_READ_ONLY_CACHE));
  EXPECT_EQ(askFor<cl_ulong>(CL.clGetDeviceInfo, Device,
                             CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
            512U << 10);
}

TEST_F(Api, AFaultFailsOnlyItsOwnLaunchOfAStream) {
  cl_kernel Good = kernelOf(fromSource(Increment));
  cl_kernel Bad =
      kernelOf(fromSource("kernel void k(global int *v) { v[1] = *(global int "
                          "*)((global char *)v + *v); }"));
  cl_mem Counter = buffer({0}), Even = buffer({4, 0}), Odd = buffer({1, 0});
  // A kernel shares a stream once it has been timed.
  launch(Queue, Good, Counter);
  launch(Queue, Bad, Even);
  ASSERT_EQ(CL.clFinish(Queue), CL_SUCCESS);

  cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
  cl_event Before = nullptr, Failed = nullptr, Dependent = nullptr,
           After = nullptr;
  launch(Queue, Good, Counter, 1, Gate, &Before);
  launch(Queue, Bad, Odd, 1, nullptr, &Failed);
  CL.clEnqueueMarkerWithWaitList(Queue, 1, &Failed, &Dependent);
  launch(Queue, Good, Counter, 1, nullptr, &After);
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  EXPECT_EQ(CL.clFinish(Queue), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(statusOf(Before), CL_COMPLETE);
  EXPECT_EQ(statusOf(Failed), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(statusOf(Dependent), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(statusOf(After), CL_COMPLETE);
  EXPECT_PRED2(mentions, Reason, "[alignment]");
  EXPECT_EQ(read(Counter), Ints{3});
}
