# The words that the natural reading listens for. docs/natural.md says how they are weighed.
#
# Each list is phrases parted by commas. Case, apostrophes and the endings -s, -ed and -ing do not matter.
# `?` stands for one word, `_` for up to three, `$` for the end of a clause, and `!on` for anything but "on" coming next.
# No phrase decides anything alone: the dice must fit it too.

# For each action: `terms` mean nothing else at a dice table, `names` are the rulebook's word but also
# plain English, and `hints` are how prose describes it.
actions:
  dice-combat:
    attack:
      names: attack, atk
    melee:
      terms: melee, free attack, free hit, free swing, free strike, free shot, free one, freebie
      hints: >-
        punch, kick, swing, slash, stab, uppercut, headbutt, elbow, knee, jab, haymaker, hook, smack, slap, bite,
        claw, grab, backhand, fist, thrust, whack, bonk, chop, pommel
    ranged:
      terms: ranged, ranged attack, range attack, rng
      hints: >-
        shoot, fire, throw, hurl, fling, lob, toss, blast, beam, bolt, arrow, shot, zap, volley, snipe, chuck,
        pitch, dart, bullet, loose, from across, from afar, from a distance
    aoe:
      terms: aoe, area of effect, area attack, area effect, pbaoe
      names: area
      hints: >-
        shockwave, shock wave, explode, explosion, detonate, nova, grenade, all directions, every direction,
        everyone, everybody, everything in, both of them, all of them, pair of them, all around, outward, erupt,
        engulf, whole _ room, whole _ area, blanket, ring of, wave of, rain down
    charge:
      names: charge, chg
      hints: >-
        rush, sprint, dash, barrel, run at, run _ at, close the distance, close the gap, close in, close _ distance,
        bear down, hurtle, pounce, tackle, bull, stampede, launch _self, hurl _self, throw _self at, fling _self at,
        leap at, leap _ at, dive at, dive _ at, fly at, streak, thunder, race, lunge, storm, bound, headlong, come at,
        straight at, straight for, cross the, get in close, closing, run _ up, within reach, within _ reach, nose to nose, wade in, march, advance
    retreat:
      names: retreat, disengage
      hints: >-
        back away, back off, back out, back up, backpedal, break away, break free, break off, break _ clinch, pull away,
        pull back, fall back, withdraw, flee, escape, get away, get clear, get out, scramble, run away, leap back,
        jump back, spring back, step back, slip away, roll away, twist away, wrench free, some distance,
        some space, some room, out of reach, out of range, distance between, out of close combat, give ground, backflip, slip out,
        wriggle, out of _ reach, somewhere else, make room, make space
    build-up:
      terms: build up, buildup, bu, built up
      names: build, power up, charge up, wind up
      hints: >-
        gather, focus, concentrate, take aim, draw back, coil, prepare, ready, line up, wind _ up, wind _ back,
        channel, swell, store, next turn, next one, rev, spool, steady, sight
    guard:
      names: guard
      hints: >-
        defend, defensive, defence, defense, brace, shield, hunker, cover, barrier, turtle, block, stance, ward, wall, crouch, duck behind, raise _ arm,
        cross _ arm, forearm, wait, protect, force field, bubble, harden
    debuff:
      terms: debuff, de buff
      hints: >-
        weaken, curse, hex, sap, blind, poison, slow, drain, dazzle, daze, jinx, chill, numb, toxin, venom, smoke,
        in _ eyes, into _ eyes, disorient, distract, sicken, enfeeble, leech
    lockdown:
      terms: lockdown, lock down, lock _ down, ld, mez
      names: lock, hold
      hints: >-
        bind, snare, ensnare, entangle, root, pin, trap, net, web, immobilize, immobilise, paralyze, paralyse, freeze,
        encase, shackle, chain, lasso, bola, cage, stun, in place, restrain, wrap, tangle, tether, vine
    recover:
      names: recover, recovery, heal, rec
      hints: >-
        catch _ breath, breather, bandage, patch, mend, regenerate, regen, knit, second wind, rest, medkit, stim,
        inspiration, respite, repair, potion, first aid, breathe, wound, restore, inject, swig, gulp

  dice-102:
    attack:
      names: attack, atk, att
    hostile-heal:
      terms: hostile heal, hostile, offensive heal, heal as _ attack, heal attack
      hints: holy, bless, smite, sear
    heal:
      names: heal
      hints: >-
        mend, bandage, salve, poultice, potion, knit, restore, tend, patch, soothe, cure, wound, stitch, balm,
        tonic, elixir, lay _ hand, prayer, bless
    self-heal:
      terms: self heal, selfheal, heal self, heal _self, heal me
      hints: own wound, own _ wound, drink, gulp, swallow, uncork, vial, flask, mend _self, patch _self, her own, his own
    shield:
      names: shield, cover, guard, protect, block for
      hints: >-
        in front of, step between, _self between, stand between, stand over, interpose, behind me, behind him,
        behind her, get behind, _self before, through me, hold _ position, hold _ ground, stay where, wall
    charge:
      names: charge, chg, channel, first post, post one
      hints: >-
        begin, start, gather, chant, prepare, ready, summon, build, concentrate, wind up, draw _ power, incantation,
        murmur, weave, call upon, call on, swell
    aoe:
      terms: aoe, area of effect, area attack
      names: release, unleash, area
      hints: >-
        burst, explode, erupt, wave, storm, both, all of them, everyone, outward, engulf, let _ go, shockwave, wash over
    drag:
      names: drag
      hints: haul, carry _ off, carry _ away, carry _ out, out of the fight, from the fight, tow, pull _ out, pull _ away, heave

# How prose describes the plain attack, where its rule set has no hints of its own for it.
blows: >-
  punch, kick, swing, slash, stab, thrust, lunge, strike, cut, hack, jab, shoot, fire, throw, hurl, fling,
  chop, sweep, smash, bash, slam, swipe, bite, claw, lash, loose, drive, aim, hit, whack, swat

signs:
  # Answers, and other moves that are no action.
  resist: dodge, evade, sidestep, side step
  resist-hint: duck, dive, aside, out of the way, avoid, skitter, twist, leap clear, hop clear, roll away, jump, scramble, swerve
  allow: >-
    stand _ ground, stood _ ground, hold _ ground, held _ ground, stand firm, stand fast, hold firm, hold fast,
    not dodging, no dodge, wont dodge, dont dodge, doesnt dodge, not gonna dodge, not going to dodge, sg
  allow-hint: >-
    stand, stay, plant, brace, wait, doesnt move, does not move, not moving, doesnt budge, does not budge,
    let _ come, meet, bring it, come on, dig in, no roll, welcome, unmoved, take it
  cover: >-
    take _ blow, took _ blow, take _ hit for, take it for, take that for, take that one, take this one,
    human shield, body block, bodyblock, tab
  cover-hint: >-
    in front of, step between, _self between, step in, jump in, intercept, interpose, take _ hit, instead,
    shove _ aside, in the way, into the path, take it, take 3, take the 3, haul _ back, pull _ back, push _ aside, where _ was, shield, cover, catch it
  decline: >-
    not rolling, no roll, no dice, no die, wont roll, dont roll, not gonna roll, not going to roll, not to roll, decline, no contest,
    not contesting, wont contest, uncontested, let ? _ go, let ? _ leave, let ? _ hit, let it land, not stopping,
    wont stop, auto lose, auto fail, without rolling, no defense, no defence, not defending, not resisting,
    skip _ roll, waive, forgo, forfeit _ roll, take the hit, just take it, no free
  pass: pass, skip me, skip my, skip _ turn, do nothing, no action, hold _ turn, sit _ out, not attacking, forfeit _ turn
  skip: skip, afk, move on, lose _ turn, forfeit _ turn, pass over, crash, timed out, go without, dc
  yield: >-
    i yield, i surrender, i give up, i concede, i forfeit, i submit, i give in, i quit, we yield, we surrender,
    we give up, we concede, tap out, white flag, throw in the towel, you win, u win, your win, ur win, i tap $, i give $,
    i am beaten, im beaten, i am defeated, im defeated, you have beaten me, youve beaten me
  yield-hint: >-
    yield, surrender, give up, concede, forfeit, submit, uncle, mercy, enough, im done, hes done, shes done, no more,
    hands up, raise _ hand, drop _ sword, drop _ weapon, drop _ blade, lower _ sword, lower _ weapon, lower _ blade,
    lay down, throw down, kneel, flee, run away, run off, im out, you got me, is yours, its yours, bow out, i lose
  draw: >-
    call _ draw, a draw !of !on !from !for, a draw for now, a draw for me, a draw for tonight, draw it is, draw then,
    call _ tie, as a tie, call it even, honours even, honors even, stalemate, truce, agreed draw,
    ok draw, yes draw, yeah draw, draw agreed, draw works, draw is fine
  draw-hint: draw, tie, even
  take-back: >-
    ignore, disregard, scratch that, wrong button, wrong name, wrong target, wrong person, wrong one, wrong dice,
    wrong die, wrong roll, right target, strike that, throw _ away, do over, misclick, mis click, redo, re do, reroll, re roll, roll again, doesnt count, dont count,
    void, not your turn, not ur turn, not my turn, out of turn, too early, jumped the gun, take that back
  disown: >-
    not me, wasnt me, isnt me, not mine, wasnt mine, not my emote, not my post, didnt _ that, did not _ that, never _ that,
    didnt post, didnt type, didnt write, didnt emote, disown
  oops: oops, whoops, my bad, accident, accidentally, meant, nvm, never mind, forgot, test, practice
  twice: >-
    double click, doubleclick, twice, double roll, double post, double, first one, first roll, 1st one, 1st roll,
    first counts, first stands, second one, 2nd one, second roll, 2nd roll, extra roll, extra one,
    only once, just once, just the once, only one roll, one roll only
  correction: typo, i mean, meant, wait no, no wait, sorry, sry, misread, actually, correction, oops, fat finger

  # Where the fight stands.
  over: >-
    gg, ggs, ggwp, good fight, good game, good match, great fight, nice fight, fun fight, well fought, well played, wp,
    thats the fight, thats game, thats the match, thats it, winner, victory, victor, wins, congrats, congratulations, grats,
    for the fight, for the scene, ko, kod, knocked out, rematch, good scene, good bout, good duel
  out: out cold, im out, im down, hes out, shes out, hes down, shes down, im dead, thats me, knocked out, ko, kod, unconscious
  falls: >-
    collapse, crumple, unconscious, senseless, out cold, faint, does not rise, doesnt get up, does not get up, stays down,
    stays there, black out, blacks out, passes out, goes limp, lies still, keel over, topple, knocked out, defeated, in a heap
  down: is down, is out, goes down, is kod, is knocked out, has fallen
  adjourn: >-
    pause, tomorrow, continue, pick _ up, finish _ later, finish _ another, some other, another time, another day,
    next time, later, gotta go, gotta run, have to go, have to run, have to log, need to go, g2g, gtg, freeze, resume,
    restart, crash, bed, raincheck, rain check, unfinished, tbc, on hold, logging, shutdown, maintenance,
    tmrw, tmr, tomoz, can we finish, leave it, stop here, stop there, call it here, save _ numbers, next week,
    no winner, called off, call _ off, abandon, undecided
  initiative: >-
    init, initiative, ini, inits, who goes first, whos first, who starts, turn order, for order, for first, order,
    high roll starts, high roll opens, high roll goes first, highest starts, highest goes first, to see who starts, to see who goes
  no-initiative: go first, goes first, you start, u start, ill start, no init, skip init, skip initiative, after you, first move
  interrupt: interrupt, interupt, interruption, int, concentration
  defence: defense, defence, defend, def, dodge, resist, avoid, block, parry, evade, save
  healing-harms: undead, skeleton, zombie, vampire, lich, ghoul, ghost, wraith, revenant, wight, hostile, heals hurt, as an attack
  level: level, lvl, lv, lev, bias, bonus
  race-to: first to, first one to, fight to
  ties-again: tie _ roll again, tie _ reroll, tie _ re roll, reroll _ tie, re roll _ tie, roll again on _ tie
  begin-engaged: start _ close, begin _ close, start _ melee, begin _ melee, start _ cc, begin _ cc, start toe to toe, start _ engaged
  same: same, snap, matched, me too, ditto, likewise, so am i
  hit-points: hp, hps, hit point, hitpoint, health, dice combat, dice fight, 102
  fight-talk: >-
    hp, hit point, hitpoint, health, init, initiative, dice combat, dice fight, dice it, 102, duel, spar, fight, bout,
    combat, damage, dmg, ko, attack, defender, your turn, ur turn, your post, gg
  violence: >-
    blade, sword, axe, knife, dagger, spear, staff, hammer, club, mace, bolt, arrow, bullet, spell, blood, bleed, wound, bruise,
    pain, rib, throat, jaw, skull, temple, shoulder, parry, dodge, stagger, reel, blow, fist, armor, armour, wince, faint, foe
  wager: >-
    bet, wager, ante, pot, jackpot, loot, need or greed, greed, raffle, lottery, prize, gamble, casino, payout, stake,
    double or nothing, highest roll, high roll, lowest roll, highest wins, deathroll, death roll, drinking game,
    or dare, giveaway, coins, chips, inf, highest takes, high number, higher number, arm wrestle, play darts,
    game of darts, archery, no combat, not a fight, were not fighting, for test, skill check, perception, just checks
  ignore: ignore, disregard, testing
  other-roll: >-
    raffle, lottery, giveaway, door prize, roll _ prize, roll _ loot, roll _ fun, roll _ flavor, roll _ flavour, flavor roll,
    flavour roll, roll to see if, roll to see whether, roll to see how, not part of _ fight, not for _ fight,
    nothing to do with _ fight, unrelated, side bet, skill check, perception

  # Sides.
  versus: vs, v, versus, against, take on, verses
  the-rest: >-
    you two, u two, you 2, u 2, you both, both of you, two of you, you three, three of you, you lot, you guys, you all, yall,
    the rest, everyone, everybody, those two, them two, the other two
  free-for-all: free for all, ffa, every man for, everyone for, three way, 3 way, four way, 4 way, last one, for _self, no teams
  team: team, side, tag team, ally, allies, partner, together, on one, two on
  me: me, i, im, my, mine, myself, ive, id, ill, self
  you: you, u, ur, your, youre, ya, yours
  third: he, she, hes, shes, him, her
  everyone: both, we, were, all, everyone, everybody, us

  # What begins a question that has no question mark.
  asks: can i, could i, do i, does, did i, how, what, whats, wat, is it, is that, should i, may i, am i, are we, do we, why, where

  # What makes an action's word a mention of it and not a use.
  mention-before: >-
    from, from the, from my, from your, with, with the, with my, with your, w, for the, after, after the, still, no,
    not, cant, cannot, cant do, cant use, dont, never, your, ur, nice, that, because of, plus, last, used, lost,
    lose, goes my, drop, off, under, past, through, of, was, were, if, or, when
  mention-after: >-
    bonus, penalty, check, roll, end, wear, wore, gone, is gone, is over, is, was, does, only, carry, carried, cancel,
    doesnt, wont, hold, held, broke, broken, last, expire, drop, stay, turns, phone, mean

  # What the words beside a number make of it.
  face-before: >-
    roll, roll a, roll is, roll was, got, got a, get a, die, dice, die says, dice says, die shows, die is, dice is, shows,
    came up, comes up, landed on, lands on, mine, mine is, mines, mines a, nat, natural, raw, threw a, d6, d100, init,
    initiative, init is, initiative is, initiative is a, defense, defence, def, defend, check, face, r
  face-lead: a, an, another, also, says, its, it is, flat, have
  face-after: pips, out of 6, of 6, on mine, on the die, on the dice, on die, on my die, here, for me, for init, for initiative, for order, for first, for the order, init, initiative, to defend, on defense, on defence, to dodge, again, too, as well, natural, raw
  arithmetic: plus, minus, less
  total-after: with, w, after, total, including, incl, counting, net, adjusted, modified
  tally-before: >-
    at, down to, back to, up to, back up to, drop to, go to, im on, youre on, ur on, is on, are on, both on, were on, now on,
    leave me, leave me on, leave you, put me, put me on, put you, me to, you to, hp, health, hp is, still, still on, im, now
  tally-after: hp, hps, hit point, hitpoint, health, left, remaining, life, lives, hearts, to go
  wounds: taken, wound, hits on, strikes, marks, damage so far
  each-after: all, each, apiece, a piece, both, hp each, hp all, hp apiece, hp both, left each, for both, all round, all around
  clock-before: >-
    be up at, get up at, wake at, wake up at, bed at, work at, shift at, class at, school at, dinner at, alarm at, leave at,
    start at, meet at, meeting at, raid at, due at, tomorrow at, tonight at
  other-before: >-
    plus, minus, less, so, thats, thats a, so a, so its, so thats, make, make it, makes it a, becomes, become a, total, total of, equals, is a total,
    take, took, takes the, lose, lost, deal, for, by, round, turn, need, need a, beat, beats my, beats your, beat a, than, over, under,
    level, lvl, lv, in, next, last, first, like, about, only does, does, gain, heal, brb, your, ur, my, the, this, that, no, which, of, rule, dice combat,
    was at, was on, was down to, you were at, you were on, you were down to, u were at, u were on, had been at, had been on
  other-after: >-
    min, mins, minute, sec, secs, second, hour, hr, day, week, month, year, turn, round, time, more, damage, dmg, point, or,
    of, people, spot, way, on one, sided, sider, bonus, penalty, feet, foot, step, pm, am, oclock, k, post, hand, beat, from, inf, gold
  filler: >-
    lol, lmao, ugh, ow, ouch, oof, argh, ack, ha, hah, haha, hehe, yes, yay, woo, no, nooo, noo, nope, damn, dang, darn, crap, ok,
    okay, k, and, but, so, oh, ah, aw, aww, well, hm, hmm, um, uh, meh, bah, boo, sigh, wow, whoa, omg, rip, yikes, welp, eek,
    phew, whew, finally, baby, nice, sorry, great, again, then, gah, bleh, boom, xd, hit, miss, tie, of course, naturally, just, only

  # Words that begin many names and are no nickname.
  common: >-
    the, and, for, her, his, him, she, you, not, but, are, was, can, all, one, two, out, off, has, had, its, too, now, how, who,
    of, to, in, on, at, it, is, as, an, be, by, do, go, he, if, me, my, no, oh, ok, or, so, up, us, we, im, ur, hp, gg, ha, ow,
    with, that, this, them, they, then, than, from, into, over, will, just, like, back, down, here, have, were, what, when, more,
    come, some, change, chance, chase, heat, heel, head, still, there, their, again, hit, got, get, let, see, way, try, von, van, de, la, le, el

# From zero up.
numbers: [zero, one ace, two deuce, three trey, four, five, six sixer, seven, eight, nine, ten]
