# The table file for boss-event.txt. docs/bosses.md explains the card.
version: 1
moderators: [maud.harrow]
dice_objects: [Harbour Dice]

fighters:
  - {name: Isolde Marsh, username: isolde.wren, level: 4, side: town}
  - {name: Sister Oriel, username: oriel.vane, level: 5, side: town}
  - {name: Brann Holt, username: brann.holt, level: 3, side: town}

bosses:
  - name: The Drowned King
    controller: maud.harrow
    hit_points: 5
    bonus: 10
    actions: 2
    traits: [undead, cannot-be-interrupted]
    specials:
      - {name: Black Tide, damage: 1, targets: many, cooldown: 2}
      - {name: Anchor Fall, damage: 2, charge: true}
