// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Describes buffers, images and samplers to the card.

#ifndef R600_CLOVER_RUNTIME_PIPE_DESCRIPTORS_H
#define R600_CLOVER_RUNTIME_PIPE_DESCRIPTORS_H

#include "AMDGPUClover/Format/Resources.h"
#include "pipe/CommandStream.h"
#include "pipe/State.h"

namespace r600::pipe {

using llvm::clover::FirstWriteImage;
using llvm::clover::ResourceId;
using enum ResourceId;

/// For the ALU. The part must be whole address units.
void bindConstants(CommandStream &CS, unsigned Id, const BufferObject &Buffer,
                   Range Part);
void unbindConstants(CommandStream &CS, unsigned Id);
/// The fetch instructions give the format.
void bindBuffer(CommandStream &CS, ResourceId Id, const BufferObject &Buffer,
                uint32_t Stride, bool Uncached = false,
                std::optional<Range> Part = {});
void bindReadImage(CommandStream &CS, unsigned Id, const BufferObject &Pool,
                   const Image &I);
void bindRat(CommandStream &CS, unsigned Id, const BufferObject &Pool,
             const Image &I);
void bindSampler(CommandStream &CS, unsigned Id, SamplerState S);

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_DESCRIPTORS_H
