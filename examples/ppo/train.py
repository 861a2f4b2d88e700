"""Trains Stable-Baselines3's PPO on small dungeons, and tests it on others beside random play and the oracle.

pip install crates/gridwright-python stable-baselines3
python examples/ppo/train.py
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import gridwright

VIEW = 7
MAX_STEPS = 64
# A row for each value of the channel `tile`.
ONE_HOT = np.eye(9, dtype=np.float32)

Policy = Callable[[Any, NDArray[np.float32], dict[str, Any]], int]


def environment(levels: gridwright.Pool) -> gymnasium.Env[Any, Any]:
    """The agent sees the tiles round it, one-hot, and whether it has the key."""
    env = gymnasium.make("gridwright/Dungeon-v0", levels=levels, view=VIEW, max_episode_steps=MAX_STEPS)
    tile, key = levels.layout.channels.index("tile"), levels.layout.features.index("key.a")

    def encode(observation: dict[str, NDArray[Any]]) -> NDArray[np.float32]:
        return np.append(ONE_HOT[observation["board"][..., tile]], np.float32(observation["features"][key]))

    return TransformObservation(env, encode, gymnasium.spaces.Box(0, 1, (VIEW * VIEW * len(ONE_HOT) + 1,)))


def win_rate(levels: gridwright.Pool, policy: Policy) -> float:
    """Plays each level once."""
    env, wins = environment(levels), 0
    env.action_space.seed(0)
    for level in range(len(levels)):
        observation, info = env.reset(options={"level": level})
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(policy(env, observation, info))
        wins += info["is_success"]
    return wins / len(levels)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains PPO on small dungeons.")
    parser.add_argument("--steps", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    pool = gridwright.Pool.make("dungeon", 5000, size=(10, 10), locks=1, small_keys=0, ledges=0)
    train, test = pool.split(1000)

    torch.set_num_threads(1)
    envs = make_vec_env(lambda: environment(train), n_envs=64, seed=arguments.seed)
    agent = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.97,
        ent_coef=0.01,
        seed=arguments.seed,
        device="cpu",
    )
    started = time.process_time()
    agent.learn(arguments.steps)
    print(
        f"Trained on {len(train)} levels for {arguments.steps:,} steps, in {time.process_time() - started:.0f} s of CPU."
    )

    policies: dict[str, Policy] = {
        "random possible moves": lambda env, _, info: env.action_space.sample(info["action_mask"]),
        "PPO": lambda _, observation, __: int(agent.predict(observation)[0]),
        "the oracle": lambda env, _, __: env.unwrapped.oracle().best_actions[0],
    }
    print(f"Won within {MAX_STEPS} steps, of {len(test)} unseen levels:")
    for name, policy in policies.items():
        print(f"{win_rate(test, policy):7.1%}  {name}")


if __name__ == "__main__":
    main()
