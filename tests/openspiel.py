"""Plays `clobber engine` against OpenSpiel's C++ MCTS bot, with OpenSpiel as the referee.

Needs `pip install open_spiel`. `docs/engine.md` gives the command and the result.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

import pyspiel

# OpenSpiel's first player has the stones that it prints as o. On the protocol that is White.
LETTERS = str.maketrans("ox", "wb")


@dataclass
class Result:
    """One game, from our engine's side."""

    won: bool = False
    fault: str | None = None
    said_win: bool = False
    proved_ahead: int = 0
    longest: float = 0.0


def name_of(state: pyspiel.State, action: int) -> str:
    return str(state.action_to_string(state.current_player(), action))


def question(state: pyspiel.State, size: int, last: str) -> str:
    rows = [line.lstrip(" 0123456789").translate(LETTERS) for line in str(state).splitlines()]
    return "\n".join([*rows[:size], last, str(len(state.legal_actions())), ""])


def play(options: argparse.Namespace, number: int) -> Result:
    """Games 2n and 2n + 1 have the same two random opening moves, with the colours swapped."""
    size, seconds, ours = options.size, options.milliseconds / 1000, number % 2
    game = pyspiel.load_game(f"clobber(rows={size},columns={size})")
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, number),
        uct_c=options.exploration,
        max_simulations=10**9,
        max_memory_mb=2000,
        solve=True,
        seed=number,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    state, opening, last = game.new_initial_state(), random.Random(number // 2), "null"
    flags = ["--threads=1", f"--time={seconds}", f"--first-time={seconds}", f"--seed={number}"]
    result, proved_at = Result(), None
    with subprocess.Popen(
        [options.binary, "engine", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(f"{size}\n{'wb'[ours]}\n")
        while not state.is_terminal():
            if state.move_number() < 2:
                action = opening.choice(state.legal_actions())
            elif state.current_player() != ours:
                action = bot.step(state)
            else:
                legal = {name_of(state, action): action for action in state.legal_actions()}
                engine.stdin.write(question(state, size, last))
                start = time.perf_counter()
                engine.stdin.flush()
                move, _, comment = engine.stdout.readline().strip().partition(" ")
                result.longest = max(result.longest, time.perf_counter() - start)
                if move not in legal:
                    result.fault = f"illegal move {move!r}"
                    return result
                if comment and proved_at is None:
                    proved_at = state.move_number()
                result.said_win |= comment == "win"
                action = legal[move]
            last = name_of(state, action)
            state.apply_action(action)
    result.won = state.returns()[ours] > 0
    result.proved_ahead = 0 if proved_at is None else state.move_number() - proved_at
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the clobber program")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--size", type=int, default=10)
    parser.add_argument("--milliseconds", type=int, default=150)
    parser.add_argument("--exploration", type=float, default=1.0, help="the bot's UCT constant")
    options = parser.parse_args()
    results: list[Result] = []
    for number in range(options.games):
        results.append(play(options, number))
        print(number + 1, results[-1], flush=True)
    faults = sum(bool(result.fault) for result in results)
    broken = sum(result.said_win and not result.won for result in results)
    print(
        f"won {sum(result.won for result in results)} of {len(results)};",
        f"{faults} illegal moves; {broken} proven wins lost;",
        f"median proof {statistics.median_low(r.proved_ahead for r in results)} moves ahead;",
        f"longest move {1000 * max(result.longest for result in results):.0f} ms",
    )
    return int(faults + broken > 0)


if __name__ == "__main__":
    sys.exit(main())
