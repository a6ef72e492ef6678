//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The order of the IR passes.
//
//===----------------------------------------------------------------------===//

#include "CloverPipeline.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

// clang-format off

// Hiding the program's functions first keeps them from standing in for those
// that the built-ins call.
#define ADD_BUILTINS                                                           \
  "clover-internalize,globaldce,function(clover-round-correctly),"             \
  "clover-link-builtins,clover-internalize,"                                   \
  "clover-check-sizes,clover-discard-on-error"

#define COMBINE "instcombine<no-verify-fixpoint>"
#define TIDY_CFG "simplifycfg<switch-range-to-icmp>"
// While it is there, it is told of every change.
#define FORGET_LOOPS "invalidate<scalar-evolution>"
#define IF_TAME_LOOPS "clover-if<loops;few-loops;few-phis>"

/// Makes a module the whole program. This is all of clover<O0>.
constexpr StringLiteral Preparation =
    "clover-normalize-kernels," ADD_BUILTINS ",clover-sanitize,globaldce";

/// All calls are inlined, so only kernels are worth many passes. They get
/// LLVM's -O2, without what concerns calls, libraries and vector units, and
/// without the threading of jumps, after which lanes meet again later.
constexpr StringLiteral Optimization =
    "clover-partition("
      "clover-inline("
        "clover-prepare-sroa,lower-expect,sroa,early-cse,simplifycfg,"
        "clover-if<shared;tractable>(" COMBINE ",simplifycfg)),"
      "function<eager-inv>(clover-if<kernel>("
        "clover-hoist-queries,clover-shorten-pointer-chains,"
        "clover-if<tractable>(" COMBINE "," TIDY_CFG "),"
        "clover-if<arrays>(sroa),"
        "early-cse<memssa>,clover-lower-alu-calls,"
        "clover-if<tractable>("
          "correlated-propagation," TIDY_CFG ",aggressive-instcombine,"
          "reassociate,constraint-elimination," FORGET_LOOPS "),"
        IF_TAME_LOOPS "("
          "loop-mssa(loop-instsimplify,loop-simplifycfg,"
            "licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),"
          FORGET_LOOPS "," TIDY_CFG "," COMBINE ","
          "loop(loop-idiom,indvars,loop-deletion)),"
        "clover-if<loops;few-phis>("
          "clover-if<no-few-loops>(clover-keep-loops-rolled),"
          "clover-limit-unrolling,loop(loop-unroll-full)," FORGET_LOOPS ","
          "clover-shorten-pointer-chains),"
        "clover-if<arrays>(sroa),"
        "clover-if<tractable>("
          "vector-combine,mldst-motion,gvn,sccp,bdce," COMBINE ","
          "correlated-propagation,adce,memcpyopt,dse),"
        IF_TAME_LOOPS "("
          "loop-mssa(licm),loop(loop-rotate,loop-deletion)," FORGET_LOOPS "),"
        "lower-constant-intrinsics,"
        "simplifycfg<forward-switch-cond;switch-range-to-icmp;"
          "switch-to-arithmetic;switch-to-lookup;no-keep-loops;"
          "hoist-common-insts;sink-common-insts>,"
        IF_TAME_LOOPS "("
          "clover-limit-unrolling,clover-unroll-fetch-loops,loop-unroll,"
          FORGET_LOOPS ",clover-shorten-pointer-chains),"
        "clover-if<arrays>(sroa<preserve-cfg>),"
        "clover-if<tractable>(infer-alignment," COMBINE "),"
        IF_TAME_LOOPS "(loop-mssa(licm)," FORGET_LOOPS "),"
        "instsimplify,div-rem-pairs,"
        "simplifycfg<switch-range-to-icmp;bonus-inst-threshold=6>))),"
    "globaldce,function(transform-warning)";

/// llc takes modules that have not been through the passes above.
constexpr StringLiteral Lowering =
    "clover-check-target,clover-discard-on-error,clover-normalize-kernels,"

    // Scalar arithmetic. The built-ins that stand in for an operation may have
    // such operations too.
    "clover-repeat("
      ADD_BUILTINS ","
      // Even at -O0, variables belong in registers: Mesa provides no stack.
      "clover-inline(clover-prepare-sroa,sroa,early-cse,simplifycfg),globaldce,"
      "function(lower-constant-intrinsics,clover-lower-alu-calls),"
      "clover-check-program,clover-discard-on-error,"
      "function("
        "clover-if<casts>(clover-resolve-generic-pointers,sroa,early-cse),"
        "clover-if<vectors>("
          "expand-reductions,clover-split-vector-casts,scalarizer),"
        "clover-lower-conversions,clover-lower-float),"
      "clover-discard-on-error),"

    // Plain loads and stores, as wide as they can be.
    "function(clover-lower-images),clover-lower-printf,"
    "function(clover-lower-mem-intrinsics,clover-check-accesses),"
    "clover-discard-on-error,"
    "function("
      "clover-split-blocks<256>,"
      "clover-if<optimize>(clover-hoist-loads,early-cse,load-store-vectorizer),"
      "clover-split-vector-casts),"

    // Memory and arguments.
    "clover-allocate-local-memory,"
    "function<eager-inv>("
      // Two addresses compare only if they are made of the same ids.
      "clover-if<no-optimize>(clover-hoist-queries,early-cse),"
      "clover-remove-rereads,"
      "clover-if<optimize;loops;few-loops>("
        "loop-simplify,clover-step-addresses,clover-unroll-ahead,"
        "clover-hoist-loads),"
      "clover-classify-buffers,clover-lower-queries,"
      "clover-if<optimize>(clover-drop-barriers),clover-lower-atomics),"
    // Nothing may come between these: LLVM would fold a load from a tagged
    // table, which seems to be out of its bounds.
    "clover-tag-tables,function(clover-lower-memory,clover-unify-write-paths),"
    "clover-discard-on-error,clover-lower-arguments,"

    "function<eager-inv>("
      // Scalars again.
      "unreachableblockelim,clover-split-aggregates,clover-tidy,"
      "instsimplify,early-cse,adce,clover-if<vectors>(scalarizer),clover-tidy,"
      "lower-switch,unreachableblockelim,"
      "clover-if<optimize>("
        "clover-if-convert,loop-simplify,clover-reassociate,adce,early-cse,"
        "clover-narrow-products,clover-bypass-divisions),"
      // Dwords.
      "clover-lower-constant-divisions,clover-lower-divisions,"
      "clover-if<odd-widths>("
        "clover-lower-integer-intrinsics,clover-split-integers,adce,early-cse,"
        "clover-if<optimize>(clover-narrow-products)),"
      "clover-if<optimize>(clover-bit-idioms),"
      // Control flow that the code generator can structurize.
      "mergereturn,fix-irreducible,loop-simplify,clover-split-blocks<128>),"
    "globaldce";

// clang-format on

std::string clover::expandPipeline(StringRef Name) {
  if (Name == "clover-lower")
    return Lowering.str();
  if (Name == "clover<O0>")
    return Preparation.str();
  if (is_contained({"clover<O1>", "clover<O2>", "clover<O3>"}, Name))
    return Preparation.str() + "," + Optimization.str();
  return "";
}
