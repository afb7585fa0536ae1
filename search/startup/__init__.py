"""Getting the compiled search ready: loading it, or compiling it on the first launch."""
