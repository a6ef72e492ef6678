"""Downloads, patches and analyses the LLVM source tree."""
