//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// AMD's dialect of OpenCL C. A function is declared only when its name is used
/// and means nothing else, so it costs no time and hides none of the program's.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

/// Each word is a signature: a letter for the result, and one for each
/// parameter. The letters are those of C++'s mangling. The types are vectors of
/// any one width, unless some are capitals: those have four elements, and the
/// others one.
static StringRef findSignatures(StringRef Name) {
  return llvm::StringSwitch<StringRef>(Name)
      .Cases({"amd_bitalign", "amd_bytealign", "amd_lerp", "amd_msad",
              "amd_sad", "amd_sadd", "amd_sadhi", "amd_sadw"},
             "jjjj")
      .Cases({"amd_unpack0", "amd_unpack1", "amd_unpack2", "amd_unpack3"}, "fj")
      .Cases({"amd_max3", "amd_median3", "amd_min3"}, "ffff iiii jjjj")
      .Cases({"amd_mqsad", "amd_qsad"}, "mmjm")
      .Case("amd_bfe", "iijj jjjj")
      .Case("amd_bfm", "jjj")
      .Case("amd_pack", "jF")
      .Case("amd_sad4", "jJJj")
      .Case("popcnt", "cc hh ss tt ii jj ll mm")
      .Default("");
}

static QualType getType(const ASTContext &C, char Letter, unsigned Width) {
  const CanQualType Scalars[] = {
      C.CharTy,          C.UnsignedCharTy, C.ShortTy,
      C.UnsignedShortTy, C.IntTy,          C.UnsignedIntTy,
      C.LongTy,          C.UnsignedLongTy, C.FloatTy};
  QualType Scalar = Scalars[StringRef("chstijlmf").find_insensitive(Letter)];
  Width = llvm::isUpper(Letter) ? 4 : Width;
  return Width == 1 ? Scalar : C.getExtVectorType(Scalar, Width);
}

static FunctionDecl *declare(LookupResult &R, QualType Result,
                             ArrayRef<QualType> Types, bool IsVariadic) {
  ASTContext &C = R.getSema().Context;
  FunctionProtoType::ExtProtoInfo Info(
      C.getDefaultCallingConvention(IsVariadic, /*IsCXXMethod=*/false));
  Info.Variadic = IsVariadic;
  FunctionDecl *F = FunctionDecl::Create(
      C, C.getTranslationUnitDecl(), R.getNameLoc(), R.getNameLoc(),
      R.getLookupName(), C.getFunctionType(Result, Types, Info),
      /*TInfo=*/nullptr, SC_Extern);
  F->setImplicit();
  SmallVector<ParmVarDecl *, 3> Parameters;
  for (QualType Type : Types) {
    Parameters.push_back(ParmVarDecl::Create(C, F, {}, {}, nullptr, Type,
                                             nullptr, SC_None, nullptr));
    Parameters.back()->setScopeInfo(0, Parameters.size() - 1);
  }
  F->setParams(Parameters);
  R.addDecl(F);
  return F;
}

static void declareOverloads(LookupResult &R, StringRef Signature) {
  ASTContext &C = R.getSema().Context;
  for (unsigned Width : {1, 2, 3, 4, 8, 16}) {
    SmallVector<QualType, 4> Types;
    for (char Letter : Signature)
      Types.push_back(getType(C, Letter, Width));
    FunctionDecl *F = declare(R, Types.front(), ArrayRef(Types).drop_front(),
                              /*IsVariadic=*/false);
    F->addAttr(ConstAttr::CreateImplicit(C));
    if (!C.getLangOpts().CPlusPlus)
      F->addAttr(OverloadableAttr::CreateImplicit(C));
    if (any_of(Signature, llvm::isUpper))
      return;
  }
}

namespace {

class Functions final : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &R, Scope *) override {
    const IdentifierInfo *Name = R.getLookupName().getAsIdentifierInfo();
    if (!Name || R.isForRedeclaration() ||
        R.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    ASTContext &C = R.getSema().Context;
    // cl_amd_printf has it before OpenCL C 1.2.
    if (Name->isStr("printf") &&
        C.getLangOpts().getOpenCLCompatibleVersion() < 120)
      declare(R, C.IntTy,
              C.getPointerType(C.getAddrSpaceQualType(C.CharTy.withConst(),
                                                      LangAS::opencl_constant)),
              /*IsVariadic=*/true);
    else if (StringRef All = findSignatures(Name->getName()); !All.empty())
      for (StringRef Signature : llvm::split(All, ' '))
        declareOverloads(R, Signature);
    else
      return false;
    R.resolveKind();
    return true;
  }
};

/// Before OpenCL C 1.2, literals are floats until a pragma enables doubles.
class DoublePragma final : public PPCallbacks {
public:
  explicit DoublePragma(Sema &S) : S(S) {}
  void PragmaOpenCLExtension(SourceLocation, const IdentifierInfo *Name,
                             SourceLocation, unsigned State) override {
    constexpr unsigned Enable = 1;
    if (!Name->isStr("cl_amd_fp64") || State != Enable)
      return;
    // The parser may still have to act on an earlier "all : disable".
    S.PP.setTokenWatcher([this, IsDue = true](const Token &T) mutable {
      if (!T.isAnnotation() && std::exchange(IsDue, false))
        S.getOpenCLOptions().enable("cl_khr_fp64");
    });
  }

private:
  Sema &S;
};

class Dialect final : public SemaConsumer {
  void InitializeSema(Sema &S) override {
    S.addExternalSource(llvm::makeIntrusiveRefCnt<Functions>());
    OpenCLOptions &Options = S.getOpenCLOptions();
    auto Offer = [&](StringRef Name) {
      Options.support(Name);
      Options.acceptsPragma(Name);
    };
    for (StringRef Name : {"cl_amd_popcnt", "cl_amd_printf", "cl_amd_vec3"})
      Offer(Name);
    if (S.Context.getTargetInfo().getSupportedOpenCLOpts().lookup(
            "cl_khr_fp64")) {
      Offer("cl_amd_fp64");
      S.PP.addPPCallbacks(std::make_unique<DoublePragma>(S));
    }
  }

  /// The instance of a kernel template gets its name from mangled_name(NAME),
  /// which the driver defines as an annotation.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      // A kernel has C's linkage, under which its instances would conflict.
      if (auto *Template = dyn_cast<FunctionTemplateDecl>(D);
          Template && Template->getTemplatedDecl()->hasAttr<DeviceKernelAttr>())
        Template->getTemplatedDecl()->addAttr(
            OverloadableAttr::CreateImplicit(D->getASTContext()));
      if (const auto *Note = D->getAttr<AnnotateAttr>())
        if (StringRef Name = Note->getAnnotation();
            isa<FunctionDecl>(D) && Name.consume_front("mangled_name="))
          D->addAttr(AsmLabelAttr::CreateImplicit(D->getASTContext(), Name));
    }
    return true;
  }
};

class DialectAction final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &) override {
    return CI.getLangOpts().OpenCL;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Dialect>();
  }
};

} // namespace

static FrontendPluginRegistry::Add<DialectAction>
    RegisterDialect("clover.amd", "add AMD's extensions of OpenCL C");
