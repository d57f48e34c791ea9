"""The built-in ways to play Survive."""

from ...reference import random_policy
from .reference import beeline

POLICIES = {policy.name: policy for policy in (random_policy("survive"), beeline)}
DEFAULT = "beeline"
