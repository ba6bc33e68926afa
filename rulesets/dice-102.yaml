# "Dice 102: Intermediate Dice Fighting", version 1.2.
# That card does not give hit points, attack damage, the level bonus or ties. Ours are assumed.
version: 1
name: Dice 102

die: 100
hit_points: 3
damage:
  attack: 1
  aoe: 1
heal_above: 60
heal_amount: 1
bonus_per_level: 1

tags:
  attack: [attack]
  heal: [heal]
  self-heal: [self-heal, self heal]
  hostile-heal: [hostile heal]
  shield: [shield]
  charge: [charge]
  aoe: [aoe, aoe attack, area of effect]
  drag: [drag]
  level: [level]
