# Second Life and OpenSim: the nearby chat transcript. docs/grammars.md explains each key.
version: 1
name: second-life
title: Second Life
rules: dice-102
chat_box: 1023
dice_help: In Second Life a dice attachment or object must say its rolls in nearby chat, within the log owner's hearing.
logging_help: >-
  In Firestorm, tick Preferences > Privacy > Logs & Transcripts > "Save nearby chat transcript".

files: ['chat.txt', 'chat-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].txt']
private_beside: [settings_per_account.xml, conversation.log, 'Firestorm*', SecondLife, '.firestorm*', .secondlife]
folders:
  - '{appdata}/Firestorm*/*'
  - '{appdata}/SecondLife/*'
  - '{home}/Library/Application Support/Firestorm*/*'
  - '{home}/Library/Application Support/SecondLife/*'
  - '{home}/.firestorm*/*'
  - '{home}/.secondlife/*'

signs:
  - '\[\d{4}/\d\d?/\d\d? \d?\d:\d\d[^\]]*\] +[^<*\s]'
  - '\[[\d/: ]+(?:[AP]M)?\]  [^<*\s]'
  - '\[[\d/: ]+(?:[AP]M)?\] [^:<*]+(?:\([a-z0-9.]+\)| Resident): '
  - '[^\s\d<][^:]*(?:\([a-z0-9.]+\): |: /me[ ''])'
  - '\d{4}/\d\d/\d\d \d\d:\d\d[^\s\d:]|\[\[year,'
# Other transcripts have a word in brackets that is no username.
unlike: ['[^(]*\((?i-u:ooc|ic|gm|dm|mod|afk|pm|tell|whisper[a-z]*|private[a-z]*)\): ']
rewrites:
  # A mention, and the bullet that a forum or a wiki puts before each line.
  - {from: '\[@([^\]]*)\]\(secondlife:///app/agent/[^/)]*/mention\)', to: '$1'}
  - {from: '^( *)(?:[•·◦▪] *|[*#-]+ +|[*#-]+(\[)|\d+\. +(\[))', to: '$1$2$3'}
# A pattern is several times quicker if each character leaves only one way on, so the date is not made optional.
stamps:
  - '\[(?<year>\d{4})[/-](?<month>\d\d?)[/-](?<day>\d\d?) (?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))? *(?<half>[^\]\d: ][^\]]*)?\] *'
  - '\[(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))? *(?<half>[^\]\d: ][^\]]*)?\] *'
  - '\[(?<month_or_day>\d\d?)/(?<day_or_month>\d\d?)/(?<year>\d{4}) (?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))? *(?<half>[^\]\d: ][^\]]*)?\] *'
  # Old viewers' stamps, and those that a fault left unfilled.
  - '(?<year>\d{4})/(?<month>\d\d)/(?<day>\d\d) (?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))? *'
  - '\[\[[a-z0-9]+,datetime,[^ ]*(?: \[[^ ]*)*\]\] *'
unstamped: read
continuation: ' '

lines:
  - {kind: private, shape: 'IM(?:%3A|:) |>>|[^:]{1,64}(?: tells you:| >> )'}
  # Other programs' private messages, in pasted text that only looks like the viewer's.
  - kind: withheld
    shape: '(?:To|From) [^ :(]+(?: [^ :(a-z][^ :(]*)?:|[^:(]+ (?:whispers|murmurs|pages|says to|sends you)(?: [^:(]*)?:|[^:]+ \((?:whisper[a-z]*|private[a-z]*|pm|tell)\):'
  - {kind: game, shape: '(?:Second Life|Grid):'}
  # An emote that was copied from the chat window has no colon.
  - {kind: emote, shape: '(?<name>[^:(]+\([a-z0-9_]+(?:\.[a-z0-9_]+)?\))(?<text>[ '',].*)'}
  - {kind: speech, public: true, shape: '(?<name>[^:]+):'}
names:
  - '(?<name>.+) \((?<username>[A-Za-z0-9_-]+?)(?: Resident|\.resident)\)'
  - '(?<name>.+) \((?<username>[A-Za-z0-9_-]+(?:[. ][A-Za-z0-9_-]+)?)\)'
  - '(?<name>(?<username>[A-Za-z0-9_-]+) Resident)'
escapes: {'%3A': ':'}
lead_ins: ['shouts:', 'whispers:', 'ruft:', 'flüstert:', 'crie :', 'chuchote :', 'grita:', 'susurra:', 'sussurra:', 'grida:',
           'krzyczy:', 'szepcze:', 'кричит:', 'шепчет:', 'の叫び：', 'のささやき：']
emote_marks: ['/me']
translated: true

dice_objects: [Crystalgate Dice, Revenland RP Dice]
dice:
  # GPHUD, which speaks as the character.
  - >-
    rolled against {target}, using {dice}{(+bias {bonus})|},
    scoring {{total} ({face}+{bonus})|{face} ({face})},
    versus {target_dice}{(+bias {target_bonus})|},
    scoring {{target_total} ({target_face}+{target_bonus})|{target_face} ({target_face})}
    for {reason}, and {SUCCEEDED|FAILED}! ({total}v{target_total}){ - Health {any}| damaging {any}|}
  - 'rolled {dice} {(with bias {bonus}) |}for {reason}, and rolled {{total} ({face}+{bonus})|{face} ({face})|{total}}'
  - '{who} rolled {a|an} {face} {({total} if you include their level) |}for {reason}'
  - '{who} rolls a {dice}: {total}'
  - '{who} rolls {a|an} {sides} sided dice, and gets {a|an} {face}'
  # Firestorm's rolld. Its line for each single die is passed over, since this one holds the whole roll.
  - 'Total result for {dice}: {total}'

examples:
  - {line: '[2025/03/14 18:22]  Wren Ash (wren.oak): /me waits (charging)', reads: 'Wren Ash (wren.oak) emotes: waits (charging)'}
  - {line: '[2025/03/14 6:22 PM]  Wren Ash (Wren Oak): /me''s blade falls.', reads: 'Wren Ash (wren.oak) emotes: ''s blade falls.'}
  - {line: '[18:22:07]  tom77 Resident: shouts: Stop!', reads: 'tom77 Resident (tom77) says: Stop!'}
  - {line: 'HUD%3A Dice: no stamp', reads: 'HUD: Dice says: no stamp'}
  - {line: '[2025/03/14 18:23]  IM%3A Tom: (yield)', reads: private}
  - {line: '[18:23] Tom (whisper): (yield)', reads: withheld}
  - {line: '[2025/03/14 18:23]  Grid: Tom is online.', reads: 'game: Tom is online.'}
  - line: 'Wren: /me rolled against Tom, using 1d100(+bias -5), scoring 62 (67+-5), versus 1d100, scoring 38 (38) for Attack, and SUCCEEDED!  (62v38) damaging for 2 - Health now 8'
    reads: 'roll: Wren 67-5 of 1-100 against Tom 38 of 1-100'
  - line: 'Wren: /me rolled 1d100 (with bias 5) for x, and rolled 99 (94+5), and rolled 12 (7+5)'
    reads: 'roll: Wren 7+5 of 1-100'
  - {line: 'Wren: /me rolled 1d100 (with bias 5) for Heal, and rolled 80 (67+5)', reads: 'roll: Wren 67+5 of 1-100, which does not add up'}
  - {line: 'Wren: /me rolled 1d100 for Initiative, and rolled 67', reads: 'roll: Wren 67 of 1-100'}
  - {line: 'Crystalgate Dice: Wren rolled a 67 (72 if you include their level) for any reason.', reads: 'roll: Wren 67+5'}
  - {line: 'Revenland RP Dice: Wren rolls a 1d100: 22 (Wren wirft 1d100: 22)', reads: 'roll: Wren 22 of 1-100'}
  - {line: 'A Meter: Wren (Wren Oak) rolls a 20 sided dice, and gets a 14', reads: 'roll: Wren (wren.oak) 14 of 1-20'}
  - {line: 'Second Life: Total result for 1d100+5: 72.', reads: 'roll: the owner 67+5 of 1-100'}
  - {line: '[2026/04/05 6:22 午後]  Wren Ash (wren.oak): ruft: (attack [@Tom](secondlife:///app/agent/0-1/mention))', reads: 'Wren Ash (wren.oak) says: (attack Tom)'}
  - {line: '2009/06/03 10:12Wren Oak: hello', reads: 'Wren Oak says: hello'}
  - {line: '[[year,datetime,slt]/[mthnum,datetime,slt]/[day,datetime,slt] [hour,datetime,slt]:[min,datetime,slt]]  Wren Oak: hello', reads: 'Wren Oak says: hello'}
  - {line: '[20:00] Wren Ash (wren.oak) bows and says to the crowd: watch', reads: 'Wren Ash (wren.oak) emotes: bows and says to the crowd: watch'}
  - {line: '* [20:00] Wren Ash (wren.oak) swings', reads: 'Wren Ash (wren.oak) emotes: swings'}
