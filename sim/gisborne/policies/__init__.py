"""The built-in ways to play Gisborne."""

from ...reference import random_policy
from .expert import expert
from .reference import sprinter

POLICIES = {policy.name: policy for policy in (random_policy("gisborne"), sprinter, expert)}
DEFAULT = "expert"
