// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Calls the runtime as a program would, and the driver for bare code.

#include "Bench.h"
#include "BareKernel.h"
#include <utility>

namespace r600::selftest {

void ReleaseMemory::operator()(cl_mem Object) const {
  api().clReleaseMemObject(Object);
}

void Bench::check(cl_int Status, const char *Call) {
  std::string Why = std::exchange(Reason, "");
  if (Status != CL_SUCCESS)
    throw std::runtime_error(format("%s gave %d%s%s", Call, Status,
                                    Why.empty() ? "" : ": ", Why.c_str()));
}

Bench::Bench(const std::string &Binary) {
  cl_device_id Device = &device();
  auto Notify = [](const char *Text, const void *, size_t, void *Kept) {
    *static_cast<std::string *>(Kept) = Text;
  };
  cl_int Status;
  Context =
      api().clCreateContext(nullptr, 1, &Device, Notify, &Reason, &Status);
  check(Status, "clCreateContext");
  Queue = api().clCreateCommandQueue(Context, Device, 0, &Status);
  check(Status, "clCreateCommandQueue");
  size_t Size = Binary.size();
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
  Program = api().clCreateProgramWithBinary(Context, 1, &Device, &Size, &Bytes,
                                            nullptr, &Status);
  check(Status, "clCreateProgramWithBinary");
  check(api().clBuildProgram(Program, 0, nullptr, "", nullptr, nullptr),
        "clBuildProgram");
}

Memory Bench::makeBuffer(Words Contents, cl_mem_flags Flags) {
  cl_int Status;
  Memory Buffer(api().clCreateBuffer(Context, Flags | CL_MEM_COPY_HOST_PTR,
                                     Contents.size() * 4, Contents.data(),
                                     &Status));
  check(Status, "clCreateBuffer");
  return Buffer;
}

Memory Bench::makeImage(const cl_image_desc &Shape, cl_channel_type Type,
                        void *Texels) {
  cl_image_format Format{CL_R, Type};
  cl_int Status;
  Memory Image(api().clCreateImage(Context, Texels ? CL_MEM_COPY_HOST_PTR : 0,
                                   &Format, &Shape, Texels, &Status));
  check(Status, "clCreateImage");
  return Image;
}

Memory Bench::makeImage(Words Texels, cl_channel_type Type, size_t Height) {
  cl_image_desc Shape{};
  Shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  Shape.image_width = Texels.size() / Height;
  Shape.image_height = Height;
  return makeImage(Shape, Type, Texels.data());
}

Memory Bench::viewAsImage(const Memory &Buffer, size_t Width) {
  cl_image_desc Shape{};
  Shape.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
  Shape.image_width = Width;
  Shape.buffer = Buffer.get();
  return makeImage(Shape, CL_UNSIGNED_INT32, nullptr);
}

Words Bench::readBuffer(const Memory &Buffer, size_t Count) {
  Words Contents(Count);
  check(api().clEnqueueReadBuffer(Queue, Buffer.get(), true, 0, Count * 4,
                                  Contents.data(), 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
  return Contents;
}

Words Bench::readImage(const Memory &Image, size_t Width, size_t Height,
                       size_t Depth) {
  Words Texels(Width * Height * Depth);
  const size_t Origin[] = {0, 0, 0}, Region[] = {Width, Height, Depth};
  check(api().clEnqueueReadImage(Queue, Image.get(), true, Origin, Region, 0, 0,
                                 Texels.data(), 0, nullptr, nullptr),
        "clEnqueueReadImage");
  return Texels;
}

void Bench::enqueue(const char *Name, Range Size,
                    std::initializer_list<Argument> Arguments) {
  cl_int Status;
  std::unique_ptr<_cl_kernel, cl_int (*)(cl_kernel)> Kernel(
      api().clCreateKernel(Program, Name, &Status), api().clReleaseKernel);
  check(Status, "clCreateKernel");
  for (unsigned Index = 0; const Argument &A : Arguments)
    check(api().clSetKernelArg(Kernel.get(), Index++, A.Bytes,
                               A.Value ? &*A.Value : nullptr),
          "clSetKernelArg");
  check(api().clEnqueueNDRangeKernel(Queue, Kernel.get(), 3, nullptr,
                                     Size.Global.data(), Size.Local.data(), 0,
                                     nullptr, nullptr),
        "clEnqueueNDRangeKernel");
}

void Bench::runTogether(const std::function<void()> &Enqueue) {
  cl_int Status;
  // If Enqueue throws, the release lets the queue go on.
  std::unique_ptr<_cl_event, cl_int (*)(cl_event)> Gate(
      api().clCreateUserEvent(Context, &Status), api().clReleaseEvent);
  check(Status, "clCreateUserEvent");
  cl_event Awaited = Gate.get();
  check(api().clEnqueueBarrierWithWaitList(Queue, 1, &Awaited, nullptr),
        "clEnqueueBarrierWithWaitList");
  Enqueue();
  api().clSetUserEventStatus(Awaited, CL_COMPLETE);
  check(api().clFinish(Queue), "clFinish");
}

void Bench::launch(const char *Name, Range Size,
                   std::initializer_list<Argument> Arguments) {
  enqueue(Name, Size, Arguments);
  check(api().clFinish(Queue), "clFinish");
}

uint64_t Bench::compute(const Words &Bundles, unsigned Gprs, unsigned Items) {
  return run(isa::assembler::Code().compute(Bundles), Gprs, Items);
}

uint64_t Bench::run(isa::assembler::Code Start, unsigned Gprs, unsigned Items) {
  using namespace isa::assembler;
  auto &Screen = static_cast<driver::Screen &>(*device().Screen);
  uint64_t Result = 0;
  const pipe::Extent Size = {sizeof(Result), 1, 1};
  std::unique_ptr<pipe::Resource> Buffer = Screen.createResource(Size[0]);
  driver::Batch Work(Screen);
  tools::BareKernel Kernel(Screen);
  uint32_t Address = Kernel.bind(Work, *Buffer);
  Kernel.load(Start.compute(set(gpr(1), Address / 4))
                  .storePair(0, 1, chip())
                  .finish(chip()));
  Kernel.Info.Resources.GPRs = Gprs;
  Kernel.Grid.Block[0] = Items;
  Work.copy({Buffer.get()}, pipe::Place::onHost(&Result), Size);
  Kernel.launch(Work);
  Work.copy(pipe::Place::onHost(&Result), {Buffer.get()}, Size);
  Kernel.finish(Work);
  return Result;
}

} // namespace r600::selftest
