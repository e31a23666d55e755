"""Trains the nets, and writes their weights. The same seed on the same machine gives the same."""

import argparse
import os
from pathlib import Path

# A second thread gains nothing on matrices this small, and would change the order of the sums.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from ginrummy_bots.learned.net import WEIGHTS, load
from ginrummy_training.schedule import RATE, ROUNDS, TABLES, train

parser = argparse.ArgumentParser(prog="python -m ginrummy_training", description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {TABLES} hands each")
parser.add_argument("--output", type=Path, default=WEIGHTS)
parser.add_argument("--start", type=Path, help="weights to go on from; by default, random ones")
parser.add_argument("--rate", type=float, default=RATE, help="of learning, in the first round")
arguments = parser.parse_args()
start = load(arguments.start) if arguments.start else None
train(arguments.seed, arguments.rounds, arguments.output, start, arguments.rate)
