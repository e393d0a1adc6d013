"""Limits and defaults that pages, commands and files share. docs/limits.md lists them."""

MAX_CLASSES = 100
MAX_PHOTOS = 200_000  # in one project

MAX_UPLOAD_BYTES = 20 * 10**9
MAX_LEARNER_UPLOAD_BYTES = 2 * 10**9
MAX_LEARNERS = 500  # in one classroom

MAX_NICKNAME = 60
MAX_NAME = 100
MAX_SENTENCE = 500
MAX_NOTE = 20_000

DEFAULT_ROUNDS = 20
MAX_ROUNDS = 1000
MAX_SEED = 2**31 - 1
