"""Long work beside other threads, signals and other processes."""

import os
import subprocess
import sys
import textwrap

import pytest

# Each would take many minutes.
ENDLESS = [
    "gridwright.Pool.make('words', 100_000)",
    "gridwright.make('words', seed=1, size=(20, 15), min_moves=200)",
    "crowd.solve(time=None, memory=8192)",
    "crowd.oracle(time=None, memory=8192)",
]
# A crowd of rocks to push, and a win that needs a word out of a corner.
CROWD = r"""
rows = ['BABA IS YOU . . . . . . . . . . WIN', 'ROCK IS PUSH . . . . . . . . . . .', 'baba' + ' .' * 13]
rows += ['. rock ' * 7, '. ' * 14] * 4 + ['. KEKE IS MOVE . keke . FLAG IS . WIN . . .', '. ' * 14]
crowd = gridwright.Level.from_map('words', '\n'.join(rows))
"""


def python(script):
    command = [sys.executable, "-c", "import gridwright\n" + textwrap.dedent(script)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
@pytest.mark.parametrize("work", ENDLESS)
def test_long_work_lets_other_threads_run_and_answers_ctrl_c(work):
    # The timer's thread can send the signal only if the work has released the GIL.
    script = f"""
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts background jobs with it ignored.
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {work}
except KeyboardInterrupt:
    print(gridwright.make('robots', seed=1).check().verdict)
"""
    run = python(CROWD + script)
    assert (run.stdout, run.stderr) == ("sound\n", "")


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_a_forked_process_has_threads_of_its_own():
    run = python("""
        import multiprocessing
        envs = gridwright.VectorEnv('robots', 8, num_levels=4, threads=2)
        def work(seed):
            envs.reset(seed=seed)
            return envs.step([8] * 8)[0]['board'].tolist(), gridwright.make('robots', seed=seed)
        expected = [work(1), work(2)]
        with multiprocessing.get_context('fork').Pool(2) as workers:
            print(workers.map(work, [1, 2]) == expected)
    """)
    assert run.stdout == "True\n", run.stderr


def test_an_async_vector_environment_spawns_them():
    run = python("""
        import gymnasium
        options = {'vectorization_mode': 'async', 'vector_kwargs': {'context': 'spawn'}}
        envs = gymnasium.make_vec('gridwright/Robots-v0', 2, levels=gridwright.Pool.make('robots', 3), **options)
        envs.reset(seed=1)
        print(envs.step([8, 8])[0]['board'].shape)
        envs.close()
    """)
    assert run.stdout == "(2, 15, 15, 3)\n", run.stderr
