"""All that reaches into Numba's internals, and `plain`, which does without. `switch` chooses.

On one core of a busy Xeon, plain Numba compiles the search in 290 s and not 90, and then takes
1.5 s for the work of a second. The pieces were measured one by one on the turn planner alone:

- `compiler` keeps inner functions as LLVM's intermediate code, where Numba would optimise each with
  all that it calls and make machine code of it. The planner compiles in 38 s and not 70.
- `compiler` makes indexes unsigned. That saves about 0.1 s in each second of planning.
- `compiler` skips the passes that kernel code does not need, and optimises an entry point once.
  That saves at least 8% of the compile, and costs the search 1%.
- `tuned` compiles a function once, and not for each width and literal of its arguments. That saves
  the planner 3 s, and lets the two processes of a first launch use each other's work.
- `machine_code` keeps that intermediate code on disk, which Numba's cache cannot. It also outlasts
  a reinstall, which saves the whole compile.
- `unboxing` passes a record without its format. A call from Python takes 2 µs and not 70.
- `tuned` leaves out Numba's runtime. That saves no time, but refuses code that would allocate.
"""
