# Included by LLVM's own build. Parsing the same headers is about half of that
# build's time, so its large libraries get a precompiled header. Most of the rest is
# optimizing, which a library can do without if a kernel runs little of it.

function(precompile headers)
  list(TRANSFORM ${headers} REPLACE ".+" "<\\0.h>" OUTPUT_VARIABLE includes)
  foreach(library IN LISTS ARGN)
    target_precompile_headers(${library} PRIVATE ${includes})
  endforeach()
endfunction()

function(precompile_large_libraries)
  set(support llvm/ADT/APFloat llvm/ADT/DenseMap llvm/ADT/STLExtras
    llvm/ADT/SmallString llvm/ADT/StringExtras llvm/ADT/StringMap
    llvm/Support/Error llvm/Support/FormatVariadic llvm/Support/MemoryBuffer)
  set(ir ${support} llvm/ADT/SetVector llvm/IR/DebugInfoMetadata
    llvm/IR/Dominators llvm/IR/IRBuilder llvm/IR/IntrinsicInst llvm/IR/Module
    llvm/IR/PassManager llvm/Support/CommandLine)
  set(analysis ${ir} llvm/Analysis/AliasAnalysis llvm/Analysis/LoopInfo
    llvm/Analysis/TargetLibraryInfo llvm/Analysis/TargetTransformInfo)
  set(codegen ${ir} llvm/CodeGen/MachineFunctionPass
    llvm/CodeGen/MachineInstrBuilder llvm/CodeGen/MachineRegisterInfo
    llvm/CodeGen/TargetInstrInfo llvm/CodeGen/TargetLowering
    llvm/Target/TargetMachine)
  set(ast clang/AST/ASTContext clang/AST/Attr clang/AST/DeclObjC
    clang/AST/DeclTemplate clang/AST/ExprCXX clang/Basic/TargetInfo)
  set(sema ${ast} clang/Lex/Preprocessor clang/Sema/Sema)
  set(driver ${support} clang/Driver/Compilation clang/Driver/Driver
    clang/Options/Options llvm/Option/ArgList)

  precompile(support LLVMDebugInfoCodeView LLVMDebugInfoDWARF LLVMDebugInfoPDB
    LLVMMC LLVMMCParser LLVMObject LLVMProfileData obj.clangBasic obj.clangLex)
  precompile(ir LLVMCore LLVMSandboxIR)
  precompile(analysis LLVMAnalysis LLVMCoroutines LLVMInstCombine
    LLVMInstrumentation LLVMipo LLVMObjCARCOpts LLVMScalarOpts
    LLVMTransformUtils LLVMVectorize)
  precompile(codegen LLVMAMDGPUCodeGen LLVMAsmPrinter LLVMCodeGen
    LLVMGlobalISel LLVMSelectionDAG LLVMSPIRVCodeGen)
  precompile(ast obj.clangAnalysis obj.clangAST obj.clangCodeGen
    obj.clangFrontend obj.clangIndex obj.clangSerialization)
  precompile(sema obj.clangParse obj.clangSema)
  precompile(driver obj.clangDriver)

  # Its CommentColor would clash with that of the AST's headers.
  set_source_files_properties(
    "${CMAKE_SOURCE_DIR}/../clang/lib/Frontend/TextDiagnostic.cpp"
    TARGET_DIRECTORY obj.clangFrontend PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

function(skip_optimizing_cold_libraries)
  set(llvm AMDGPUAsmParser AMDGPUCodeGen AMDGPUDesc AMDGPUDisassembler Coroutines
    Coverage DebugInfoCodeView DebugInfoDWARF DebugInfoGSYM DebugInfoPDB
    FrontendHLSL FrontendOffloading FrontendOpenMP GlobalISel Instrumentation LTO
    MC MCParser MIRParser ObjCARCOpts Object ObjectYAML Passes ProfileData Remarks
    SandboxIR SPIRVCodeGen Symbolize TextAPI Vectorize)
  set(clang Analysis AnalysisLifetimeSafety APINotes ASTMatchers Basic CodeGen
    Driver Edit ExtractAPI Format Frontend Index InstallAPI Parse Rewrite
    RewriteFrontend Sema Serialization)
  list(TRANSFORM llvm PREPEND LLVM)
  list(TRANSFORM clang PREPEND obj.clang)
  foreach(library IN LISTS llvm clang)
    target_compile_options(${library} PRIVATE -O0)
  endforeach()
endfunction()

cmake_language(DEFER CALL precompile_large_libraries)
cmake_language(DEFER CALL skip_optimizing_cold_libraries)
