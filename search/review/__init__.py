"""The review of a game: which decisions mattered, and what was luck.

`weighing` looks at each episode by itself, `account` joins the looks into one value for each
position, and `story` tells the result. Only `analysis`, `weighing`, `grading`, `pricing` and `luck`
load Numba. The other modules are cheap to import.
"""
