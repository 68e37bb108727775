"""The benchmarks. Each module has one `measure`, and its name selects it on the command line."""
