// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Queues, events and markers.

#include "api/Entry.h"

namespace r600::opencl {

static Ref<Queue> makeQueue(cl_context C, cl_device_id D,
                            cl_command_queue_properties Flags) {
  constexpr cl_command_queue_properties Known =
      (CL_QUEUE_ON_DEVICE_DEFAULT << 1) - 1;
  Ref<Queue> Q = new Queue;
  Q->Owner = &valid(C);
  Q->Target = chooseDevices(1, &D, C->Devices).front();
  require(!(Flags & ~Known), CL_INVALID_VALUE,
          "the queue's flags 0x%lx are unknown", Flags & ~Known);
  require(!(Flags & ~QueueProperties), CL_INVALID_QUEUE_PROPERTIES,
          "there are no queues on the device");
  Q->Flags = Flags;
  return Q;
}

static cl_command_queue createQueue(cl_context C, cl_device_id D,
                                    cl_command_queue_properties Flags) {
  return handOver(makeQueue(C, D, Flags));
}

static cl_command_queue
createQueueWithProperties(cl_context C, cl_device_id D,
                          const cl_queue_properties *Properties) {
  cl_command_queue_properties Flags = 0;
  for (const cl_queue_properties *P = Properties; P && *P != 0; P += 2) {
    require(*P == CL_QUEUE_PROPERTIES && P == Properties, CL_INVALID_VALUE,
            "the queue's property 0x%lx is not supported, or is given twice",
            *P);
    Flags = P[1];
  }
  Ref<Queue> Q = makeQueue(C, D, Flags);
  Q->Properties = copyProperties(Properties);
  return handOver(Q);
}

static void getQueueInfo(Queue &Q, Query &Ask) {
  Ask.on(CL_QUEUE_CONTEXT).as<cl_context>(Q.Owner.get());
  Ask.on(CL_QUEUE_DEVICE).as<cl_device_id>(Q.Target);
  Ask.on(CL_QUEUE_REFERENCE_COUNT).as<cl_uint>(Q.references());
  Ask.on(CL_QUEUE_PROPERTIES).as<cl_command_queue_properties>(Q.Flags);
  Ask.on(CL_QUEUE_PROPERTIES_ARRAY).list(Q.Properties);
  Ask.on(CL_QUEUE_DEVICE_DEFAULT).as<cl_command_queue>(nullptr);
  require(Ask.Name != CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE,
          "only a queue on a device has a size");
}

static void flush(cl_command_queue Q) { valid(Q).flush(); }
static void finish(cl_command_queue Q) { valid(Q).finish(); }

static void releaseQueue(cl_command_queue Q) {
  flush(Q);
  Q->Release();
}

template <cl_command_type Type>
static void enqueueNothing(WaitList Wait, cl_command_queue Q) {
  valid(Q).enqueue(Type, Wait, {});
}

static void enqueueMarker(cl_command_queue Q, cl_event *Result) {
  Queue &Target = valid(Q);
  require(Result, CL_INVALID_VALUE, "the place for the event is null");
  Target.enqueue(CL_COMMAND_MARKER, {0, nullptr, Result}, {});
}

static void enqueueBarrier(cl_command_queue Q) {
  valid(Q).enqueue(CL_COMMAND_BARRIER, {}, {});
}

static void checkEvents(cl_uint Count, const cl_event *Events) {
  require(Count != 0 && Events, CL_INVALID_VALUE,
          "the list of events is empty");
  for (cl_event E : std::span(Events, Count))
    require(valid(E).Owner == Events[0]->Owner, CL_INVALID_CONTEXT,
            "the events belong to different contexts");
}

static void enqueueWait(cl_command_queue Q, cl_uint Count,
                        const cl_event *Events) {
  Queue &Target = valid(Q);
  checkEvents(Count, Events);
  Target.enqueue(CL_COMMAND_BARRIER, {Count, Events, nullptr}, {});
}

static void waitForEvents(cl_uint Count, const cl_event *Events) {
  checkEvents(Count, Events);
  bool AllComplete = true;
  for (cl_event E : std::span(Events, Count))
    AllComplete &= E->wait() == CL_COMPLETE;
  require(AllComplete, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
          "a command that was waited for has failed");
}

static cl_event createUserEvent(cl_context C) {
  Ref<Event> E = new Event;
  E->Owner = &valid(C);
  return handOver(E);
}

static void setUserEventStatus(cl_event E, cl_int Status) {
  require(!valid(E).Source, CL_INVALID_EVENT, "the event is not a user event");
  require(Status <= CL_COMPLETE, CL_INVALID_VALUE,
          "the status %d is neither CL_COMPLETE nor an error", Status);
  require(!E->WasSetByUser.test_and_set(), CL_INVALID_OPERATION,
          "the user event has a status already");
  E->end(Status);
  awaitCallbacks();
}

static void setEventCallback(cl_event E, cl_int Trigger,
                             void (*Callback)(cl_event, cl_int, void *),
                             void *UserData) {
  Event &Target = valid(E);
  require(Callback && Trigger >= CL_COMPLETE && Trigger <= CL_SUBMITTED,
          CL_INVALID_VALUE,
          "the callback is null, or %d is no status to call it at", Trigger);
  Target.addCallback(Trigger,
                     [=](cl_int Status) { Callback(E, Status, UserData); });
}

static void getEventInfo(Event &E, Query &Ask) {
  // Programs poll without a flush.
  if (Ask.Name == CL_EVENT_COMMAND_EXECUTION_STATUS && E.Source &&
      E.status() == CL_QUEUED)
    E.Source->flush();
  Ask.on(CL_EVENT_COMMAND_QUEUE).as<cl_command_queue>(E.Source.get());
  Ask.on(CL_EVENT_CONTEXT).as<cl_context>(E.Owner.get());
  Ask.on(CL_EVENT_COMMAND_TYPE).as<cl_command_type>(E.Type);
  Ask.on(CL_EVENT_COMMAND_EXECUTION_STATUS).as<cl_int>(E.status());
  Ask.on(CL_EVENT_REFERENCE_COUNT).as<cl_uint>(E.references());
}

static void getProfilingInfo(Event &E, Query &Ask) {
  require(E.Source && (E.Source->Flags & CL_QUEUE_PROFILING_ENABLE) &&
              E.status() == CL_COMPLETE,
          CL_PROFILING_INFO_NOT_AVAILABLE,
          "times are known only for a complete command of a queue with "
          "CL_QUEUE_PROFILING_ENABLE");
  for (cl_uint Moment = 0; Moment != Event::NumMoments; ++Moment)
    Ask.on(CL_PROFILING_COMMAND_QUEUED + Moment).as<cl_ulong>(E.Times[Moment]);
  // No command has children, so each is complete when it ends.
  Ask.on(CL_PROFILING_COMMAND_COMPLETE).as<cl_ulong>(E.Times[Event::Ended]);
}

void addQueueApi(cl_icd_dispatch &Table) {
  Table.clCreateCommandQueue = Entry<createQueue>;
  Table.clCreateCommandQueueWithProperties = Entry<createQueueWithProperties>;
  Table.clRetainCommandQueue = retain;
  Table.clReleaseCommandQueue = Entry<releaseQueue>;
  Table.clGetCommandQueueInfo = query<getQueueInfo>;
  Table.clFlush = Entry<flush>;
  Table.clEnqueueBarrier = Entry<enqueueBarrier>;
  Table.clFinish = Entry<finish>;
  Table.clEnqueueMarker = Entry<enqueueMarker>;
  Table.clEnqueueWaitForEvents = Entry<enqueueWait>;
  Table.clEnqueueMarkerWithWaitList = Entry<enqueueNothing<CL_COMMAND_MARKER>>;
  Table.clEnqueueBarrierWithWaitList =
      Entry<enqueueNothing<CL_COMMAND_BARRIER>>;
  Table.clWaitForEvents = Entry<waitForEvents>;
  Table.clCreateUserEvent = Entry<createUserEvent>;
  Table.clSetUserEventStatus = Entry<setUserEventStatus>;
  Table.clSetEventCallback = Entry<setEventCallback>;
  Table.clRetainEvent = retain;
  Table.clReleaseEvent = release;
  Table.clGetEventInfo = query<getEventInfo>;
  Table.clGetEventProfilingInfo = query<getProfilingInfo>;
}

} // namespace r600::opencl
