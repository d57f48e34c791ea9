"""The built-in ways to play Gisborne."""

from ....policies.reference import random_policy
from .expert import expert
from .plans import boxer, camper, flyer, keeper, sniper, sweeper, walker
from .reference import sprinter

PLANS = (walker, flyer, sniper, boxer, keeper, camper, sweeper)
POLICIES = {policy.name: policy for policy in (random_policy("gisborne"), sprinter, *PLANS, expert)}
DEFAULT = "expert"
