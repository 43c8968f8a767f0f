"""Benefits and drawbacks, each a small entry that hooks into a tally or a result."""

from rules.sifrp.benefits import actions, drawbacks, fighters, general, volleys

TRAITS = [*general.TRAITS, *fighters.TRAITS, *drawbacks.TRAITS]
ACTIONS = [*volleys.ACTIONS, *actions.ACTIONS]
