# For a community whose basic dice card differs from the figures that Dice 102 is assumed to have.
# docs/house-rules.md lists every key.
version: 1
extends: dice-102
name: Ferry Landing rules

hit_points: 5
ties: attacker
heal_above: 50
tags:
  attack: [strike]
