"""The built-in ways to play Survive."""

from ....policies.reference import random_policy
from .library import PLANS, expert
from .reference import beeline

POLICIES = {policy.name: policy for policy in (random_policy("survive"), beeline, *PLANS, expert)}
DEFAULT = "expert"
