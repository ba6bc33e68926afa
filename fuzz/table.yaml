# Takes the fuzzer where the usual rules do not go.
version: 1
moderators: [Mod]
fighters:
  - {name: Cid, level: 3, traits: [undead]}
bosses:
  - name: Ogre
    controller: Mod
    hit_points: 4
    bonus: 1
    actions: 2
    specials:
      - {name: Smash, damage: 2, charge: true}
      - {name: Quake, damage: 1, targets: many, cooldown: 1}
rules:
  hit_points: 2
  ties: reroll
  turn_order: follow
