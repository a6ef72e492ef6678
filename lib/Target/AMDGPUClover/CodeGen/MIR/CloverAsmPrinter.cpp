//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Hands each kernel and its records to the MC layer: as bytes, or as text from
/// which the assembler makes the same bytes.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/AMDGPUClover.h"
#include "AMDGPUClover/Assembly/CloverDirectives.h"
#include "AMDGPUClover/Assembly/CloverKernelPrinter.h"
#include "AMDGPUClover/MC/CloverSections.h"
#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUMCInstLower.h"
#include "R600MachineFunctionInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class CloverAsmPrinter final : public AsmPrinter {
public:
  CloverAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)),
        WritesText(OutStreamer->hasRawTextSupport()) {}

  StringRef getPassName() const override { return "Clover assembly printer"; }
  /// This comes before lowering. The debug information would name variables
  /// that it removes, so the printer starts when it is first needed.
  bool doInitialization(Module &) override { return false; }
  bool doFinalization(Module &M) override {
    start(M);
    return AsmPrinter::doFinalization(M);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    start(*MF.getFunction().getParent());
    MF.ensureAlignment(Align(KernelAlignment));
    return AsmPrinter::runOnMachineFunction(MF);
  }
  const MCExpr *lowerConstant(const Constant *CV, const Constant *BaseCV,
                              uint64_t Offset) override {
    const MCExpr *Null = lowerAddrSpaceCast(TM, CV, OutContext);
    return Null ? Null : AsmPrinter::lowerConstant(CV, BaseCV, Offset);
  }
  void emitStartOfAsmFile(Module &) override {
    if (WritesText)
      OutStreamer->emitRawText("\t.chip\t" + TM.getTargetCPU());
  }
  void emitFunctionBodyStart() override;
  void emitInstruction(const MachineInstr *MI) override;
  void emitFunctionBodyEnd() override;
  void emitEndOfAsmFile(Module &M) override;

private:
  void start(Module &M);
  KernelDescriptor describeKernel();

  bool WritesText;
  bool HasStarted = false;
  /// Those that have been emitted, in the order of their code.
  std::vector<KernelMetadata> Kernels;
};

} // namespace

void CloverAsmPrinter::start(Module &M) {
  if (!std::exchange(HasStarted, true))
    AsmPrinter::doInitialization(M);
}

KernelDescriptor CloverAsmPrinter::describeKernel() {
  const auto &Info = *MF->getInfo<R600MachineFunctionInfo>();
  return {loadRecords(MF->getFunction()),
          {Info.NumGPRs, Info.CFStackSize,
           unsigned(alignTo(Info.getLDSSize(), 4)), Info.ScratchDwords * 4}};
}

void CloverAsmPrinter::emitFunctionBodyStart() {
  if (!WritesText)
    return;
  std::unique_ptr<MCCodeEmitter> Emitter(
      TM.getTarget().createMCCodeEmitter(*TM.getMCInstrInfo(), OutContext));
  OutStreamer = std::make_unique<KernelPrinter>(std::move(OutStreamer),
                                                std::move(Emitter));
}

void CloverAsmPrinter::emitInstruction(const MachineInstr *MI) {
  AMDGPUMCInstLower Lowering(OutContext, MF->getSubtarget(), *this);
  MCInst Inst;
  Inst.setOpcode(MI->getOpcode());
  for (const MachineOperand &MO : MI->explicit_operands())
    if (MCOperand Operand; Lowering.lowerOperand(MO, Operand))
      Inst.addOperand(Operand);
  // MC would go backwards, and list the symbols otherwise than the assembler.
  for (const MCOperand &Operand : Inst)
    if (Operand.isExpr())
      OutStreamer->visitUsedExpr(*Operand.getExpr());
  EmitToStreamer(*OutStreamer, Inst);
}

void CloverAsmPrinter::emitFunctionBodyEnd() {
  KernelDescriptor K = describeKernel();
  if (WritesText)
    OutStreamer = static_cast<KernelPrinter &>(*OutStreamer)
                      .print(K, *findChip(TM.getTargetCPU()));
  else
    emitResources(*OutStreamer, K.Resources);
  Kernels.push_back(std::move(K));
}

void CloverAsmPrinter::emitEndOfAsmFile(Module &M) {
  if (hadError(M))
    return;
  std::vector<PrintfRecord> Printfs = getPrintfRecords(M);
  if (!WritesText)
    return emitMetadata(*OutStreamer, {MetadataVersion, Kernels, Printfs});
  for (const PrintfRecord &Record : Printfs)
    printPrintfDirective(*OutStreamer, Record);
}

AsmPrinter *clover::createAsmPrinter(TargetMachine &TM,
                                     std::unique_ptr<MCStreamer> Streamer) {
  return new CloverAsmPrinter(TM, std::move(Streamer));
}
