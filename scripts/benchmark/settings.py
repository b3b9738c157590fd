"""The settings of production, plus the floor's route."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "scripts.benchmark.urls"
RATE_FACTOR = 1000  # PDFs are still counted, which is part of their cost, but never refused.
