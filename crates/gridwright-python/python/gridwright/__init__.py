"""Gridwright makes grid levels, proves that they can be beaten, and plays them as Gymnasium environments.

>>> import gridwright
>>> gridwright.make("dungeon", seed=7, size=(80, 50), locks=4).check().verdict
'sound'

Importing it registers `gridwright/Dungeon-v0`, `Words-v0`, `Robots-v0`, `Collect-v0` and `Adventure-v0`.
"""

from ._env import Env, register
from ._errors import Error, FileError, InputError, NoLevelError
from ._expert import expert_trajectories
from ._layout import Layout
from ._level import Level, make, read, read_all
from ._native import VERSION as __version__
from ._pool import Pool
from ._results import CheckResult, OracleResult, RateResult, ReplayResult, SolveResult
from ._terrain import Graph, cave, grow, halls
from ._vector import VectorEnv

__all__ = [
    "CheckResult",
    "Env",
    "Error",
    "FileError",
    "Graph",
    "InputError",
    "Layout",
    "Level",
    "NoLevelError",
    "OracleResult",
    "Pool",
    "RateResult",
    "ReplayResult",
    "SolveResult",
    "VectorEnv",
    "__version__",
    "cave",
    "expert_trajectories",
    "grow",
    "halls",
    "make",
    "read",
    "read_all",
]

register()
del register
