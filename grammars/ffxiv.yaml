# Final Fantasy XIV, as Advanced Combat Tracker logs it. docs/grammars.md explains each key.
version: 1
name: ffxiv
title: Final Fantasy XIV
rules: dice-102
chat_box: 500
logging_help: Run Advanced Combat Tracker with its FFXIV plugin, and leave "Hide Chat Log" unticked.

files: ['Network_*.log']
folders: ['{appdata}/Advanced Combat Tracker/FFXIVLogs']

signs: ['\d{2,3}\|\d{4}-\d\d-\d\dT']
stamps:
  - '0[02]\|(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T(?<hour>\d\d):(?<minute>\d\d):(?<second>\d\d)[^|]*\|'
unstamped: noise

lines:
  - {kind: private, shape: '(?i)000[CD]\|'}
  - {kind: owner, shape: '[0-9A-Fa-f]{8}\|(?<name>[^|]+)'}
  - {kind: game, shape: '(?i)(?:08|10|20)4A\|[^|]*\|(?<text>.*?)(?:\|[0-9a-z]*)?$'}
  - {kind: emote, shape: '(?i)001C\|(?<name>[^|]+)\|(?<text>.*?)(?:\|[0-9a-z]*)?$'}
  - {kind: speech, shape: '(?<channel>[0-9A-Fa-f]{4})\|(?<name>[^|]+)\|(?<text>.*?)(?:\|[0-9A-Za-z]*)?$'}
  - {kind: noise, shape: ''}
# Say, party and yell.
channels: ['000A', '000E', '001E']
# A party number or friend mark may stand before a name, and the home world after it.
names:
  - '[\x{E000}-\x{F8FF}★●▲♦♥♠♣]*(?<name>[^ ]+ [A-Z][a-z''-]+)[\x{E000}-\x{F8FF}]?[A-Z][a-z]+'
  - '[\x{E000}-\x{F8FF}★●▲♦♥♠♣]+(?<name>.+)'
owner_names: [You]

shortcut:
  chat_begins: ['00|', '02|']

# That a plain /random is 0 to 999 is unverified.
dice:
  - 'Random! {who} {rolls|roll} {a|an} {face}{ (out of {sides})|{low=0}{high=999}}'
# /dice appears in an ordinary channel, where anyone can type it.
typed_dice:
  - 'Random! {({low}-{high}) |{low=0}{high=999}}{face}'

examples:
  - {line: '02|2025-03-14T12:14:20.0000000-07:00|10203040|Mira Tove|ab12', reads: 'owner: Mira Tove'}
  - {line: '00|2025-03-14T12:14:25.0000000-07:00|000a|★Oda RennBalmung|left | right|ab12', reads: 'Oda Renn says: left | right'}
  - {line: '00|2025-03-14T12:14:26.0000000-07:00|001C|Oda Renn|Oda Renn bows.|ab12', reads: 'Oda Renn emotes: bows.'}
  - {line: '00|2025-03-14T12:14:27.0000000-07:00|000D|Oda Renn|(yield)|ab12', reads: private}
  - {line: '00|2025-03-14T12:14:28.0000000-07:00|0018|Oda Renn|free company|ab12', reads: other channel}
  - {line: '00|2025-03-14T12:14:29.0000000-07:00|084A||Random! You roll a 7 (out of 100).|ab12', reads: 'roll: the owner 7 of 1-100'}
  - {line: '00|2025-03-14T12:14:30.0000000-07:00|204A||Random! Oda RennBalmung rolls a 31.|ab12', reads: 'roll: Oda Renn 31 of 0-999'}
  - {line: '00|2025-03-14T12:14:31.0000000-07:00|000E|Oda Renn|Random! (1-10) 7|ab12', reads: 'roll: Oda Renn 7 of 1-10'}
  - {line: '21|2025-03-14T12:14:32.0000000-07:00|10203040|Mira Tove|07|Attack|ab12', reads: noise}
