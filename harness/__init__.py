"""Random games, fuzzers and independent checks that the tests and the benchmarks both use."""
