"""The built-in ways to play Gisborne."""

from ...reference import random_policy
from .reference import sprinter

POLICIES = {policy.name: policy for policy in (random_policy("gisborne"), sprinter)}
DEFAULT = "sprinter"
